import type { GameId } from '../ipc/generated/GameId';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import * as core from '../ipc/generated/commands';
import { navigate } from '../platform/navigation.svelte';
import { settings } from '../settings/settings.svelte';
import { perAccount } from '../state/perAccount.svelte';
import { toastError } from '../widgets/toasts.svelte';
import { chosenBlindfold } from './blindfold';
import { mayReplaceGame } from './replacing.svelte';
import { parseTimeControl } from './time';

interface Start {
  opponent: OpponentId;
  /** The player's side; drawn by lot if left out. */
  side?: PlayerSide;
  fen?: string | null;
  /** In UCI, from `fen` or the usual start. */
  moves?: string[];
  blindfold?: boolean;
  /** Whether the screen already warns of a game in progress. Otherwise the player is asked. */
  warned?: boolean;
}

const gameStart = perAccount(() => ({ busy: false }));

/** Puts a game on the board and goes to it, one at a time. Shows any error. */
async function openGame(open: () => Promise<unknown>, warned = false): Promise<boolean> {
  const start = gameStart();
  if (start.busy) return false;
  start.busy = true;
  try {
    if (!warned && !(await mayReplaceGame())) return false;
    await open();
    navigate('play');
    return true;
  } catch (error) {
    toastError(error);
    return false;
  } finally {
    start.busy = false;
  }
}

/** Starts a game with the player's usual clock. False if none was started. */
export function startGame({
  opponent,
  side,
  fen = null,
  moves = [],
  blindfold = false,
  warned,
}: Start) {
  const request = {
    opponent,
    side: side ?? null,
    start: { fen, moves },
    clock: parseTimeControl(settings.timeControl),
    blindfold: blindfold ? chosenBlindfold() : null,
  };
  return openGame(() => core.startGame(request), warned);
}

/** Takes up a game that was left unfinished. */
export const continueGame = (id: GameId) => openGame(() => core.continueGame(id));
