<!-- White's winning chances through a game. It is a slider too: press, drag or use the arrow keys. -->
<script lang="ts">
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import GradeMark from './GradeMark.svelte';
  import { whiteArea } from './graph';

  interface Props {
    moves: readonly ReviewedMove[];
    /** How long the game is; `moves` may not have it all yet. */
    plies: number;
    /** The plies played in the position on the board, unless that is in a variation. */
    shown?: number;
    onselect: (plies: number) => void;
  }

  const { moves, plies, shown, onselect }: Props = $props();
  const area = $derived(whiteArea(moves));
  const left = (ply: number) => `${(100 * (ply + 1)) / plies}%`;
  const marked = $derived(
    moves.filter(({ grade }) => ['brilliant', 'mistake', 'blunder'].includes(grade)),
  );
  const given = $derived(moves.filter(({ grade }) => grade === 'given').length);
</script>

<figure>
  <div class="plot">
    <svg
      viewBox="0 0 {plies} 100"
      preserveAspectRatio="none"
      role="img"
      aria-label="White's winning chances, move by move"
    >
      <rect width={area.width} height="100" />
      <path d={area.path} />
      <rect class="given" width={given} height="100" />
      <line x2={plies} y1="50" y2="50" />
    </svg>
    {#if shown !== undefined}<span class="cursor" style:left={left(shown - 1)}></span>{/if}
    {#each marked as { ply, chances, grade } (ply)}
      <span
        class="mark"
        style:left={left(ply)}
        style:top="clamp(10px, {100 - chances}%, 100% - 10px)"
      >
        <GradeMark {grade} />
      </span>
    {/each}
    <input
      type="range"
      data-inline
      min="0"
      max={plies}
      value={shown ?? 0}
      aria-label="Move shown"
      aria-valuetext={moves.find(({ ply }) => ply + 1 === shown)?.played.text}
      oninput={(event) => onselect(event.currentTarget.valueAsNumber)}
      onkeydown={(event) => event.stopPropagation()}
    />
  </div>
</figure>

<style>
  .plot {
    position: relative;
    height: var(--graph-height);
    margin: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-2);
    box-shadow: 0 0 0 1px var(--border);
  }
  .plot:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  rect {
    fill: var(--black-side);
  }
  .given {
    fill: var(--surface-2);
    opacity: 0.7;
  }
  path {
    fill: var(--white-side);
  }
  line {
    stroke: var(--border-strong);
    stroke-dasharray: 3 4;
    vector-effect: non-scaling-stroke;
  }
  .cursor {
    position: absolute;
    inset: -3px auto;
    width: 3px;
    margin-left: -1.5px;
    border-radius: 2px;
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--surface);
  }
  .mark {
    position: absolute;
    display: flex;
    transform: translate(-50%, -50%) scale(0.85);
    border: 1.5px solid var(--surface);
    border-radius: 50%;
  }
  input[type='range'] {
    position: absolute;
    inset: 0;
    height: 100%;
    appearance: none;
    opacity: 0;
    cursor: pointer;
    touch-action: pan-y;
  }
  input::-webkit-slider-thumb {
    width: 1px;
    height: var(--graph-height);
    appearance: none;
  }
</style>
