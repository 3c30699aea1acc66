<!-- The queued downloads of one's own games. -->
<script lang="ts">
  import JobRow from '../rivals/JobRow.svelte';
  import { jobsOfKind } from '../rivals/rivals.svelte';
</script>

{#each jobsOfKind('download') as job (job.id)}<JobRow {job} />{/each}
