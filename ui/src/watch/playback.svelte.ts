import { StartDraft } from '../game/draft.svelte';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { perAccount } from '../state/perAccount.svelte';

export const watchStart = perAccount(() => new StartDraft());

/** How the watched game was left. */
class Playback {
  paused = $state(false);
  near = $state<PlayerSide>('white');
  /** The ply that was stepped back to. */
  shown = Infinity;

  reset() {
    Object.assign(this, { paused: false, near: 'white', shown: Infinity });
  }
}

export const playback = perAccount(() => new Playback());
