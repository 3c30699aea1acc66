<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import Plus from '@lucide/svelte/icons/plus';
  import Users from '@lucide/svelte/icons/users';
  import type { OpponentRecord } from '../ipc/generated/OpponentRecord';
  import { importModel, records } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { knownRivals, recordAgainst, reloadRivals } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import ReferenceNews from '../reference/ReferenceNews.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { toast, toastError } from '../widgets/toasts.svelte';
  import OwnRivals from './OwnRivals.svelte';
  import RivalCard from './RivalCard.svelte';

  const { list, problem } = $derived(knownRivals());
  const rivals = $derived(list?.rivals ?? []);
  // The queue shows those that wait for their first model.
  const shown = $derived(
    rivals
      .filter(({ id, model }) => model || !list?.jobs.some((job) => job.rival === id))
      .sort((a, b) => a.name.localeCompare(b.name)),
  );
  const queue = $derived(list?.jobs.filter(({ priority }) => priority !== 'atOnce') ?? []);
  let results = $state<OpponentRecord[]>([]);

  void reloadRivals();
  records().then((found) => (results = found), toastError);

  const add = () => navigate('add-rival');
  const openModel = () =>
    importModel().then((id) => id !== null && toast('Model added'), toastError);
</script>

<Page
  title="Rivals"
  subtitle={list && rivals.length > 0 ? `${rivals.length} of ${list.limit}` : undefined}
>
  {#snippet actions()}
    <Button icon={FileUp} label="Import a model file" onclick={openModel} />
    <Button variant="primary" icon={Plus} onclick={add}>Add rival</Button>
  {/snippet}

  {#if problem}
    <Notice tone="danger">{problem}</Notice>
  {:else if !list}
    <Loading />
  {:else}
    {#if rivals.length === 0}
      <EmptyState
        icon={Users}
        title="No rivals yet"
        message="Give a name, a FIDE id or a username. CopyChess learns to play like that person, here on your device."
      >
        <Button variant="primary" onclick={add}>Add your first rival</Button>
      </EmptyState>
    {/if}
    <ReferenceNews />
    {#if queue.length > 0}
      <Card title="Queue">
        {#each queue as job, place (job.id)}<JobRow {job} {place} />{/each}
        <p class="muted">You can play meanwhile. If you quit, the queue goes on next time.</p>
      </Card>
    {/if}
    {#if shown.length > 0}
      <div class="grid" style:--column="340px">
        {#each shown as rival (rival.id)}
          <RivalCard {rival} record={recordAgainst(results, rival.id)} />
        {/each}
      </div>
    {/if}
    <OwnRivals aliases={list.me.aliases} />
  {/if}
</Page>
