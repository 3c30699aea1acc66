<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted, megabytes } from '../design/wording';
  import {
    addPickedReference,
    addReferenceFolder,
    removeReference,
  } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { jobsOfKind } from '../people/rivals.svelte';
  import { isPhone } from '../platform/device';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import SettingRow from '../widgets/SettingRow.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import BroadcastButton from './BroadcastButton.svelte';
  import { followReference } from './contents.svelte';
  import ReferenceNews from './ReferenceNews.svelte';
  import { describeCollection } from './wording';

  const contents = followReference();
  const { games, bytes, sources } = $derived(contents.value ?? { games: 0, bytes: 0, sources: [] });
  const jobs = $derived(jobsOfKind('reference'));
  /** Null for all of them. */
  let removing = $state<string | null>();
</script>

<Page
  title="Reference games"
  places
  subtitle={games > 0 ? `${counted(games, 'game')} in ${megabytes(bytes)}` : undefined}
>
  <p class="muted">
    Other people’s games, in which a name finds a rival and the explorer finds theory. All accounts
    on this device share them, and backups leave them out.
  </p>
  <ReferenceNews />
  {#if contents.error}
    <Notice tone="danger">{contents.error}</Notice>
    <div><Button icon={Trash} onclick={() => (removing = null)}>Remove them all</Button></div>
  {/if}
  {#if jobs.length > 0}<Card>
      {#each jobs as job (job.id)}<JobRow {job} />{/each}
    </Card>{/if}
  {#if sources.length > 0}
    <Card title="Sources">
      {#each sources as source (source.name)}
        {const { name, credit, problem } = $derived(source)}
        <SettingRow label={name} hint={describeCollection(source)}>
          <Button
            variant="quiet"
            icon={Trash}
            label="Remove {name}"
            onclick={() => (removing = name)}
          />
        </SettingRow>
        {#if credit}<p class="muted">{credit}</p>{/if}
        {#if problem}<Notice tone="warn">{problem}.</Notice>{/if}
      {/each}
    </Card>
  {/if}
  <Card title="From Lichess">
    <p class="muted">
      The tournaments that Lichess has broadcast since 2020, free, month by month.
    </p>
    <div><BroadcastButton hasSome={sources.some(({ months }) => months)} /></div>
  </Card>
  <Card title="From your own files">
    <p class="muted">
      Add PGN, plain or in .zip, .7z, .zst, .gz or .bz2, such as the weekly files of The Week in
      Chess or Lumbra’s Gigabase. {isPhone ? '' : 'You can also drop files or a folder here.'}
    </p>
    <div class="row">
      <Button icon={FileUp} onclick={() => addPickedReference().catch(toastError)}>
        Add files
      </Button>
      {#if !isPhone}
        <Button icon={FolderOpen} onclick={() => addReferenceFolder().catch(toastError)}>
          Add a folder
        </Button>
      {/if}
    </div>
  </Card>
</Page>

{#if removing !== undefined}
  <Confirm
    title="Remove {removing ?? 'all the reference games'}?"
    message="The games leave the reference for every account, unless another source has them too. Your library and your rivals keep theirs."
    action="Remove"
    onconfirm={() => removeReference(removing ?? null).catch(toastError)}
    onclose={() => (removing = undefined)}
  />
{/if}
