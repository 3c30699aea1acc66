<!-- Shows nothing for a game that was played by sight. -->
<script lang="ts">
  import { counted } from '../design/wording';
  import type { GameId } from '../ipc/generated/GameId';
  import { accuracyHistory, blindfoldTally } from '../ipc/generated/commands';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import AccuracyChart from './AccuracyChart.svelte';

  interface Props {
    gameId: GameId;
    /** While the game's own review is being made, the chart waits for it. */
    isReviewing?: boolean;
  }

  const { gameId, isReviewing = false }: Props = $props();
  const report = new LiveQuery(() => blindfoldTally(gameId));
  const history = new ReportTask((job) =>
    report.value && !isReviewing ? accuracyHistory(job) : undefined,
  );
</script>

{#snippet figure(label: string, value: string | number)}
  <div>
    <dt class="muted">{label}</dt>
    <dd class="figures">{value}</dd>
  </div>
{/snippet}

{#if report.error}
  <Notice tone="danger">{report.error}</Notice>
{:else if report.value}
  {const tally = $derived(report.value)}
  {const checks = $derived(tally.checksPassed + tally.checksFailed + tally.checksSkipped)}
  <Card title="Blindfold" aria-label="Blindfold report">
    <dl>
      {@render figure('Blindfold moves', tally.blindMoves)}
      {@render figure('Peeks', tally.peeks)}
      {@render figure('Questions', tally.questions)}
      {@render figure('Illegal tries', tally.illegalTries)}
      {#if checks > 0}{@render figure('Checks passed', `${tally.checksPassed} of ${checks}`)}{/if}
      {#if tally.checksSkipped > 0}{@render figure('Checks skipped', tally.checksSkipped)}{/if}
    </dl>
    <p>
      {#if tally.firstFailure}
        Your picture of the board first failed at move {tally.firstFailure}.
      {:else if tally.checksSkipped > 0}
        You tried no illegal move, but skipped {counted(tally.checksSkipped, 'check')} of your picture
        of the board.
      {:else if checks === 0}
        You tried no illegal move. Your picture of the board was not checked.
      {:else}
        Your picture of the board held: no illegal try, and every check passed.
      {/if}
    </p>
    <h3>Your accuracy over time</h3>
    {#if history.error}
      <Notice tone="danger">{history.error.message}</Notice>
    {:else if history.value}
      <AccuracyChart history={history.value} {gameId} />
    {:else}
      <p class="muted">Your latest games are being reviewed.</p>
    {/if}
  </Card>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: var(--space-2);
  }
  dl div {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--bg);
  }
  dd {
    font-size: var(--text-xl);
    font-weight: 650;
    line-height: 1.2;
  }
</style>
