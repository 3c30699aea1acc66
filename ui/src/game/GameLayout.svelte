<!-- The board, as large as fits, with the players and a panel beside it or below it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { innerHeight } from 'svelte/reactivity/window';

  interface Props {
    /** Takes the whole screen; otherwise it leaves room for what follows it on the page. */
    fill?: boolean;
    top: Snippet;
    board: Snippet;
    bottom: Snippet;
    /** Told whether it stands beside the board. */
    panel: Snippet<[boolean]>;
  }

  const { fill = false, top, board, bottom, panel }: Props = $props();
  const ROOM_BELOW = 220;
  const COMFORTABLE_BOARD = 440;

  let width = $state(0);
  let cellHeight = $state(0);
  const screenHeight = $derived(innerHeight.current ?? 0);
  const beside = $derived(width >= 480 && width > screenHeight * 0.95);
  const [margin, panelWidth] = $derived(screenHeight <= 480 ? [4, 276] : [20, 300]);
  const tallest = $derived(
    Math.min(
      screenHeight - 2 * margin,
      fill ? Infinity : Math.max(COMFORTABLE_BOARD, screenHeight - ROOM_BELOW),
    ),
  );
  const widest = $derived(beside ? width - panelWidth - (fill ? 3 : 1) * margin : width);
  // Whole pixels for each square, as chessground draws them.
  const size = $derived(
    8 * Math.floor(Math.min(widest, fill && !beside ? cellHeight : tallest) / 8),
  );
</script>

<div
  class={['table', beside ? 'beside' : 'stacked', { fill }]}
  bind:clientWidth={width}
  style:--size="{size}px"
  style:--margin="{margin}px"
  style:--width="{width}px"
  style:--tallest="{tallest}px"
>
  <div class="top">{@render top()}</div>
  <div class="cell" bind:clientHeight={cellHeight}>
    <div class="square">
      {#if size > 0}{@render board()}{/if}
    </div>
  </div>
  <div class="bottom">{@render bottom()}</div>
  <div class="panel">{@render panel(beside)}</div>
</div>

<style>
  .table {
    display: grid;
  }
  .fill {
    height: 100%;
  }
  .top {
    grid-area: top;
  }
  .bottom {
    grid-area: bottom;
  }
  .cell {
    position: relative;
    grid-area: cell;
  }
  .square {
    position: absolute;
    inset: 0;
    width: var(--size);
    height: var(--size);
    margin: auto;
  }
  .panel {
    display: flex;
    flex-direction: column;
    grid-area: panel;
  }

  .stacked {
    grid-template: 'top' auto 'cell' var(--size) 'bottom' auto 'panel' auto / minmax(0, 1fr);
  }
  .stacked.fill {
    /* What does not fit goes off the top, and the keys stay. */
    align-content: end;
    grid-template:
      '.' 1fr 'top' auto 'cell' minmax(48px, var(--width))
      'bottom' auto '.' 1fr 'panel' min-content / minmax(0, 1fr);
  }
  .stacked :is(.top, .bottom, .panel) {
    padding: 0 var(--space-1);
  }
  .stacked .panel {
    gap: var(--space-1);
  }
  /* On a short screen the players share a line. */
  @media (max-height: 740px) {
    .stacked.fill {
      grid-template:
        'bottom top' auto 'cell cell' minmax(48px, var(--width))
        '. .' 1fr 'panel panel' min-content / minmax(0, 1fr) minmax(0, 1fr);
    }
  }

  .beside {
    --bar-height: 52px;
    --height: min(var(--tallest), max(var(--size), 560px));
    grid-template:
      'cell top' var(--bar-height)
      'cell panel' calc(var(--height) - 2 * var(--bar-height))
      'cell bottom' var(--bar-height) / var(--size) minmax(0, 400px);
    place-content: center;
    gap: 0 var(--margin);
  }
  .beside.fill {
    padding: 0 var(--margin);
  }
  .beside .panel {
    gap: var(--space-2);
    padding: var(--space-2);
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  @media (max-height: 480px) {
    .beside {
      --bar-height: 32px;
    }
    .beside .panel {
      gap: 2px;
      padding: 2px;
    }
  }
</style>
