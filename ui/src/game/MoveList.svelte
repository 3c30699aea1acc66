<script lang="ts">
  import type { MoveView } from '../ipc/generated/MoveView';
  import { moveInWords } from './announcements';
  import type { MoveCursor } from './cursor.svelte';

  interface Props {
    moves: readonly MoveView[];
    /** Two columns; otherwise one line that scrolls sideways. */
    columns: boolean;
    /** Without it the moves are only text. */
    cursor?: MoveCursor;
    /** Shown until there is a move. */
    advice?: string;
  }

  const { moves, columns, cursor, advice = 'No moves were played.' }: Props = $props();
  const shown = $derived(cursor?.index ?? moves.length);

  // Not scrollIntoView, which would move the page as well.
  function keepInView(list: HTMLElement) {
    const move = list.querySelectorAll<HTMLElement>('.move')[Math.max(0, shown - 1)];
    if (!move) return;
    const resizes = new ResizeObserver(() =>
      list.scrollTo(move.offsetLeft - list.clientWidth / 2, move.offsetTop - list.clientHeight / 2),
    );
    resizes.observe(list);
    return () => resizes.disconnect();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a list that scrolls must be reachable by keyboard) -->
<div
  class={['moves', { columns }]}
  role="group"
  aria-label="Moves"
  tabindex="0"
  {@attach keepInView}
>
  {#each moves as move, index (index)}
    {#if move.side === 'white' || index === 0}
      <span class="number figures">{move.number}{move.side === 'white' ? '.' : '…'}</span>
    {/if}
    {#if cursor}
      <button
        class={['move', move.side]}
        tabindex="-1"
        aria-label="{move.san}: {moveInWords(move)}"
        aria-current={index + 1 === shown}
        onclick={() => cursor.go(index + 1)}
      >
        {move.san}
      </button>
    {:else}
      <span class={['move', move.side]} aria-current={index + 1 === shown}>{move.san}</span>
    {/if}
  {:else}
    <p class="muted">{advice}</p>
  {/each}
</div>

<style>
  .moves {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    height: var(--target);
    overflow: auto hidden;
    font-size: 0.9375rem;
    white-space: nowrap;
    scrollbar-width: none;
  }
  p {
    grid-column: 1 / -1;
    padding: var(--space-1) var(--space-2);
    line-height: 1.25;
    white-space: normal;
  }
  .number {
    padding: 0 2px 0 var(--space-2);
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  .move {
    flex: none;
    min-width: var(--target);
    padding: 0 6px;
    border-radius: 8px;
    font-weight: 520;
    line-height: var(--target);
    text-align: center;
  }
  .move[aria-current='true'] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 650;
  }
  .columns {
    display: grid;
    flex: 1 1 0;
    grid-template-columns: 3.2em 1fr 1fr;
    align-content: start;
    height: auto;
    min-height: 32px;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .columns .number {
    grid-column: 1;
  }
  .columns .move {
    padding: 0 var(--space-3);
    line-height: 32px;
    text-align: left;
  }
  .columns .black {
    grid-column: 3;
  }
</style>
