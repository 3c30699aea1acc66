<!-- A position from a game: what was played, why it was wrong, and a chance to do better. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import type { Snippet } from 'svelte';
  import BoardWithText from '../board/BoardWithText.svelte';
  import type { Diagram } from '../ipc/generated/Diagram';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import Button from '../widgets/Button.svelte';
  import DiagramBoard from './DiagramBoard.svelte';
  import Retry from './Retry.svelte';

  interface Props {
    diagram: Diagram;
    orientation?: PlayerSide;
    /** Starts with the answer hidden. */
    drill?: boolean;
    /** Whether the error is one to try again. */
    retry?: boolean;
    playedLabel?: string;
    onplay: () => void;
    heading?: Snippet;
    children?: Snippet;
  }

  const {
    diagram,
    orientation,
    drill = false,
    retry = true,
    playedLabel = 'Played',
    onplay,
    heading,
    children,
  }: Props = $props();
  let retrying = $derived(drill && diagram.isDrill);
  const legend = $derived([
    { move: diagram.played, label: playedLabel, color: diagram.better ? 'danger' : 'info' },
    { move: diagram.better, label: 'Better', color: 'good' },
    { move: diagram.refutation, label: 'Answer', color: 'warn' },
  ]);
</script>

{#if retrying}
  <Retry {diagram} onreveal={() => (retrying = false)} />
{:else}
  <BoardWithText>
    {#snippet board()}<DiagramBoard {diagram} {orientation} />{/snippet}
    {@render heading?.()}
    {#if diagram.why}<p class="why">{diagram.why}</p>{/if}
    <ul class="row plain-list legend">
      {#each legend as { move, label, color } (label)}
        {#if move}
          <li style:border-color="var(--{color})">
            <span class="muted">{label}</span>
            {move.text}
          </li>
        {/if}
      {/each}
    </ul>
    {@render children?.()}
    <div class="row" data-controls>
      {#if retry && diagram.isDrill}<Button icon={RotateCcw} onclick={() => (retrying = true)}>
          Retry
        </Button>{/if}
      <Button icon={Play} onclick={onplay}>Play from here</Button>
    </div>
  </BoardWithText>
{/if}

<style>
  .legend {
    column-gap: var(--space-4);
  }
  li {
    padding-left: var(--space-2);
    border-left: 4px solid;
    font-size: var(--text-sm);
    font-weight: 600;
  }
  li span {
    font-weight: 400;
  }
</style>
