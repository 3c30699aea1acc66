import type { GameView } from '../ipc/generated/GameView';
import * as core from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';
import { announce } from '../voice/voice.svelte';
import { messageOf, toastError } from '../widgets/toasts.svelte';

/** The current game, kept up to date and running for as long as the component that made this is in view. */
export class GameSession {
  /** Undefined until the core has answered. */
  view = $state.raw<GameView | null>();
  error = $state<string>();

  constructor() {
    $effect(() => core.onGameChanged((view) => this.#take(view)));
    $effect(() => {
      const attend = () => void this.#attend(!document.hidden);
      attend();
      document.addEventListener('visibilitychange', attend);
      return () => {
        document.removeEventListener('visibilitychange', attend);
        // Refused only after a sign-out, which stops the game too.
        core.leaveGame().catch(() => {});
      };
    });
  }

  get isBlind() {
    return this.view?.board.kind === 'blind';
  }

  /** Waits until the effect of an intent is in `view`. A failure is told, and gives undefined. */
  async act<T>(intent: Promise<T>): Promise<T | undefined> {
    try {
      const outcome = await intent;
      this.#take(await core.currentGame());
      return outcome;
    } catch (error) {
      toastError(error);
      announce(messageOf(error), this.isBlind);
    }
  }

  async #attend(present: boolean) {
    try {
      await (present ? core.attendGame(settings.instantReplies) : core.leaveGame());
      this.#take(await core.currentGame());
    } catch (error) {
      this.error = messageOf(error);
      this.view ??= null;
    }
  }

  #take(view: GameView | null) {
    if (!this.view || (view && view.revision > this.view.revision)) this.view = view;
  }
}
