<!-- The plan against the person in the address. Without a colour there, the last one is taken. -->
<script lang="ts">
  import Repeat from '@lucide/svelte/icons/repeat';
  import { sideIn } from '../analysis/address';
  import { personIn, personParams } from '../opponents/address';
  import { sideName } from '../board/squares';
  import type { GamePlan } from '../ipc/generated/GamePlan';
  import { onJobProgress, plan as makePlan, planSide } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { href } from '../platform/address';
  import { navigate, route } from '../platform/navigation.svelte';
  import { SIDES } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import PersonPage from './PersonPage.svelte';
  import PlanReport from './PlanReport.svelte';

  const person = personIn(route.params) ?? { kind: 'rival', id: 0 };
  const side = route.params.side ? sideIn(route.params) : undefined;
  const open = (side: string) => location.replace(href('plan', { ...personParams(person), side }));
  if (!side) planSide(person).then(open, toastError);

  let soFar = $state.raw<GamePlan>();
  let changes = $state(0);
  const report = new ReportTask((job) => {
    void changes;
    if (!side) return;
    const stopListening = onJobProgress(({ id, status }) => {
      if (id === job && status.state === 'planning') soFar = status.plan;
    });
    return makePlan(job, person, side).finally(stopListening);
  });
  const plan = $derived(report.value?.plan ?? (report.error ? undefined : soFar));
</script>

<PersonPage {person}>
  {#if side}
    <div class="row">
      <div class="colour">
        <Segmented
          label="Your colour"
          hideLabel
          options={SIDES.map((value) => ({ value, label: `I have ${sideName(value)}` }))}
          bind:value={() => side, open}
        />
      </div>
      {#if plan?.hasRepertoire}
        <Button
          variant="primary"
          icon={Repeat}
          onclick={() => navigate('revise', { ...personParams(person), side })}
        >
          Revise
        </Button>
      {/if}
    </div>
    {#if plan}
      <PlanReport
        {plan}
        {person}
        text={report.value?.text}
        fraction={report.fraction}
        onchange={() => changes++}
      />
    {:else}
      <Card><ReportProgress {report} label="Following your repertoire into their games…" /></Card>
    {/if}
  {/if}
</PersonPage>

<style>
  .colour {
    flex: 1 1 210px;
    max-width: 360px;
  }
</style>
