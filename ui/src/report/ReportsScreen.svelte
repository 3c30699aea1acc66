<!-- The reports on the rival in the address. -->
<script lang="ts">
  import { rivalLosses } from '../ipc/generated/commands';
  import ReportProgress from '../jobs/ReportProgress.svelte';
  import { ReportTask } from '../jobs/reportTask.svelte';
  import { findRival } from '../people/rivals.svelte';
  import { route } from '../platform/navigation.svelte';
  import Card from '../widgets/Card.svelte';
  import Page from '../widgets/Page.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import LossesReport from './LossesReport.svelte';
  import ProfileReport from './ProfileReport.svelte';
  import ScoutingReport from './ScoutingReport.svelte';

  const rival = Number(route.params.rival);
  const name = $derived(findRival(rival)?.name ?? 'Rival');
  let kind = $state('style');
  const losses = new ReportTask((job) => (kind === 'losses' ? rivalLosses(job, rival) : undefined));
</script>

<Page title={name} back wide>
  <Segmented
    label="Report"
    hideLabel
    options={[
      { value: 'style', label: 'Style' },
      { value: 'scouting', label: 'Scouting' },
      { value: 'losses', label: 'Their losses' },
    ]}
    bind:value={kind}
  />
  {#if kind === 'style'}
    <ProfileReport {rival} />
  {:else if kind === 'scouting'}
    <ScoutingReport {rival} />
  {:else if losses.value}
    <LossesReport
      title="Why {name} loses"
      losses={losses.value}
      opponent={{ kind: 'rival', id: rival }}
    />
  {:else}
    <Card><ReportProgress report={losses} label="Reviewing their newest games…" /></Card>
  {/if}
</Page>
