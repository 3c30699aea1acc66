import type { WatchView } from '../ipc/generated/WatchView';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { toastError } from '../widgets/toasts.svelte';
import { playback } from './playback.svelte';

/** The watched game, kept up to date. It runs only while the component that made this is in view. */
export class WatchSession {
  /** Undefined until the core has answered. */
  view = $state.raw<WatchView | null>();
  readonly playback = playback();
  #hidden = $state(document.hidden);

  constructor() {
    $effect(() => core.onWatchChanged((view) => this.#take(view)));
    $effect(() => void this.#pace());
    $effect(() => {
      const look = () => (this.#hidden = document.hidden);
      document.addEventListener('visibilitychange', look);
      return () => {
        document.removeEventListener('visibilitychange', look);
        // Refused only after a sign-out, which stops the game too.
        core.paceWatching(null).catch(() => {});
      };
    });
  }

  play() {
    // The core pauses by itself after a failure, and then has to be told again.
    if (!this.playback.paused) void this.#pace();
    this.playback.paused = false;
  }

  pause() {
    this.playback.paused = true;
  }

  step() {
    this.pause();
    return this.#act(core.stepWatching());
  }

  #pace() {
    const runs = !this.playback.paused && !this.#hidden;
    return this.#act(core.paceWatching(runs ? settings.watchPace : null));
  }

  async #act(intent: Promise<unknown>) {
    try {
      await intent;
      this.#take(await core.watchedGame());
    } catch (error) {
      toastError(error);
      this.view ??= null;
    }
  }

  #take(view: WatchView | null) {
    if (!this.view || (view && view.revision > this.view.revision)) this.view = view;
  }
}
