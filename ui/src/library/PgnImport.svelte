<!-- PGN picked, dropped or pasted, and what came of it. -->
<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { importPicked, mend } from '../ipc/generated/commands';
  import JobRow from '../jobs/JobRow.svelte';
  import { currentImport, followImport, runImport } from '../jobs/importing.svelte';
  import { jobsOfKind } from '../people/rivals.svelte';
  import { navigate, route } from '../platform/navigation.svelte';
  import { isPhone } from '../platform/device';
  import Button from '../widgets/Button.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { mendDraft } from './mending.svelte';
  import FileOutcome from './FileOutcome.svelte';
  import PasteGames from './PasteGames.svelte';
  import { pastedTexts } from './pasted.svelte';

  const draft = mendDraft();
  const pasted = pastedTexts();
  let pasting = $state(false);
  const { task, summary } = $derived(currentImport());
  const [job] = $derived(jobsOfKind('import'));

  function readPasted(text: string) {
    return runImport(async () => {
      draft.mending = (await mend(text)) ?? undefined;
      if (!draft.mending) return pasted.importGames(text);
      navigate('mend');
      return null;
    });
  }
</script>

{#if job}<JobRow {job} />{/if}
{#if task.busy}
  {#if !job}<Loading label="Opening…" />{/if}
{:else}
  <div class="stack zone">
    <div class="row">
      <Button
        variant={summary || route.screen !== 'import' ? 'plain' : 'primary'}
        icon={FolderOpen}
        onclick={() => runImport(() => importPicked().then(followImport))}
      >
        Open files
      </Button>
      <Button icon={ClipboardPaste} onclick={() => (pasting = true)}>Paste PGN</Button>
    </div>
    <p class="muted">
      {isPhone ? '' : 'Or drop files on this window.'} Plain PGN, or in .zip, .7z, .zst, .gz or .bz2.
    </p>
  </div>
{/if}

{#if task.error && !job}
  <Notice tone="danger">{task.error.message}</Notice>
{:else if summary && !task.busy}
  {#if summary.stopped}<Notice>Stopped early. The games read so far are kept.</Notice>{/if}
  {#each summary.files as file, index (index)}<FileOutcome {file} />{/each}
{/if}

{#if pasting}
  <PasteGames
    label="One game or many"
    action="Read games"
    bind:text={pasted.games}
    onread={readPasted}
    onclose={() => (pasting = false)}
  />
{/if}

<style>
  .zone {
    align-items: center;
    padding: var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
    text-align: center;
  }
  .row {
    justify-content: center;
  }
</style>
