<!-- Draws what the core lets a blindfold player see; the true position comes only with a peek. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import SquareGrid from '../board/SquareGrid.svelte';
  import { numbered } from '../game/announcements';
  import type { MoveEntry } from '../input/entry.svelte';
  import type { MoveView } from '../ipc/generated/MoveView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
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
  <div class={{ 'over-the-keys': stage === 'noBoard' }}>
    <Board fen={peeked} {orientation} label="The position, while you peek" />
  </div>
{:else if stage === 'noBoard'}
  <div class="no-board">
    {#if lastMove}{numbered(lastMove)}{/if}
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
  /* The large keys leave it no room, and do not make way. */
  :global(.stacked) .over-the-keys {
    position: fixed;
    z-index: 30;
    top: calc(env(safe-area-inset-top) + 36px);
    left: 50%;
    width: min(var(--width), 100vh - 100px);
    translate: -50%;
    background: var(--bg);
  }
  /* It is as wide as the table, however little height the keys have left. */
  .no-board {
    position: absolute;
    top: 50%;
    left: 50%;
    translate: -50% -50%;
    font-size: min(var(--width) / 7, var(--size) * 0.7, 5rem);
    font-weight: 650;
    letter-spacing: -0.02em;
    white-space: nowrap;
  }
</style>
