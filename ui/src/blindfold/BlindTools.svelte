<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import MessageCircleQuestion from '@lucide/svelte/icons/message-circle-question-mark';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import Volume from '@lucide/svelte/icons/volume-2';
  import type { GameSession } from '../game/session.svelte';
  import { chosenBlindfold } from '../game/blindfold';
  import type { MoveEntry } from '../input/entry.svelte';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import * as core from '../ipc/generated/commands';
  import { NO_VOICE, lookForVoice, voice, wantsSpeech } from '../voice/voice.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import ToolButton from '../widgets/ToolButton.svelte';
  import { whileHeld } from '../widgets/holding';
  import { toast } from '../widgets/toasts.svelte';
  import AskDialog from './AskDialog.svelte';
  import BlindfoldOptions from './BlindfoldOptions.svelte';
  import SpeechOptions from './SpeechOptions.svelte';
  import type { BlindView } from './types';

  interface Props {
    session: GameSession;
    entry: MoveEntry;
    blind: BlindView;
    side: PlayerSide;
    /** The true position, while the peek button is held. */
    peeked?: string;
  }

  let { session, entry, blind, side, peeked = $bindable() }: Props = $props();
  let open = $state<'options' | 'ask'>();
  let held = false;

  $effect(() => {
    if (wantsSpeech(true)) void lookForVoice();
  });

  $effect(() => {
    if (wantsSpeech(true) && voice.missing && !voice.excused) {
      voice.excused = true;
      toast(NO_VOICE, 'info');
    }
  });

  $effect(() => release);

  async function hold() {
    if (held) return;
    held = true;
    const fen = await session.act(core.peek());
    if (held) peeked = fen;
  }

  function release() {
    held = false;
    peeked = undefined;
  }

  // On closing, so that trying the stages one after another shows and counts nothing.
  function applyOptions() {
    open = undefined;
    void session.act(core.setBlindfold(chosenBlindfold()));
  }

  const counted = (label: string, count: number) => (count ? `${label} · ${count}` : label);
</script>

<ToolButton icon={SlidersHorizontal} label="Options" onclick={() => (open = 'options')} />
<ToolButton
  icon={Eye}
  label={counted('Peek', blind.tally.peeks)}
  title="Hold to see the position"
  aria-pressed={!!peeked}
  {...whileHeld(hold, release)}
/>
<ToolButton
  icon={MessageCircleQuestion}
  label={counted('Ask', blind.tally.questions)}
  onclick={() => (open = 'ask')}
/>
<ToolButton icon={Volume} label="Repeat" onclick={() => entry.send('repeat')} />

{#if open === 'options'}
  <Dialog title="Blindfold" onclose={applyOptions}>
    <BlindfoldOptions />
    <SpeechOptions />
  </Dialog>
{:else if open === 'ask'}
  <AskDialog {side} onask={(question) => entry.send(question)} onclose={() => (open = undefined)} />
{/if}
