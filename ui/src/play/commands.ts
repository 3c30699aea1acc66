import type { GameView } from '../ipc/generated/GameView';
import type { SpokenCommand } from '../ipc/generated/SpokenCommand';
import * as core from '../ipc/generated/commands';
import { movesInWords, movesOf, standing } from './news';
import type { GameSession } from './session.svelte';
import { clockInWords } from './time';

function clocksInWords({ clocks, side, opponentName }: GameView): string {
  if (!clocks) return 'This game has no clock.';
  const times = [clocks.whiteMs, clocks.blackMs].map(clockInWords);
  const [mine, theirs] = side === 'white' ? times : times.reverse();
  return `You have ${mine}. ${opponentName} has ${theirs}.`;
}

/** Carries out a command that needs no confirming. Gives the answer, unless the game's own news tells it. */
export async function obey(
  command: SpokenCommand,
  session: GameSession,
  view: GameView,
): Promise<string | undefined> {
  switch (command) {
    case 'repeat':
      return standing(view);
    case 'readMoves':
      return movesInWords(movesOf(view)) || 'No move has been made.';
    case 'clock':
      return clocksInWords(view);
    case 'takeBack':
      if (!view.canTakeBack) return 'You have no move to take back.';
      return void (await session.act(core.takeBack()));
    case 'offerDraw':
      return (await session.act(core.offerDraw())) === false
        ? `${view.opponentName} declines the draw.`
        : undefined;
    case 'yes':
    case 'no':
      if (!view.drawOffered) return standing(view);
      await session.act(core.answerDraw(command === 'yes'));
      return command === 'no' ? 'You decline the draw.' : undefined;
    default:
      return standing(view);
  }
}
