<!-- The grade of one side's last move in a game that is still going on. It gives away no better move. -->
<script lang="ts">
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { Replay } from '../ipc/generated/Replay';
  import { gradeMove } from '../ipc/generated/commands';
  import GradeMark from './GradeMark.svelte';
  import { GRADES } from './wording';

  const { replay, side }: { replay: Replay; side: PlayerSide } = $props();
  const plies = $derived(replay.moves.map((move) => move.side).lastIndexOf(side) + 1);
  // Deriveds, so that the opponent's reply asks for no new grade.
  const start = $derived(replay.line.fen);
  const line = $derived(replay.line.moves.slice(0, plies).join(' '));
</script>

<p class="row" role="status">
  {#if line}
    {#await gradeMove({ fen: start, moves: line.split(' ') }) then { grade, played }}
      <GradeMark {grade} />{played.text}: {GRADES[grade].name}
    {:catch}
      This move could not be graded.
    {/await}
  {/if}
</p>

<style>
  p {
    flex: none;
    min-height: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }
</style>
