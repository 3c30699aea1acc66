<!-- A review in sum. -->
<script lang="ts">
  import type { GameReview } from '../ipc/generated/GameReview';
  import Notice from '../widgets/Notice.svelte';
  import SideScore from './SideScore.svelte';
  import { SIDES } from './wording';

  const { review }: { review: GameReview } = $props();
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
  <p class="muted">
    Graded with {review.engine}, by Lichess's rules.
    {#if lastGiven}The moves up to {lastGiven.played.text} were given, and are not graded.{/if}
  </p>
{:else}
  <p class="muted">This game has no moves to review.</p>
{/if}
