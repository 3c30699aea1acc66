<script lang="ts">
  import type { Color } from '@lichess-org/chessground/types';
  import PieceImage from './PieceImage.svelte';

  interface Props {
    color: Color;
    /** Gets the piece's UCI letter, or nothing when the move is taken back. */
    onchoose: (letter?: string) => void;
  }

  const { color, onchoose }: Props = $props();
  const ROLES = [
    ['q', 'queen'],
    ['r', 'rook'],
    ['b', 'bishop'],
    ['n', 'knight'],
  ] as const;
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && onchoose()} />

<div role="group" aria-label="Promotion">
  {#each ROLES as [letter, role] (role)}
    <button
      class="role"
      aria-label="Promote to {role}"
      onclick={() => onchoose(letter)}
      {@attach (button) => void (role === 'queen' && button.focus())}
    >
      <PieceImage {color} {role} />
    </button>
  {/each}
  <button class="scrim" aria-label="Cancel the move" onclick={() => onchoose()}></button>
</div>

<style>
  div {
    position: absolute;
    z-index: 20;
    inset: 0;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 2%;
  }
  .role {
    width: 19%;
    height: 19%;
    padding: 1.5%;
    border-radius: var(--radius-lg);
    background: var(--light-square);
    box-shadow: var(--shadow-raised);
  }
  .scrim {
    position: absolute;
    z-index: -1;
    inset: 0;
    width: 100%;
    background: var(--scrim);
  }
</style>
