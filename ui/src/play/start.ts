import { chosenBlindfold } from '../blindfold/setting';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import * as play from '../ipc/play';
import { settings } from '../settings/settings.svelte';
import { navigate } from '../shell/navigation.svelte';
import { toastError } from '../widgets/toasts.svelte';
import { parseTimeControl } from './time';

interface Start {
  opponent: OpponentId;
  /** The player's side; drawn by lot if left out. */
  side?: PlayerSide;
  fen?: string | null;
  /** In UCI, from `fen` or the usual start. */
  moves?: string[];
}

/** Starts a game with the player's usual clock and blindfold, and goes to it. Shows any error. */
export async function startGame({ opponent, side, fen = null, moves = [] }: Start) {
  const starting = play.startGame({
    opponent,
    side: side ?? null,
    start: { fen, moves },
    clock: parseTimeControl(settings.timeControl),
    blindfold: settings.blindfold ? chosenBlindfold() : null,
  });
  await starting.then(() => navigate('play'), toastError);
}
