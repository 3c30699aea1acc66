<!-- The things that a player does seldom: a toolbar where there is room, else behind "More". -->
<script lang="ts">
  import ArrowUpDown from '@lucide/svelte/icons/arrow-up-down';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Flag from '@lucide/svelte/icons/flag';
  import Handshake from '@lucide/svelte/icons/handshake';
  import Moon from '@lucide/svelte/icons/moon';
  import PanelBottom from '@lucide/svelte/icons/panel-bottom';
  import Plus from '@lucide/svelte/icons/plus';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { MediaQuery } from 'svelte/reactivity';
  import type { GameSession } from '../game/session.svelte';
  import type { MoveEntry } from '../input/entry.svelte';
  import type { GameView } from '../ipc/generated/GameView';
  import * as core from '../ipc/generated/commands';
  import { navigate, tabs } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import ToolButton from '../widgets/ToolButton.svelte';

  interface Props {
    session: GameSession;
    view: GameView;
    entry: MoveEntry;
    folded: boolean;
    onflip: () => void;
    onpocket: () => void;
  }

  const { session, view, entry, folded, onflip, onpocket }: Props = $props();
  const narrow = new MediaQuery(
    '(max-width: 760px) and (orientation: portrait), (max-width: 520px)',
  );
  let open = $state<'menu' | 'resign'>();

  const closing = (action: () => unknown) => () => {
    open = undefined;
    return action();
  };

  // The dialog is the core's question, and goes with it.
  async function askToResign() {
    await entry.send('resign');
    open = 'resign';
  }

  const isResigning = $derived(view.question?.kind === 'resign');
  $effect(() => {
    if (open === 'resign' && !isResigning) open = undefined;
  });

  let confirmed = false;
  function answerResigning() {
    void (confirmed ? session.act(core.resign()) : entry.send('no'));
    [open, confirmed] = [undefined, false];
  }
</script>

{#snippet tools()}
  <div class="toolbar">
    <ToolButton
      icon={Undo}
      label="Takeback"
      disabled={!view.canTakeBack}
      onclick={closing(() => session.act(core.takeBack()))}
    />
    <ToolButton
      icon={Handshake}
      label="Draw"
      title="Offer a draw"
      onclick={closing(() => entry.send('offer a draw'))}
    />
    <ToolButton icon={Flag} label="Resign" onclick={askToResign} />
    <ToolButton icon={ArrowUpDown} label="Flip" onclick={closing(onflip)} />
    {#if view.board.kind === 'blind'}
      <ToolButton
        icon={Moon}
        label="Pocket"
        title="A dark screen, for play by voice"
        onclick={closing(onpocket)}
      />
    {/if}
    <ToolButton icon={Plus} label="New game" onclick={() => navigate('play', { new: 1 })} />
  </div>
{/snippet}

{#if folded}
  <ToolButton icon={Ellipsis} label="More" onclick={() => (open = 'menu')} />
{:else}
  {@render tools()}
{/if}

{#if open === 'menu'}
  <Dialog title="This game" onclose={() => (open = undefined)}>
    {@render tools()}
    {#if narrow.current}
      <Button icon={PanelBottom} onclick={closing(() => (tabs().away = !tabs().away))}>
        {tabs().away ? 'Show the tabs' : 'Hide the tabs'}
      </Button>
    {/if}
  </Dialog>
{:else if open === 'resign'}
  <Confirm
    title="Resign?"
    message="The game will count as a win for {view.opponentName}."
    action="Resign"
    onconfirm={() => (confirmed = true)}
    onclose={answerResigning}
  />
{/if}
