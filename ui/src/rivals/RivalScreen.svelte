<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Download from '@lucide/svelte/icons/download';
  import Library from '@lucide/svelte/icons/library';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Users from '@lucide/svelte/icons/users';
  import type { OpponentRecord } from '../ipc/generated/OpponentRecord';
  import { deleteRival, exportModel, records, renameRival } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { browse } from '../library/browsing.svelte';
  import RecordLine from '../library/RecordLine.svelte';
  import { findRival, knownRivals, recordAgainst } from '../people/rivals.svelte';
  import { navigate, route } from '../platform/navigation.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Page from '../widgets/Page.svelte';
  import { tellSaved, toastError } from '../widgets/toasts.svelte';
  import LikenessCard from './LikenessCard.svelte';
  import { likenessLine } from './likeness';
  import RivalSources from './RivalSources.svelte';
  import PlayButton from './PlayButton.svelte';
  import { describeModel } from './wording';

  const id = Number(route.params.id);
  const rival = $derived(findRival(id));
  const jobs = $derived(knownRivals().list?.jobs.filter((job) => job.rival === id) ?? []);
  let record = $state<OpponentRecord>();
  let dialog = $state<'rename' | 'delete' | null>(null);
  const close = () => (dialog = null);

  records().then((found) => (record = recordAgainst(found, id)), toastError);

  const save = (name: string) => void tellSaved('Model', exportModel(id, name));
  const remove = () => deleteRival(id).then(() => navigate('rivals'), toastError);

  function showGames() {
    browse({ opponent: { kind: 'rival', id } });
    navigate('library');
  }
</script>

{#if rival}
  {const { name, model } = $derived(rival)}
  <Page title={name} subtitle={model ? describeModel(model) : 'Not trained yet'} back>
    {#snippet actions()}
      {#if model}
        <Button onclick={() => navigate('plan', { rival: id })}>Prepare</Button>
        <PlayButton {rival} />
      {/if}
    {/snippet}
    {#each jobs as job (job.id)}
      <Card>
        <JobRow {job} />
        {#if model}<p class="muted">The present model plays until the new one is ready.</p>{/if}
      </Card>
    {/each}
    {#if model?.likeness}
      <LikenessCard {model} likeness={model.likeness} />
    {:else if model}
      <Card title="Likeness"><p>{likenessLine(model)}.</p></Card>
    {/if}
    <RivalSources {rival} />
    <Card title="This rival">
      {#if model}<RecordLine {record} />{/if}
      <div class="row">
        {#if model?.games}<Button
            icon={ChartColumn}
            onclick={() => navigate('reports', { rival: id })}
          >
            Style and scouting
          </Button>{/if}
        {#if record}<Button icon={Library} onclick={showGames}>Your games</Button>{/if}
        <Button icon={Pencil} onclick={() => (dialog = 'rename')}>Rename</Button>
        {#if model}<Button icon={Download} onclick={() => save(name)}>Export model</Button>{/if}
        <Button icon={Trash} onclick={() => (dialog = 'delete')}>Delete</Button>
      </div>
    </Card>
  </Page>

  {#if dialog === 'rename'}
    <RenameDialog
      title="Rename this rival"
      {name}
      rename={(name) => renameRival(id, name)}
      onclose={close}
    />
  {:else if dialog === 'delete'}
    <Confirm
      title="Delete {name}?"
      message="The rival waits in the bin, under Games, for 30 days. Your library stays as it is."
      action="Delete"
      onconfirm={remove}
      onclose={close}
    />
  {/if}
{:else}
  <Page title="Rival" back>
    {#if knownRivals().list || knownRivals().problem}
      <EmptyState
        icon={Users}
        title="No such rival"
        message={knownRivals().problem || 'This rival has been deleted.'}
      >
        <Button onclick={() => navigate('rivals')}>See your rivals</Button>
      </EmptyState>
    {:else}
      <Loading />
    {/if}
  </Page>
{/if}
