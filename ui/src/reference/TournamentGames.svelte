<!-- Beside a search: where tournament games come from, for as long as there are none. -->
<script lang="ts">
  import JobRow from '../jobs/JobRow.svelte';
  import { jobsOfKind } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import BroadcastButton from './BroadcastButton.svelte';
  import { followReference } from './contents.svelte';

  const contents = followReference();
  const jobs = $derived(jobsOfKind('reference'));
</script>

{#if jobs.length > 0}
  <Card>
    {#each jobs as job (job.id)}<JobRow {job} />{/each}
  </Card>
{:else if contents.value?.games === 0}
  <Card title="You have no tournament games yet">
    <p class="muted">
      Lichess gives away the games of the tournaments that it has broadcast. Download them once, and
      a name finds that player’s games, also offline.
    </p>
    <div class="row">
      <BroadcastButton />
      <Button onclick={() => navigate('reference')}>Use my own database</Button>
    </div>
  </Card>
{/if}
