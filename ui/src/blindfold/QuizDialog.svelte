<!-- A check of the picture, to be answered by taps, typing or voice. -->
<script lang="ts">
  import { EMPTY_BOARD, pieceOf } from '../board/squares';
  import PlacementBoard from '../editor/PlacementBoard.svelte';
  import { numbered, quizTitle } from '../game/announcements';
  import type { GameSession } from '../game/session.svelte';
  import EntryFeedback from '../input/EntryFeedback.svelte';
  import MoveInput from '../input/MoveInput.svelte';
  import type { MoveEntry } from '../input/entry.svelte';
  import type { BlindfoldQuiz } from '../ipc/generated/BlindfoldQuiz';
  import type { GameView } from '../ipc/generated/GameView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { placePieces } from '../ipc/generated/commands';
  import type { Listener } from '../listening/listener.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import type { BlindView } from './types';

  interface Props {
    session: GameSession;
    view: GameView;
    blind: BlindView;
    quiz: BlindfoldQuiz;
    entry: MoveEntry;
    listener: Listener;
    orientation: PlayerSide;
  }

  const { session, view, blind, quiz, entry, listener, orientation }: Props = $props();
  const piece = $derived(quiz.kind === 'place' ? pieceOf(quiz.piece) : undefined);
  const lastMove = $derived(blind.moves.at(-1));
  /** The board after the latest tap, until the core has it. */
  let tapped = $state<string>();
  // A field of its own, so that half a move is not taken for the answer.
  const answer = $state({
    text: '',
    async submit() {
      const text = answer.text.trim();
      answer.text = '';
      if ((await entry.send(text || 'done'))?.kind === 'checkFirst') answer.text ||= text;
    },
  });

  async function place(placement: string) {
    tapped = placement;
    // Refused text would be sent again in place of the board.
    if (entry.outcome?.kind === 'checkFirst') answer.text = '';
    await session.act(placePieces(placement));
    if (tapped === placement) tapped = undefined;
  }
</script>

<Dialog title={quizTitle(quiz)}>
  <div class="stack" style:--most={piece ? '54vh' : 'min(44vh, 100vh - 390px)'}>
    <div class="words">
      <p class="muted">{lastMove ? `After ${numbered(lastMove)}.` : ''} The clocks wait.</p>
      <div class="messages" aria-live="polite"><EntryFeedback {session} {view} {entry} /></div>
    </div>
    <PlacementBoard
      bind:placement={() => tapped ?? blind.placed?.[0] ?? EMPTY_BOARD, place}
      {orientation}
      only={piece}
    />
    <MoveInput
      entry={answer}
      {listener}
      offersKeypad={false}
      action={answer.text && !piece ? 'Place' : 'Check'}
      name="answer"
      label={piece ? 'The squares' : 'Pieces and their squares'}
      example={piece ? 'c3 f3' : 'king g1'}
    >
      <Button onclick={() => entry.send('skip')}>Skip</Button>
    </MoveInput>
  </div>
</Dialog>

<style>
  .stack {
    --gap: var(--space-2);
  }
  /* Messages lie over the title, so that the squares stay where they are. */
  .words {
    position: relative;
    min-height: 36px;
  }
  .messages {
    position: absolute;
    inset: auto 0 0;
  }
</style>
