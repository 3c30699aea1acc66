<script lang="ts">
  import JobRow from '../rivals/JobRow.svelte';
  import { jobsOfKind } from '../rivals/rivals.svelte';
  import Card from '../widgets/Card.svelte';
</script>

{#each jobsOfKind('download', 'review-own') as job (job.id)}<Card><JobRow {job} /></Card>{/each}
