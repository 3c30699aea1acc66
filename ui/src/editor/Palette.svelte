<script lang="ts">
  import type { Piece } from '@lichess-org/chessground/types';
  import PieceImage from '../board/PieceImage.svelte';
  import { pieceOf } from '../board/squares';
  import { settings } from '../settings/settings.svelte';
  import { isSame } from './placement';

  const { picked, onpick }: { picked?: Piece; onpick: (piece: Piece) => void } = $props();
  const PIECES = [...'KQRBNPkqrbnp'].map(pieceOf);
</script>

<div role="group" aria-label="Pieces" data-board={settings.boardTheme}>
  {#each PIECES as piece (piece)}
    <button
      type="button"
      aria-label="{piece.color} {piece.role}"
      aria-pressed={isSame(piece, picked)}
      onclick={() => onpick(piece)}
    >
      <span><PieceImage {...piece} /></span>
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    border-radius: var(--radius);
    background: var(--light-square);
  }
  button {
    display: grid;
    place-items: center;
    height: var(--target);
    border-radius: var(--radius);
  }
  button[aria-pressed='true'] {
    background: var(--dark-square);
    box-shadow: inset 0 0 0 2px var(--black-side);
  }
  span {
    width: 38px;
    height: 38px;
  }
</style>
