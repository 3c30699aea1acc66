<!-- A review in sum. A press on a key moment shows it on the board. -->
<script lang="ts">
  import type { GameReview } from '../ipc/generated/GameReview';
  import Notice from '../widgets/Notice.svelte';
  import GradeMark from './GradeMark.svelte';
  import SideScore from './SideScore.svelte';
  import { GRADES, SIDES } from './wording';

  const { review, onshow }: { review: GameReview; onshow: (ply: number) => void } = $props();
  const moments = $derived(
    review.moves.filter(({ grade }) => grade !== 'good' && grade !== 'given'),
  );
  const lastGiven = $derived(review.moves.filter(({ grade }) => grade === 'given').at(-1));
  const doubtful = $derived(review.moves.find(({ ply }) => ply === review.doubtfulFrom));
</script>

{#if review.warning}<Notice tone="warn">{review.warning}</Notice>{/if}
{#if doubtful}
  <Notice tone="warn">
    From {doubtful.played.text} the record may be wrong: both sides ignore a piece that hangs. Those moves
    make no drills.
  </Notice>
{/if}
{#if review.moves.length > 0}
  <div class="row">
    {#each SIDES as color (color)}<SideScore side={color} score={review.sides[color]} />{/each}
  </div>
  {#if moments.length > 0}
    <ul class="plain-list" aria-label="Key moments">
      {#each moments as { ply, played, grade, why } (ply)}
        <li>
          <button onclick={() => onshow(ply)}>
            <GradeMark {grade} />
            <span><strong>{played.text}: {GRADES[grade].name}.</strong> {why}</span>
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  <p class="muted">
    Graded with {review.engine}, by Lichess's rules.
    {#if lastGiven}The moves up to {lastGiven.played.text} were given, and are not graded.{/if}
  </p>
{:else}
  <p class="muted">This game has no moves to review.</p>
{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: var(--target);
    padding: var(--space-1) 0;
    border-top: 1px solid var(--border);
    font-size: var(--text-sm);
    text-align: left;
  }
</style>
