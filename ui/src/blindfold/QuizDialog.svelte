<script lang="ts">
  import { EMPTY_BOARD, pieceOf } from '../board/squares';
  import PlacementBoard from '../editor/PlacementBoard.svelte';
  import type { BlindfoldQuiz } from '../ipc/generated/BlindfoldQuiz';
  import type { MoveView } from '../ipc/generated/MoveView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { answerQuiz } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { numbered, quizTitle } from '../play/news';
  import type { GameSession } from '../play/session.svelte';
  import Button from '../widgets/Button.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import { announce } from './voice.svelte';

  interface Props {
    session: GameSession;
    quiz: BlindfoldQuiz;
    orientation: PlayerSide;
    lastMove?: MoveView;
    onmarked: (words: string) => void;
  }

  const { session, quiz, orientation, lastMove, onmarked }: Props = $props();
  const piece = $derived(quiz.kind === 'place' ? pieceOf(quiz.piece) : undefined);
  const answering = new Task();
  let placement = $state(EMPTY_BOARD);

  async function answer(placed: string | null) {
    const marked = await session.act(answerQuiz(placed));
    if (!marked) return;
    onmarked(marked.comment);
    announce(marked.comment, true);
  }
</script>

<Dialog title={quizTitle(quiz)}>
  <p class="muted">{lastMove ? `After ${numbered(lastMove)}.` : ''} The clocks wait.</p>
  <div style:--most={piece ? '58vh' : '44vh'}>
    <PlacementBoard bind:placement {orientation} only={piece} />
  </div>
  {#snippet actions()}
    <Button onclick={() => answering.run(() => answer(null))}>Skip</Button>
    <Button variant="primary" onclick={() => answering.run(() => answer(placement))}>Check</Button>
  {/snippet}
</Dialog>
