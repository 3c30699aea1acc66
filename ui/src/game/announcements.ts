import { pieceOf, sideName } from '../board/squares';
import type { BlindfoldQuiz } from '../ipc/generated/BlindfoldQuiz';
import type { GameView } from '../ipc/generated/GameView';
import type { Heard } from '../ipc/generated/Heard';
import type { MoveView } from '../ipc/generated/MoveView';

export const movesOf = ({ board }: GameView): MoveView[] =>
  board.kind === 'blind' ? board.moves : board.replay.moves;

export const moveInWords = ({ side, spoken }: MoveView) => `${sideName(side)}, ${spoken}.`;

/** "12. Nf3" or "12… Nf6". */
export const numbered = ({ number, side, san }: Pick<MoveView, 'number' | 'side' | 'san'>) =>
  `${number}${side === 'white' ? '.' : '…'} ${san}`;

/** Moves as one would read a scoresheet aloud. */
export const movesInWords = (moves: MoveView[]) =>
  moves
    .map(({ number, side, spoken }, index) =>
      side === 'white'
        ? `Move ${number}: ${spoken}.`
        : `${index ? '' : `Move ${number}, Black: `}${spoken}.`,
    )
    .join(' ');

export function quizTitle(quiz: BlindfoldQuiz): string {
  if (quiz.kind === 'rebuild') return 'Rebuild the position';
  const { color, role } = pieceOf(quiz.piece);
  if (role === 'pawn') return `Place ${sideName(color)}'s pawns that have moved`;
  // Plural whatever their number, as that is part of the question.
  return `Place ${sideName(color)}'s ${role}${role === 'king' || role === 'queen' ? '' : 's'}`;
}

/** What the player has been asked, if anything. */
export function openQuestion({ question, board, drawOffered, opponentName }: GameView): string {
  switch (question?.kind) {
    case 'resign':
      return 'Do you resign?';
    case 'doubt':
      return question.answer ? `Is your answer ${question.answer}?` : didYouSay(question.words);
    case 'whichMove':
      return `Did you mean ${question.choices.map(({ spoken }) => spoken).join(', or ')}?`;
  }
  if (board.kind !== 'blind' || !board.quiz)
    return drawOffered ? `${opponentName} offers a draw.` : '';
  const how = board.quiz.kind === 'rebuild' ? ': name pieces and their squares, then say done' : '';
  return `${quizTitle(board.quiz)}${how}, or skip.`;
}

export const didYouSay = ({ text }: Heard) => `Did you say “${text}”?`;

/** The last move, and what the game waits for. */
export function standing(view: GameView): string {
  const last = movesOf(view).at(-1);
  const turn = view.toMove === view.side ? 'Your move.' : `${view.opponentName} is thinking.`;
  const placed = view.board.kind === 'blind' && view.board.placed?.[1].trim();
  const waiting = `${placed ? `So far: ${placed} ` : ''}${openQuestion(view) || turn}`;
  return `${last ? `Last move: ${moveInWords(last)} ` : ''}${waiting}`;
}

export function verdict({ result, side }: GameView): string {
  if (!result?.winner) return 'Draw';
  return result.winner === side ? 'You won' : 'You lost';
}

export type Sound = 'move' | 'capture' | 'check' | 'end' | 'lowTime' | 'refusal';

export const soundOf = ({ check, capture }: MoveView): Sound =>
  check ? 'check' : capture ? 'capture' : 'move';

/** What there is to tell when one view of a game follows another. */
export function newsBetween(
  before: GameView,
  after: GameView,
): { words: string; sound: Sound } | undefined {
  if (before.gameNumber !== after.gameNumber) return undefined;
  if (movesOf(after).length < movesOf(before).length)
    return { words: `Your move is taken back. ${standing(after)}`, sound: 'move' };
  const moves = movesOf(after).slice(movesOf(before).length);
  const words = moves.map(moveInWords);
  if (after.result && !before.result) {
    return {
      words: [...words, `${after.result.reason}. ${verdict(after)}.`].join(' '),
      sound: 'end',
    };
  }
  const last = moves.at(-1);
  if (last)
    return { words: [...words, openQuestion(after)].join(' ').trim(), sound: soundOf(last) };
  // An opponent that cannot move must not leave a blindfold player waiting.
  const problem = after.problem !== before.problem && after.problem;
  return problem ? { words: problem, sound: 'refusal' } : undefined;
}
