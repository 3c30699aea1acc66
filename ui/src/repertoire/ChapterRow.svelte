<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { opposite, sideName } from '../board/squares';
  import { counted } from '../design/wording';
  import type { ChapterSummary } from '../ipc/generated/ChapterSummary';
  import {
    deleteChapter,
    moveChapterToOtherColour,
    renameChapter,
  } from '../ipc/generated/commands';
  import { href } from '../platform/address';
  import { results } from '../report/wording';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import { toastError } from '../widgets/toasts.svelte';

  interface Props {
    chapter: ChapterSummary;
    onchange: () => void;
    onrefresh: () => void;
  }
  const { chapter, onchange, onrefresh }: Props = $props();

  const { id, name, side, lines, record } = $derived(chapter);
  const facts = $derived([
    chapter.isModelGame ? 'A model game' : counted(lines, 'line'),
    record.wins + record.draws + record.losses > 0 && `your score ${results(record)}`,
    chapter.isFromStudy && 'from a study',
    chapter.isUnreached && 'no line leads to its start',
  ]);
  let dialog = $state<'menu' | 'rename'>();
  const close = () => (dialog = undefined);
  const change = (work: Promise<unknown>) => work.then(close).then(onchange, toastError);
</script>

<li>
  <a class="grow" href={href('chapter', { id })}>
    <strong>{name}</strong>
    <span class="muted figures">{facts.filter(Boolean).join(' · ')}</span>
  </a>
  <Button
    variant="quiet"
    icon={Ellipsis}
    label="More for {name}"
    onclick={() => (dialog = 'menu')}
  />
  {#if dialog === 'menu'}
    <Dialog title={name} onclose={close}>
      {#if chapter.isFromStudy}<Button onclick={() => (close(), onrefresh())}>
          Refresh its study
        </Button>{/if}
      <Button onclick={() => (dialog = 'rename')}>Rename</Button>
      <Button onclick={() => change(moveChapterToOtherColour(id))}>
        Move to {sideName(opposite(side))}
      </Button>
      <Button onclick={() => change(deleteChapter(id))}>Delete</Button>
    </Dialog>
  {:else if dialog === 'rename'}
    <RenameDialog
      title="Rename this chapter"
      {name}
      rename={(name) => renameChapter(id, name).then(onchange)}
      onclose={close}
    />
  {/if}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    border-top: 1px solid var(--border);
  }

  a {
    display: grid;
    padding: var(--space-2) 0;
    color: inherit;
    text-decoration: none;
    overflow-wrap: anywhere;
  }

  a:hover strong {
    text-decoration: underline;
  }
</style>
