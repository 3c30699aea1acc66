import { sideName } from '../board/squares';
import type { GameView } from '../ipc/generated/GameView';
import type { MoveView } from '../ipc/generated/MoveView';

export const movesOf = ({ board }: GameView): MoveView[] =>
  board.kind === 'blind' ? board.moves : board.replay.moves;

export const moveInWords = ({ side, spoken }: MoveView) => `${sideName(side)}, ${spoken}.`;

/** "12. Nf3" or "12… Nf6". */
export const numbered = ({ number, side, san }: Pick<MoveView, 'number' | 'side' | 'san'>) =>
  `${number}${side === 'white' ? '.' : '…'} ${san}`;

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
  const moves = movesOf(after).slice(movesOf(before).length);
  const words = moves.map(moveInWords);
  if (after.result && !before.result) {
    return {
      words: [...words, `${after.result.reason}. ${verdict(after)}.`].join(' '),
      sound: 'end',
    };
  }
  if (after.drawOffered) words.push(`${after.opponentName} offers a draw.`);
  const last = moves.at(-1);
  return last && { words: words.join(' '), sound: soundOf(last) };
}
