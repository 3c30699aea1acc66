<!-- Draws what the core lets a blindfold player see; the true position comes only with a peek. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Board from '../board/Board.svelte';
  import SquareGrid from '../board/SquareGrid.svelte';
  import type { MoveView } from '../ipc/generated/MoveView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { MoveEntry } from '../play/entry.svelte';
  import { numbered } from '../play/news';
  import type { BlindView } from './types';

  interface Props {
    blind: BlindView;
    orientation: PlayerSide;
    entry: MoveEntry;
    lastMove?: MoveView;
    peeked?: string;
  }

  const { blind, orientation, entry, lastMove, peeked }: Props = $props();
  const stage = $derived(blind.setting.stage);
</script>

{#if peeked}
  <Board fen={peeked} {orientation} label="The position, while you peek" />
{:else if stage === 'noBoard'}
  <div class="no-board">
    <EyeOff size={28} aria-hidden="true" />
    {#if lastMove}<p>{numbered(lastMove)}</p>{/if}
  </div>
{:else}
  <!-- Made afresh for each stage, as pieces that faded out would show for a moment. -->
  {#key stage}
    <Board fen={blind.visibleFen} {orientation} discs={stage === 'discs'} label="Blindfold board">
      <SquareGrid {orientation} marked={entry.squares} ontap={(square) => entry.tap(square)} />
    </Board>
  {/key}
{/if}

<style>
  .no-board {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-2);
    height: 100%;
    border-radius: var(--radius-lg);
    background: var(--surface-2);
    color: var(--text-muted);
  }
  p {
    color: var(--text);
    font-size: calc(var(--size) / 8);
    font-weight: 650;
    letter-spacing: -0.02em;
  }
</style>
