<!-- Sixty-four buttons laid over a board. They know nothing of the pieces. -->
<script lang="ts">
  import type { Color, Key } from '@lichess-org/chessground/types';
  import { FILES, RANKS } from './squares';

  interface Props {
    orientation: Color;
    /** Squares shown as chosen. */
    marked?: readonly string[];
    describe?: (square: Key) => string;
    ontap: (square: Key) => void;
  }

  const { orientation, marked, describe = String, ontap }: Props = $props();
  const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
  const squares = $derived.by(() => {
    const fromA8 = [...RANKS]
      .reverse()
      .flatMap((rank) => FILES.map((file) => (file + rank) as Key));
    return orientation === 'white' ? fromA8 : fromA8.reverse();
  });
  const buttons: HTMLButtonElement[] = $state([]);
  /** The grid is one stop for the Tab key; the arrows move within it. */
  let stop = $state(56);

  function step(event: KeyboardEvent, index: number) {
    const offset = STEPS[event.key];
    if (offset === undefined) return;
    event.preventDefault();
    buttons[index + offset]?.focus();
  }
</script>

<div role="group" aria-label="Squares">
  {#each squares as square, index (index)}
    <button
      bind:this={buttons[index]}
      type="button"
      class={{ marked: marked?.includes(square) }}
      aria-pressed={marked?.includes(square)}
      aria-label={describe(square)}
      data-square={square}
      tabindex={index === stop ? 0 : -1}
      onfocus={() => (stop = index)}
      onkeydown={(event) => step(event, index)}
      onclick={() => ontap(square)}
    ></button>
  {/each}
</div>

<style>
  div {
    position: absolute;
    z-index: 10;
    top: 0;
    display: grid;
    grid-template: repeat(8, 1fr) / repeat(8, 1fr);
    width: 100%;
    height: 100%;
  }
  button {
    min-width: 0;
  }
  button:focus-visible {
    outline: 3px solid var(--black-side);
    outline-offset: -3px;
  }
  /* Without the frame, a light square would pass for a dark one. */
  .marked {
    background: rgb(10 90 80 / 45%);
    box-shadow: inset 0 0 0 3px var(--black-side);
  }
</style>
