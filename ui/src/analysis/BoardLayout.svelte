<!-- One screen for a heading, the board with its bar and its graph, and a panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    heading: Snippet;
    board: Snippet;
    /** White's winning chances, from 0 to 100; no bar without them. */
    chances?: number;
    flipped?: boolean;
    beneath?: Snippet;
    /** Told whether it stands beside the board. */
    panel: Snippet<[boolean]>;
  }

  const { heading, board, chances, flipped = false, beneath, panel }: Props = $props();
  const BAR = 8;
  /** Room for eight tools in one row. */
  const MIN_PANEL = 380;

  let width = $state(0);
  let height = $state(0);
  let cellHeight = $state(0);
  const beside = $derived(width >= 480 && width > height * 1.05);
  const widest = $derived(width - BAR - (beside ? Math.min(MIN_PANEL + 48, width * 0.56) : 0));
  // Whole pixels for each square, as chessground draws them.
  const size = $derived(8 * Math.floor(Math.min(widest, cellHeight) / 8));
</script>

<div
  class={['layout', beside ? 'beside' : 'stacked']}
  data-testid="board-screen"
  bind:clientWidth={width}
  bind:clientHeight={height}
  style:--size="{size}px"
  style:--widest="{widest}px"
  style:--bar="{BAR}px"
>
  <header>{@render heading()}</header>
  <div class="cell" bind:clientHeight={cellHeight}>
    <div class="square">
      <div class="board">
        {#if size > 0}{@render board()}{/if}
      </div>
      {#if chances !== undefined}
        <div
          class={['bar', { flipped }]}
          role="meter"
          aria-label="White's winning chances"
          aria-valuenow={Math.round(chances)}
        >
          <span style:height="{chances}%"></span>
        </div>
      {/if}
    </div>
  </div>
  <div class="beneath">{@render beneath?.()}</div>
  <div class="panel">{@render panel(beside)}</div>
</div>

<style>
  .layout {
    display: grid;
    height: 100%;
  }
  header {
    display: flex;
    grid-area: header;
    align-items: center;
    min-height: var(--target);
  }
  .cell {
    position: relative;
    grid-area: cell;
  }
  .square {
    position: absolute;
    inset: 0;
    display: flex;
    width: calc(var(--size) + var(--bar));
    height: var(--size);
    margin: auto;
  }
  .board {
    width: var(--size);
  }
  .bar {
    display: flex;
    flex-direction: column-reverse;
    width: calc(var(--bar) - 2px);
    margin-left: 2px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--black-side);
    box-shadow: 0 0 0 1px var(--border-strong);
  }
  .flipped {
    flex-direction: column;
  }
  .bar span {
    background: var(--white-side);
  }
  .beneath {
    grid-area: beneath;
  }
  .panel {
    display: flex;
    flex-direction: column;
    grid-area: panel;
    gap: 2px;
    min-width: 0;
  }
  .stacked {
    --graph-height: 30px;
    grid-template:
      'header' auto 'cell' minmax(144px, var(--widest)) 'beneath' auto
      'panel' minmax(min-content, 1fr) / minmax(0, 1fr);
  }
  .stacked :is(.panel, .beneath) {
    padding: 2px var(--space-1) 0;
  }
  .beside {
    --graph-height: clamp(28px, 9vh, 80px);
    grid-template:
      'cell header' auto 'cell panel' minmax(0, 1fr) 'beneath panel' auto /
      calc(var(--size) + var(--bar)) minmax(0, 520px);
    justify-content: center;
    gap: var(--space-1) clamp(4px, 1.4vw, 16px);
    padding: clamp(2px, 3vh - 8px, 16px);
  }
  .beside .panel {
    min-height: 0;
    padding: clamp(2px, 1vh, 8px);
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }
</style>
