import { movesInWords, movesOf, standing } from '../game/announcements';
import { clockInWords } from '../game/time';
import type { GameView } from '../ipc/generated/GameView';
import type { SpokenCommand } from '../ipc/generated/SpokenCommand';

function clocksInWords({ clocks, side, opponentName }: GameView): string {
  if (!clocks) return 'This game has no clock.';
  const times = [clocks.whiteMs, clocks.blackMs].map(clockInWords);
  const [mine, theirs] = side === 'white' ? times : times.reverse();
  return `You have ${mine}. ${opponentName} has ${theirs}.`;
}

/** The answer to a command that only asks to be told something. */
export function answerTo(command: SpokenCommand, view: GameView): string {
  if (command === 'readMoves') return movesInWords(movesOf(view)) || 'No move has been made.';
  return command === 'clock' ? clocksInWords(view) : standing(view);
}
