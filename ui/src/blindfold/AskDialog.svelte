<!-- Puts a question together for those who would rather not type it. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import SquareGrid from '../board/SquareGrid.svelte';
  import { EMPTY_BOARD } from '../board/squares';
  import Palette from '../editor/Palette.svelte';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import Dialog from '../widgets/Dialog.svelte';

  const {
    side,
    onask,
    onclose,
  }: { side: PlayerSide; onask: (question: string) => void; onclose: () => void } = $props();

  function ask(question: string) {
    onask(question);
    onclose();
  }
</script>

<Dialog title="Ask about the position" {onclose}>
  <div class="stack">
    <h3>Where are the…</h3>
    <Palette onpick={({ color, role }) => ask(`where are the ${color} ${role}s?`)} />
    <h3>What is on…</h3>
    <div class="small">
      <Board fen={EMPTY_BOARD} orientation={side} label="Empty board">
        <SquareGrid orientation={side} ontap={(square) => ask(`what is on ${square}?`)} />
      </Board>
    </div>
    <p class="muted">Each question is counted. You can also type one in place of a move.</p>
  </div>
</Dialog>

<style>
  .stack {
    --gap: var(--space-2);
  }
  .small {
    width: min(320px, 100%, 42vh);
    margin: 0 auto;
  }
</style>
