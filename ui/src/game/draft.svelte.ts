import type { MoveLine } from '../ipc/generated/MoveLine';
import { perAccount } from '../state/perAccount.svelte';

export const USUAL_START: MoveLine = { fen: null, moves: [] };

/** The starting position that a form holds, and what to call it. */
export class StartDraft {
  line = $state.raw(USUAL_START);
  title = $state('');

  choose(line: MoveLine, title = '') {
    [this.line, this.title] = [line, title];
  }
}

/** What the new-game form holds that is not a preference. */
class NewGameDraft extends StartDraft {
  /** The key of the opponent, if it is not the one last played. */
  opponent = $state<string>();
}

export const newGameDraft = perAccount(() => new NewGameDraft());
