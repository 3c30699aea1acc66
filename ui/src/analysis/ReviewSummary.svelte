<!-- The review in short, beside the board. A press on a key moment shows it there. -->
<script lang="ts">
  import { type Snippet } from 'svelte';
  import { sideName } from '../board/squares';
  import type { GameId } from '../ipc/generated/GameId';
  import type { StoredReview } from '../ipc/generated/StoredReview';
  import { type ReportTask } from '../jobs/reportTask.svelte';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import GradeMark from '../report/GradeMark.svelte';
  import { GRADES, SIDES } from '../report/wording';
  import PostMortem from './PostMortem.svelte';
  import { type BoardSession } from './session.svelte';

  interface Props {
    session: BoardSession;
    reviewing: ReportTask<StoredReview>;
    /** Set for a game of the library. */
    id?: GameId;
    /** Shown in place of the moment that is on the board. */
    verdict?: Snippet;
  }
  const { session, reviewing, id, verdict }: Props = $props();

  const review = $derived(reviewing.value?.report.data);
  const own = $derived(session.sheet.side);
  // The other side's inaccuracies are not what to learn from.
  const moments = $derived(
    review?.moves.filter(
      ({ grade, side }) =>
        grade !== 'good' && grade !== 'given' && (grade !== 'inaccuracy' || side === (own ?? side)),
    ) ?? [],
  );
  const accuracies = $derived(
    SIDES.flatMap((side) => {
      const accuracy = review?.sides[side].accuracy ?? null;
      const who = own === null ? sideName(side) : side === own ? 'you' : 'your opponent';
      return accuracy === null ? [] : `${who} ${Math.round(accuracy)}%`;
    }),
  );
  const show = (plies: number) => session.go(session.mainLine[plies]);

  // Not scrollIntoView, which would move the page as well.
  function toTop(moment: HTMLElement) {
    moment.closest('section')?.scrollTo(0, moment.offsetTop);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a list that scrolls must be reachable by keyboard) -->
<section class={{ alone: verdict }} aria-label="Summary" tabindex="0">
  {#if id !== undefined && own}<PostMortem {id} onshow={show} />{/if}
  {#if review}
    {#if accuracies.length > 0}<p><strong>Accuracy:</strong> {accuracies.join(', ')}.</p>{/if}
    <ul class="plain-list" aria-label="Key moments">
      {#each moments as { ply, played, grade, why } (ply)}
        {#if verdict && ply + 1 === session.plies}
          <li {@attach toTop}>{@render verdict()}</li>
        {:else}
          <li>
            <button aria-current={ply + 1 === session.plies} onclick={() => show(ply + 1)}>
              <GradeMark {grade} />
              <span class="ellipsis">
                <strong>{played.text}: {GRADES[grade].name}.</strong>
                {why}
              </span>
            </button>
          </li>
        {/if}
      {/each}
    </ul>
  {:else}
    <ReportProgress report={reviewing} label="Grading the moves…" />
  {/if}
</section>

<style>
  section {
    position: relative;
    flex: none;
    max-height: 36%;
    padding: var(--space-1);
    overflow: hidden auto;
    border-bottom: 1px solid var(--border);
    font-size: var(--text-sm);
    scrollbar-width: thin;
  }

  .alone {
    flex: 1 1 0;
    min-height: 110px;
    max-height: none;
    contain: size;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: var(--target);
    border-radius: 7px;
    text-align: left;
  }

  button[aria-current='true'] {
    background: var(--accent-soft);
  }

  @media (pointer: fine) and (min-width: 761px) {
    button {
      min-height: 32px;
    }
  }
</style>
