import type { WatchView } from '../ipc/generated/WatchView';
import * as watch from '../ipc/watch';
import { settings } from '../settings/settings.svelte';
import { toastError } from '../widgets/toasts.svelte';

/** The watched game, kept up to date. It runs only while the component that made this is in view. */
export class WatchSession {
  /** Undefined until the core has answered. */
  view = $state.raw<WatchView | null>();
  #wantsPlay = $state(true);
  #hidden = $state(document.hidden);

  constructor() {
    $effect(() => watch.onWatchChanged((view) => this.#take(view)));
    $effect(() => void this.#pace());
    $effect(() => {
      const look = () => (this.#hidden = document.hidden);
      document.addEventListener('visibilitychange', look);
      return () => {
        document.removeEventListener('visibilitychange', look);
        // Refused only after a sign-out, which stops the game too.
        watch.paceWatching(null).catch(() => {});
      };
    });
  }

  play() {
    // The core pauses by itself after a failure, and then has to be told again.
    if (this.#wantsPlay) void this.#pace();
    this.#wantsPlay = true;
  }

  pause() {
    this.#wantsPlay = false;
  }

  step() {
    this.pause();
    return this.#act(watch.stepWatching());
  }

  #pace() {
    const runs = this.#wantsPlay && !this.#hidden;
    return this.#act(watch.paceWatching(runs ? settings.watchPace : null));
  }

  async #act(intent: Promise<unknown>) {
    try {
      await intent;
      this.#take(await watch.watchedGame());
    } catch (error) {
      toastError(error);
      this.view ??= null;
    }
  }

  #take(view: WatchView | null) {
    if (!this.view || (view && view.revision > this.view.revision)) this.view = view;
  }
}
