<!-- What stands in for a report until it is ready: how far it is, or why it failed. -->
<script lang="ts">
  import Notice from '../widgets/Notice.svelte';
  import ProgressBar from '../widgets/ProgressBar.svelte';
  import type { ReportTask } from './reportTask.svelte';

  const { report, label }: { report: ReportTask<unknown>; label: string } = $props();
</script>

{#if report.error}
  <Notice tone="danger">{report.error.message}</Notice>
{:else}
  <p class="muted" role="status">{label}</p>
  <ProgressBar {label} fraction={report.fraction} />
{/if}
