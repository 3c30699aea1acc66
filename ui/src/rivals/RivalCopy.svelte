<!-- A rival's copy: how like them it is, the owner's record against it, and what can be done with it. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Library from '@lucide/svelte/icons/library';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Rival } from '../ipc/generated/Rival';
  import { deleteRival, exportModel, records, renameRival } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { browse } from '../library/browsing.svelte';
  import RecordLine from '../library/RecordLine.svelte';
  import { jobsOfKind, recordAgainst } from '../people/rivals.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import { tellSaved, toastError } from '../widgets/toasts.svelte';
  import { likenessLine } from './likeness';
  import MaiaNote from './MaiaNote.svelte';
  import LikenessCard from './LikenessCard.svelte';

  const { rival }: { rival: Rival } = $props();

  const { id, name, model } = $derived(rival);
  const all = new LiveQuery(records);
  const record = $derived(recordAgainst(all.value ?? [], id));
  let dialog = $state<'rename' | 'delete'>();
  const close = () => (dialog = undefined);
  const remove = () => deleteRival(id).then(() => navigate('rivals'), toastError);

  function showGames() {
    browse({ opponent: { kind: 'rival', id } });
    navigate('library');
  }
</script>

<Card title="Their copy">
  {#each jobsOfKind('improve').filter((job) => job.rival === id) as job (job.id)}<JobRow
      {job}
    />{/each}
  {#if model?.likeness}
    <details>
      <summary>{likenessLine(model)}</summary>
      <LikenessCard {model} likeness={model.likeness} />
    </details>
  {:else if model}
    <p>{likenessLine(model)}.</p>
  {/if}
  {#if model?.likeness}<MaiaNote {model} />{/if}
  {#if model}<RecordLine {record} />{/if}
  <div class="row">
    {#if record}<Button icon={Library} onclick={showGames}>Your games</Button>{/if}
    <Button icon={Pencil} onclick={() => (dialog = 'rename')}>Rename</Button>
    {#if model}<Button icon={Download} onclick={() => tellSaved('Model', exportModel(id, name))}>
        Export model
      </Button>{/if}
    <Button icon={Trash} onclick={() => (dialog = 'delete')}>Delete</Button>
  </div>
</Card>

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
