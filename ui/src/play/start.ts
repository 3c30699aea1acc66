import { chosenBlindfold } from '../blindfold/setting';
import type { GameId } from '../ipc/generated/GameId';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { navigate } from '../shell/navigation.svelte';
import { toastError } from '../widgets/toasts.svelte';
import { mayReplaceGame } from './replacing.svelte';
import { parseTimeControl } from './time';

interface Start {
  opponent: OpponentId;
  /** The player's side; drawn by lot if left out. */
  side?: PlayerSide;
  fen?: string | null;
  /** In UCI, from `fen` or the usual start. */
  moves?: string[];
  /** If left out, as the player usually plays. */
  blindfold?: boolean;
  /** Whether the screen already warns of a game in progress. Otherwise the player is asked. */
  warned?: boolean;
}

let isSeating = false;

/** Puts a game on the board and goes to it, one at a time. Shows any error. */
async function takeSeat(seat: () => Promise<unknown>, warned = false): Promise<boolean> {
  if (isSeating) return false;
  isSeating = true;
  try {
    if (!warned && !(await mayReplaceGame())) return false;
    await seat();
    navigate('play');
    return true;
  } catch (error) {
    toastError(error);
    return false;
  } finally {
    isSeating = false;
  }
}

/** Starts a game with the player's usual clock and blindfold. False if none was started. */
export function startGame({
  opponent,
  side,
  fen = null,
  moves = [],
  blindfold = settings.blindfold,
  warned,
}: Start) {
  const request = {
    opponent,
    side: side ?? null,
    start: { fen, moves },
    clock: parseTimeControl(settings.timeControl),
    blindfold: blindfold ? chosenBlindfold() : null,
  };
  return takeSeat(() => core.startGame(request), warned);
}

/** Takes up a game that was left unfinished. */
export const continueGame = (id: GameId) => takeSeat(() => core.continueGame(id));
