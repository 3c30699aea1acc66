<!-- The plan for tomorrow, against the rival and with the colour in the address. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Repeat from '@lucide/svelte/icons/repeat';
  import { sideIn } from '../analysis/address';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import { onJobProgress, plan as makePlan } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { findRival } from '../people/rivals.svelte';
  import { href } from '../platform/address';
  import { navigate, route } from '../platform/navigation.svelte';
  import { SIDES, capitalised } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import PlanReport from './PlanReport.svelte';
  import RepertoireCard from './RepertoireCard.svelte';

  const [rival, side] = [Number(route.params.rival), sideIn(route.params)];
  let soFar = $state.raw<GamePlan>();
  let changes = $state(0);
  const report = new ReportTask((job) => {
    void changes;
    const stopListening = onJobProgress(({ id, status }) => {
      if (id === job && status.state === 'planning') soFar = status.plan;
    });
    return makePlan(job, rival, side).finally(stopListening);
  });
  const plan = $derived(report.value?.data ?? (report.error ? undefined : soFar));
  /** As Black, their first moves are lines even before there is an answer to any. */
  const hasRepertoire = $derived(
    plan?.lines.some(({ moves }) => side === 'white' || moves.length > 1),
  );
</script>

<Page title="Plan against {findRival(rival)?.name ?? 'your rival'}" back>
  <div class="row">
    <div class="colour">
      <Segmented
        label="Your colour"
        hideLabel
        options={SIDES.map((value) => ({ value, label: `I have ${capitalised(value)}` }))}
        bind:value={() => side, (other) => location.replace(href('plan', { rival, side: other }))}
      />
    </div>
    <Button
      variant="primary"
      icon={Repeat}
      disabled={!hasRepertoire}
      onclick={() => navigate('rehearsal', { rival, side })}
    >
      Rehearse
    </Button>
    <Button icon={BookOpen} onclick={() => navigate('analysis', { rival, side })}>
      Their openings
    </Button>
  </div>
  {#if plan && !hasRepertoire}
    <Notice>A plan follows your repertoire into their games, so add your lines first.</Notice>
    <RepertoireCard {side} onchange={() => changes++} />
  {/if}
  {#if !plan}
    <Card><ReportProgress {report} label="Following your repertoire into their games…" /></Card>
  {:else if plan.lines.length > 0}
    <PlanReport {plan} {rival} text={report.value?.text} fraction={report.fraction} />
  {/if}
</Page>

<style>
  .colour {
    flex: 1 1 260px;
  }
</style>
