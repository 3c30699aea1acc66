<script lang="ts">
  import { EMPTY_BOARD, pieceOf, sideName } from '../board/squares';
  import PlacementBoard from '../editor/PlacementBoard.svelte';
  import type { BlindfoldQuiz } from '../ipc/generated/BlindfoldQuiz';
  import type { MoveView } from '../ipc/generated/MoveView';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import { answerQuiz } from '../ipc/generated/commands';
  import { Task } from '../ipc/task.svelte';
  import { numbered } from '../play/news';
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
  // Plural whatever their number, as that is part of the question.
  const plural = $derived(piece?.role === 'king' || piece?.role === 'queen' ? '' : 's');
  const title = $derived(
    piece ? `Place ${sideName(piece.color)}'s ${piece.role}${plural}` : 'Rebuild the position',
  );
  const answering = new Task();
  let placement = $state(EMPTY_BOARD);

  async function answer(placed: string | null) {
    const marked = await session.act(answerQuiz(placed));
    if (!marked) return;
    const words = `${marked.passed ? 'Right.' : 'Not quite.'} ${marked.comment}`;
    onmarked(words);
    announce(words, true);
  }
</script>

<Dialog {title}>
  <p class="muted">{lastMove ? `After ${numbered(lastMove)}.` : ''} The clocks wait.</p>
  <div style:--most={piece ? '58vh' : '44vh'}>
    <PlacementBoard bind:placement {orientation} only={piece} />
  </div>
  {#snippet actions()}
    <Button onclick={() => answering.run(() => answer(null))}>Skip</Button>
    <Button variant="primary" onclick={() => answering.run(() => answer(placement))}>Check</Button>
  {/snippet}
</Dialog>
