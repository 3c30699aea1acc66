<!-- The queued downloads of one's own games. -->
<script lang="ts">
  import JobRow from '../rivals/JobRow.svelte';
  import { known } from '../rivals/rivals.svelte';

  const jobs = $derived(known.list?.jobs.filter(({ task }) => task.kind === 'download') ?? []);
</script>

{#each jobs as job (JSON.stringify(job.task))}<JobRow {job} />{/each}
