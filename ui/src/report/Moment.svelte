<!-- One move of a review, on the board and in words. -->
<script lang="ts">
  import Board from '../board/Board.svelte';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import Badge from '../widgets/Badge.svelte';
  import Bar from './Bar.svelte';
  import Beside from './Beside.svelte';
  import Exhibit from './Exhibit.svelte';
  import GradeMark from './GradeMark.svelte';
  import { GRADES, capitalised } from './wording';

  const {
    move,
    orientation,
    onplay,
  }: { move: ReviewedMove; orientation: PlayerSide; onplay: () => void } = $props();
</script>

{#snippet heading()}
  <h3 class="row">
    <GradeMark grade={move.grade} />{move.played.text}: {GRADES[move.grade].name}
    {#if move.tactic}
      <Badge tone={move.tactic.role === 'found' ? 'good' : 'warn'}>
        {capitalised(move.tactic.name)}
        {move.tactic.role}
      </Badge>
    {/if}
  </h3>
  <p class="muted">
    {#if move.grade === 'given'}Neither player chose it, so it is not graded.{/if}
    {#if move.error}It loses {Math.round(move.loss)} points of winning chances.{/if}
    {move.evaluation === '#' ? 'Checkmate.' : `White's score is then ${move.evaluation}.`}
  </p>
{/snippet}

{#snippet odds()}
  {#each [move.peers, move.punished].filter((known) => known !== null) as { probability, text } (text)}
    <div class="stack odds">
      <span>{text}</span>
      <Bar share={probability} />
    </div>
  {/each}
{/snippet}

{#if move.error}
  {#key move.ply}
    <Exhibit diagram={move.error} {orientation} {heading} {onplay}>{@render odds()}</Exhibit>
  {/key}
{:else}
  <Beside>
    {#snippet board()}
      <Board
        fen={move.fen}
        check={move.check}
        lastMove={move.played.uci}
        {orientation}
        label="The position after {move.played.text}"
      />
    {/snippet}
    {@render heading()}
    {#if move.why}<p>{move.why}</p>{/if}
    {@render odds()}
  </Beside>
{/if}

<style>
  h3 {
    font-size: var(--text-lg);
  }
  .odds {
    gap: var(--space-1);
    max-width: 440px;
    font-size: var(--text-sm);
  }
</style>
