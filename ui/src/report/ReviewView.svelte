<script lang="ts">
  import type { GameReview } from '../ipc/generated/GameReview';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
  import Notice from '../widgets/Notice.svelte';
  import ChancesGraph from './ChancesGraph.svelte';
  import GradeMark from './GradeMark.svelte';
  import Moment from './Moment.svelte';
  import Pager from './Pager.svelte';
  import SideScore from './SideScore.svelte';
  import { GRADES, SIDES, counted } from './wording';

  interface Props {
    review: GameReview;
    side: PlayerSide;
    /** Starts a game from the position before this move. */
    onplay: (move: ReviewedMove) => void;
  }

  const { review, side, onplay }: Props = $props();
  const moments = $derived(
    review.moves.filter(({ grade }) => grade !== 'good' && grade !== 'given'),
  );
  const lastGiven = $derived(review.moves.filter(({ grade }) => grade === 'given').at(-1));
  const costliest = $derived(
    moments.filter((move) => move.side === side).sort((a, b) => b.loss - a.loss)[0],
  );
  let selected = $derived(costliest ?? moments[0] ?? review.moves.at(-1));
  const stepTo = (move?: ReviewedMove) => move && (() => (selected = move));
</script>

{#if review.warning}<Notice tone="warn">{review.warning}</Notice>{/if}
{#if selected}
  {const shown = $derived(selected)}
  <ChancesGraph
    moves={review.moves}
    plies={review.moves.length}
    {selected}
    onselect={(ply) => (selected = review.moves[ply])}
  />
  <Pager
    noun="key moment"
    status={moments.includes(shown)
      ? `Key moment ${moments.indexOf(shown) + 1} of ${moments.length}`
      : counted(moments.length, 'key moment')}
    onprevious={stepTo(moments.filter(({ ply }) => ply < shown.ply).at(-1))}
    onnext={stepTo(moments.find(({ ply }) => ply > shown.ply))}
  />
  <Moment move={shown} orientation={side} onplay={() => onplay(shown)} />
  {#if moments.length > 0}
    <ul class="row plain-list" aria-label="Key moments">
      {#each moments as move (move.ply)}
        <li>
          <button
            aria-label="{move.played.text}: {GRADES[move.grade].name}"
            aria-current={move === shown}
            onclick={stepTo(move)}
          >
            <GradeMark grade={move.grade} />{move.played.text}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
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

<style>
  ul {
    gap: 0 var(--space-1);
  }
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: var(--target);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    font-size: var(--text-sm);
    font-weight: 550;
  }
  button[aria-current='true'] {
    background: var(--accent-soft);
  }
</style>
