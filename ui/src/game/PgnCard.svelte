<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import { openUrl } from '@tauri-apps/plugin-opener';
  import type { TreeView } from '../ipc/generated/TreeView';
  import { exportBoard } from '../ipc/generated/commands';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import { copyText } from '../widgets/clipboard';
  import { tellSaved, toastError } from '../widgets/toasts.svelte';

  const { sheet }: { sheet: Omit<TreeView, 'nodes'> } = $props();
  const { pgn, subject, lichessUrl } = $derived(sheet);
  const save = () => tellSaved('PGN', exportBoard(subject));
</script>

<Card title="PGN">
  {#snippet actions()}
    <Button variant="primary" icon={Copy} onclick={() => copyText(pgn, 'PGN')}>Copy PGN</Button>
    <Button icon={Download} label="Save PGN" onclick={save} />
    <Button
      icon={ExternalLink}
      label="Open on Lichess"
      onclick={() => openUrl(lichessUrl).catch(toastError)}
    />
  {/snippet}
  <textarea readonly aria-label="PGN" rows="4" value={pgn}></textarea>
</Card>

<style>
  textarea {
    border-color: transparent;
    background: var(--bg);
    font: 0.8125rem / 1.5 var(--font-mono);
  }
</style>
