<!-- Every key is always there, so the keypad gives away nothing about the position. -->
<script lang="ts">
  import Delete from '@lucide/svelte/icons/delete';
  import PieceImage from '../board/PieceImage.svelte';
  import { FILES, RANKS, pieceOf } from '../board/squares';

  let { text = $bindable(), tall }: { text: string; tall: boolean } = $props();
  const CASTLING = [
    ['O-O', 'Castle kingside'],
    ['O-O-O', 'Castle queenside'],
  ] as const;

  function erase() {
    text = text.startsWith('O-O') ? '' : text.slice(0, -1);
  }
</script>

<div class={{ tall }} role="group" aria-label="Keypad">
  {#each 'KQRBN' as letter (letter)}
    {const piece = $derived(pieceOf(letter))}
    <button
      class="other"
      aria-label={piece.role}
      data-key={letter}
      onclick={() => (text += letter)}
    >
      <span><PieceImage {...piece} /></span>
    </button>
  {/each}
  {#each CASTLING as [move, label] (move)}
    <button class="other castle" title={label} data-key={move} onclick={() => (text = move)}>
      {move}
    </button>
  {/each}
  <button class="other" aria-label="Erase" onclick={erase}>
    <Delete size={20} aria-hidden="true" />
  </button>
  {#each [...FILES, ...RANKS] as key (key)}
    <button data-key={key} onclick={() => (text += key)}>{key}</button>
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: none;
    grid-template-columns: repeat(8, minmax(0, 1fr));
  }
  /* The gaps are borders, so that they belong to the keys' targets. */
  button {
    display: grid;
    place-items: center;
    height: var(--target);
    border: 1.5px solid transparent;
    border-radius: 9px;
    background: var(--surface) padding-box;
    box-shadow: inset 0 0 0 1px var(--border);
    font-size: var(--text-lg);
    font-weight: 550;
    -webkit-user-select: none;
    user-select: none;
  }
  /* Four keys to a row, where there is no board to make room for. */
  @media (orientation: portrait) and (min-height: 600px) {
    .tall {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
    .tall button {
      height: clamp(var(--target), (100vh - 340px) / 6, 76px);
      font-size: 1.5rem;
    }
    .tall .castle {
      font-size: var(--text-lg);
    }
  }
  .other {
    background-color: var(--surface-2);
  }
  button:active {
    background-color: var(--accent-soft);
  }
  .castle {
    font-size: 0.6875rem;
    letter-spacing: -0.04em;
    white-space: nowrap;
  }
  span {
    width: 30px;
    height: 30px;
  }
</style>
