<script lang="ts">
  import JobRow from '../jobs/JobRow.svelte';
  import { jobsOfKind } from '../people/rivals.svelte';
  import Card from '../widgets/Card.svelte';
</script>

{#each jobsOfKind('download', 'review-own') as job (job.id)}<Card><JobRow {job} /></Card>{/each}
