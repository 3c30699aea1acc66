import { currentGame } from '../ipc/generated/commands';
import { perAccount } from '../state/perAccount.svelte';
import { Question } from '../state/question.svelte';

/** Whether to leave a game for another. Its subject is the opponent's name. */
export const leaveQuestion = perAccount(() => new Question<string>());

/** True at once unless a game in which the player has moved is in progress. */
export async function mayReplaceGame(): Promise<boolean> {
  const current = await currentGame();
  return !current?.canTakeBack || leaveQuestion().ask(current.opponentName);
}
