<!-- The things that are done seldom on the board. -->
<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import Swords from '@lucide/svelte/icons/swords';
  import Tags from '@lucide/svelte/icons/tags';
  import { startGame } from '../game/start';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { exportBoard, savePosition } from '../ipc/generated/commands';
  import type { OpponentChoice } from '../opponents/choice.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { copyText } from '../widgets/clipboard';
  import { tellSaved, toast } from '../widgets/toasts.svelte';
  import TagsDialog from './TagsDialog.svelte';
  import type { BoardSession } from './session.svelte';
  import { ROOT, lineFrom, openingOf, pathTo } from './tree';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import Save from '@lucide/svelte/icons/save';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { noteLine } from './adding';

  interface Props {
    session: BoardSession;
    choice: OpponentChoice;
    /** The side at the bottom of the board. */
    side: PlayerSide;
    onflip: () => void;
    onnotes: () => void;
    onclose: () => void;
  }

  const { session, choice, side, onflip, onnotes, onclose }: Props = $props();
  let shown = $state<'menu' | 'tags' | 'name'>('menu');
  const { nodes, subject, isRecord } = $derived(session.sheet);
  const opening = $derived(openingOf(nodes, pathTo(nodes, session.cursor)));

  const closing = (action: () => unknown) => () => {
    const outcome = action();
    onclose();
    return outcome;
  };

  async function save(name: string) {
    await savePosition(name, session.line, side, choice.id);
    toast('Position saved, under Practice');
  }
</script>

{#if shown === 'tags'}
  <TagsDialog {session} {onclose} />
{:else if shown === 'name'}
  <RenameDialog
    title="Save this position"
    name={opening?.slice(0, 60) ?? 'Position'}
    rename={save}
    action="Save"
    {onclose}
  />
{:else}
  <Dialog title="This board" {onclose}>
    <Button
      variant="primary"
      icon={Swords}
      onclick={closing(() => startGame({ opponent: choice.id, side, ...session.line }))}
    >
      Play {choice.name} from here
    </Button>
    <div class="grid" style:--column="150px">
      <Button
        icon={EyeOff}
        onclick={closing(() =>
          startGame({ opponent: choice.id, side, ...session.line, blindfold: true }),
        )}
      >
        Play blindfold
      </Button>
      <Button icon={MessageSquare} onclick={onnotes}>Notes</Button>
      <Button
        icon={Undo}
        disabled={!session.sheet.canUndo}
        onclick={closing(() => session.edit({ kind: 'undo' }))}
      >
        Undo
      </Button>
      {#if choice.id.kind === 'rival' && session.line.fen === null}
        <Button icon={NotebookPen} onclick={closing(() => noteLine(session, choice.id, side))}>
          Note for this rival
        </Button>
      {/if}
      {#if !session.isSaved && subject.kind !== 'chapter'}
        <Button icon={Save} onclick={closing(() => session.edit({ kind: 'keep' }))}>
          Save to library
        </Button>
      {/if}
      <Button icon={Bookmark} onclick={() => (shown = 'name')}>Save position</Button>
      <Button icon={ArrowUpDown} onclick={closing(onflip)}>Flip</Button>
      <Button icon={ChevronFirst} onclick={closing(() => session.go(ROOT))}>Start</Button>
      <Button
        icon={ChevronLast}
        onclick={closing(() => session.go(lineFrom(nodes, session.cursor).at(-1)))}
      >
        End
      </Button>
      {#if subject.kind !== 'chapter'}
        <Button icon={Tags} onclick={() => (shown = 'tags')}>Edit tags</Button>
      {/if}
      {#if isRecord}
        <Button
          icon={PenLine}
          aria-pressed={session.correcting}
          onclick={closing(() => (session.correcting = !session.correcting))}
        >
          Correct the moves
        </Button>
      {/if}
      <Button icon={Copy} onclick={closing(() => copyText(session.node.fen, 'FEN'))}>
        Copy FEN
      </Button>
      <Button icon={Download} onclick={closing(() => tellSaved('PGN', exportBoard(subject)))}>
        Export PGN
      </Button>
    </div>
  </Dialog>
{/if}
