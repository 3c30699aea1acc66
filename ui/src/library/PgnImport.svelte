<!-- PGN picked, dropped or pasted, and what came of it. -->
<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { counted } from '../design/wording';
  import { importPicked, mend, stopImport } from '../ipc/generated/commands';
  import { currentImport, runImport } from '../jobs/importing.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import { isPhone } from '../platform/device';
  import Button from '../widgets/Button.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { toastError } from '../widgets/toasts.svelte';
  import { mendDraft } from './mending.svelte';
  import FileOutcome from './FileOutcome.svelte';
  import PasteGames from './PasteGames.svelte';
  import { pastedTexts } from './pasted.svelte';

  const draft = mendDraft();
  const pasted = pastedTexts();
  let pasting = $state(false);
  const { task, progress, summary } = $derived(currentImport());

  function readPasted(text: string) {
    return runImport(async () => {
      draft.mending = (await mend(text)) ?? undefined;
      if (!draft.mending) return pasted.importGames(text);
      navigate('mend');
      return null;
    });
  }
</script>

<div class="stack zone">
  {#if task.busy}
    <Loading
      label={progress ? `${progress.file}: ${counted(progress.games, 'game')} read` : 'Opening…'}
    />
    {#if progress}<Button onclick={() => stopImport().catch(toastError)}>Stop here</Button>{/if}
  {:else}
    <div class="row">
      <Button
        variant={summary ? 'plain' : 'primary'}
        icon={FolderOpen}
        onclick={() => runImport(importPicked)}
      >
        Open files
      </Button>
      <Button icon={ClipboardPaste} onclick={() => (pasting = true)}>Paste PGN</Button>
    </div>
    <p class="muted">
      {isPhone ? '' : 'Or drop files on this window.'} Plain PGN, or in .zip, .zst, .gz or .bz2.
    </p>
  {/if}
</div>

{#if task.error}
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
