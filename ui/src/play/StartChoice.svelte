<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import PencilRuler from '@lucide/svelte/icons/pencil-ruler';
  import Board from '../board/Board.svelte';
  import { sideName, turnIn } from '../board/squares';
  import { USUAL_START, type StartDraft } from '../game/draft.svelte';
  import { numbered } from '../game/announcements';
  import type { MoveLine } from '../ipc/generated/MoveLine';
  import { replayLine } from '../ipc/generated/commands';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { LiveQuery } from '../widgets/liveQuery.svelte';
  import OpeningDialog from './OpeningDialog.svelte';
  import PasteDialog from './PasteDialog.svelte';

  interface Props {
    draft: StartDraft;
    /** Offers the editor, which leads on to a game of the person's own. */
    withEditor?: boolean;
  }

  const { draft, withEditor = true }: Props = $props();
  let open = $state<'openings' | 'paste'>();
  const { line, title } = $derived(draft);
  const usual = $derived(line.fen === null && line.moves.length === 0);
  const preview = new LiveQuery(() => (usual ? undefined : replayLine(line)));
  const position = $derived(preview.value?.positions.at(-1));
  const moves = $derived(
    preview.value?.moves.map((move, index) =>
      move.side === 'white' || index === 0 ? numbered(move) : move.san,
    ),
  );

  function choose(chosen: MoveLine, name = 'Pasted') {
    draft.choose(chosen, name);
    open = undefined;
  }
</script>

{#if preview.error}
  <Notice tone="danger">{preview.error}</Notice>
{:else if position}
  <div class="preview">
    <div class="small">
      <Board fen={position.fen} lastMove={position.lastMove} label="The starting position" />
    </div>
    <div class="grow">
      <h3>{title}</h3>
      <p class="muted moves">{moves?.join(' ')}</p>
      <p class="muted">{sideName(turnIn(position.fen))} to move</p>
    </div>
  </div>
{/if}
<div class="row">
  <Button aria-pressed={usual} onclick={() => choose(USUAL_START)}>Usual start</Button>
  <Button icon={BookOpen} onclick={() => (open = 'openings')}>Opening</Button>
  <Button icon={ClipboardPaste} onclick={() => (open = 'paste')}>Paste moves</Button>
  {#if withEditor}<Button
      icon={PencilRuler}
      onclick={() => navigate('editor', position && { fen: position.fen })}
    >
      Set up
    </Button>{/if}
</div>

{#if open === 'openings'}
  <OpeningDialog onchoose={choose} onclose={() => (open = undefined)} />
{:else if open === 'paste'}
  <PasteDialog onchoose={choose} onclose={() => (open = undefined)} />
{/if}

<style>
  .preview {
    display: flex;
    gap: var(--space-3);
  }
  .small {
    flex: none;
    width: 152px;
  }
  .small :global(coords) {
    display: none;
  }
  .moves {
    max-height: 5.8em;
    overflow: hidden;
  }
</style>
