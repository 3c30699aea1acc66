<!-- A board to set pieces on: pick one and tap squares, or drag those already there. -->
<script lang="ts">
  import type { Color, Piece } from '@lichess-org/chessground/types';
  import Board from '../board/Board.svelte';
  import SquareGrid from '../board/SquareGrid.svelte';
  import type { Arrow } from '../board/squares';
  import Palette from './Palette.svelte';
  import { describeSquare, isSame, toggled } from './placement';

  interface Props {
    /** A FEN's first field. */
    placement: string;
    orientation: Color;
    /** The one piece that can be placed; there is no palette then. */
    only?: Piece;
    arrows?: Arrow[];
  }

  let { placement = $bindable(), orientation, only, arrows }: Props = $props();
  let picked = $state<Piece>();
  const piece = $derived(only ?? picked);
</script>

<div class="stack">
  <div class="fitted">
    <Board fen={placement} {orientation} {arrows} onedit={(edited) => (placement = edited)}>
      {#if piece}
        <SquareGrid
          {orientation}
          describe={(square) => describeSquare(placement, square)}
          ontap={(square) => (placement = toggled(placement, square, piece))}
        />
      {/if}
    </Board>
  </div>
  {#if !only}
    <Palette {picked} onpick={(next) => (picked = isSame(next, picked) ? undefined : next)} />
    <p class="muted">
      {#if picked}
        Tap squares to add or remove a {picked.color}
        {picked.role}. Tap it here again to drag pieces.
      {:else}
        Pick a piece to place, or drag those on the board. Off the edge removes them.
      {/if}
    </p>
  {/if}
</div>

<style>
  .stack {
    --gap: var(--space-2);
  }
  .fitted {
    width: min(100%, max(240px, var(--most)));
    margin: 0 auto;
  }
</style>
