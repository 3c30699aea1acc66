<!-- What can be done to one move: its comment and glyphs, and its place among the variations. -->
<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onDestroy } from 'svelte';
  import { numbered } from '../game/announcements';
  import type { BoardEdit } from '../ipc/generated/BoardEdit';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import type { BoardSession } from './session.svelte';
  import { MOVE_GLYPHS, POSITION_GLYPHS, ROOT } from './tree';

  const { session, onclose }: { session: BoardSession; onclose: () => void } = $props();
  const TYPING_PAUSE_MS = 600;
  // svelte-ignore state_referenced_locally (the dialog is for the move that was shown when it opened)
  const [board, at] = [session, session.cursor];
  let text = $state(board.node.comment);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function saveText() {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    void board.edit({ kind: 'comment', text }, at);
  }

  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(saveText, TYPING_PAUSE_MS);
  }

  function finishWith(edit: BoardEdit) {
    saveText();
    onclose();
    return board.edit(edit, at);
  }

  onDestroy(saveText);
</script>

<Dialog title={at === ROOT ? 'Before the first move' : numbered(board.node)} {onclose}>
  <Field label="Comment">
    <textarea name="comment" rows="3" maxlength="10000" bind:value={text} oninput={saveSoon}
    ></textarea>
  </Field>
  {#if at !== ROOT}
    {#each [MOVE_GLYPHS, POSITION_GLYPHS] as glyphs, kind (kind)}
      <div class="row glyphs">
        {#each glyphs as { nag, sign, name } (nag)}
          <Button
            label={name}
            aria-pressed={board.node.nags.includes(nag)}
            onclick={() => board.edit({ kind: 'glyph', nag }, at)}
          >
            {sign}
          </Button>
        {/each}
      </div>
    {/each}
    <div class="row">
      {#if board.plies === undefined}
        <Button icon={ArrowUp} onclick={() => finishWith({ kind: 'promote' })}>Promote</Button>
      {/if}
      {#if board.plies === undefined || board.correcting || !board.sheet.isRecord}
        <Button icon={Trash} onclick={() => finishWith({ kind: 'delete' })}>
          Delete from here
        </Button>
      {/if}
    </div>
  {/if}
</Dialog>

<style>
  .glyphs {
    gap: var(--space-1);
  }
  .glyphs :global(button) {
    padding: 0;
  }
</style>
