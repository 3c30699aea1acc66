import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { StartDraft } from '../play/draft.svelte';

export class WatchStart extends StartDraft {}

/** How the watched game was left. */
export class WatchPlace {
  paused = $state(false);
  near = $state<PlayerSide>('white');
  /** The ply that was stepped back to. */
  shown = Infinity;

  reset() {
    Object.assign(this, { paused: false, near: 'white', shown: Infinity });
  }
}
