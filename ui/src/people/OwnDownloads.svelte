<!-- The queued downloads of one's own games. -->
<script lang="ts">
  import JobRow from '../jobs/JobRow.svelte';
  import { jobsOfKind } from './rivals.svelte';
</script>

{#each jobsOfKind('download') as job (job.id)}<JobRow {job} />{/each}
