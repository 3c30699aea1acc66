<!-- One colour's repertoire, and the three ways to add to it. -->
<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import History from '@lucide/svelte/icons/history';
  import { counted } from '../design/wording';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RepertoireChange } from '../ipc/generated/RepertoireChange';
  import * as core from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import PasteGames from '../library/PasteGames.svelte';
  import { pastedTexts } from '../library/pasted.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import { capitalised } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import { tellSaved } from '../widgets/toasts.svelte';

  const { side, onchange }: { side: PlayerSide; onchange?: () => void } = $props();
  const subject = $derived({ kind: 'repertoire', side } as const);
  const pasted = pastedTexts();
  const adding = new Task();
  let change = $state.raw<RepertoireChange | null>(null);
  let pasting = $state(false);
  const sheet = new LiveQuery(() => (void change, core.openBoard(subject)));
  const moves = $derived(sheet.value?.nodes.slice(1).filter((node) => node !== null) ?? []);
  const lines = $derived(moves.filter(({ children }) => children.length === 0).length);

  const add = (read: () => Promise<RepertoireChange | null>) =>
    adding.run(async () => {
      change = await read();
      if (change?.added) onchange?.();
    });

  async function paste(text: string) {
    const change = await core.pasteRepertoire(side, text);
    if (change.problems.length === 0) pasted[side] = '';
    return change;
  }
</script>

<Card title="As {capitalised(side)}" data-repertoire={side}>
  {#snippet actions()}
    <Button
      variant="primary"
      label="Open the board as {capitalised(side)}"
      onclick={() => navigate('repertoire-board', { side })}
    >
      Open the board
    </Button>
  {/snippet}
  <p class="muted">
    {#if sheet.error}{sheet.error}{:else if lines > 0}
      {counted(lines, 'line')}, with {counted(moves.length, 'move')}. Where you have several moves,
      the first is the one that you play.
    {:else if sheet.value}
      It is empty. Import PGN or a study’s export, take it from your own games, or build it on the
      board.
    {/if}
  </p>
  <div class="row">
    <Button
      icon={FolderOpen}
      label="Import lines as {capitalised(side)}"
      onclick={() => add(() => core.importRepertoire(side))}
    >
      Import
    </Button>
    <Button
      icon={ClipboardPaste}
      label="Paste lines as {capitalised(side)}"
      onclick={() => (pasting = true)}
    >
      Paste
    </Button>
    <Button
      icon={History}
      label="From my games as {capitalised(side)}"
      onclick={() => add(() => core.deriveRepertoire(side))}
    >
      From my games
    </Button>
    {#if lines > 0}<Button
        icon={Download}
        onclick={() => tellSaved('PGN', core.exportBoard(subject))}
      >
        Export
      </Button>{/if}
  </div>
  {#if adding.error}
    <Notice tone="danger">{adding.error.message}</Notice>
  {:else if change}
    <Notice tone={change.problems.length > 0 ? 'warn' : 'good'}>
      <p>{counted(change.added, 'new move')} added.</p>
      {#each change.problems as problem, index (index)}<p>{problem}</p>{/each}
    </Notice>
  {/if}
</Card>

{#if pasting}
  <PasteGames
    label="Lines, with their variations"
    action="Add these lines"
    bind:text={pasted[side]}
    onread={(text) => add(() => paste(text))}
    onclose={() => (pasting = false)}
  />
{/if}
