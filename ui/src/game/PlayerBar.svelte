<script lang="ts">
  import type { Snippet } from 'svelte';
  import PieceImage from '../board/PieceImage.svelte';
  import { pieceOf, sideName } from '../board/squares';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { PositionView } from '../ipc/generated/PositionView';

  interface Props {
    side: PlayerSide;
    name: string;
    detail?: string;
    /** Gives the material that this side is ahead by. */
    position?: PositionView;
    children?: Snippet;
  }

  const { side, name, detail, position, children }: Props = $props();
  const surplus = $derived(
    [...(position?.surplus ?? '')].map(pieceOf).filter(({ color }) => color === side),
  );
  const lead = $derived((position?.lead ?? 0) * (side === 'white' ? 1 : -1));
</script>

<div class="bar">
  <span class="chip" style:background="var(--{side}-side)" role="img" aria-label={sideName(side)}
  ></span>
  <strong class="ellipsis">{name}</strong>
  {#if detail}<span class="muted ellipsis detail">{detail}</span>{/if}
  <span class="material muted">
    {#each surplus as { role }, index (index)}
      <span class="piece"><PieceImage color="white" {role} /></span>
    {/each}
    {#if lead > 0}<span class="lead">+{lead}</span>{/if}
  </span>
  {@render children?.()}
</div>

<style>
  .bar {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar-height, 36px);
    padding-left: var(--space-2);
  }
  .chip {
    flex: none;
    width: 14px;
    height: 14px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
  }
  strong {
    font-weight: 600;
  }
  /* Gives way before the name does. */
  .detail {
    flex-shrink: 10000;
  }
  /* The players share a line here, which has room only for their names. */
  @media (max-width: 520px) and (max-height: 740px) {
    .detail {
      display: none;
    }
  }
  .material {
    display: flex;
    flex: 1 1 0;
    align-items: center;
    min-width: 0;
    overflow: hidden;
  }
  .piece {
    flex: none;
    width: 20px;
    height: 20px;
    margin-right: -5px;
  }
  .lead {
    margin-left: var(--space-2);
  }
</style>
