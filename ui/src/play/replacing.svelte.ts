import { currentGame } from '../ipc/generated/commands';

/** Set while the player is asked whether to leave their game against `opponent` for another. */
export const replacing = $state<{
  question?: { opponent: string; answer: (leave: boolean) => void };
}>({});

/** True at once unless a game in which the player has moved is in progress. */
export async function mayReplaceGame(): Promise<boolean> {
  const current = await currentGame();
  if (!current?.canTakeBack) return true;
  const leave = await new Promise<boolean>((answer) => {
    replacing.question = { opponent: current.opponentName, answer };
  });
  replacing.question = undefined;
  return leave;
}
