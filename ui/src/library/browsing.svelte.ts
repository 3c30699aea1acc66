import type { LibraryQuery } from '../ipc/generated/LibraryQuery';
import type { OpponentId } from '../ipc/generated/OpponentId';
import { perAccount } from '../state/perAccount.svelte';

export type GameQuery = LibraryQuery<OpponentId>;

export const EVERY_GAME: GameQuery = {
  text: '',
  origin: null,
  opponent: null,
  person: null,
  result: null,
  opening: null,
  colour: null,
  order: 'newest',
};

/** Kept here, so that coming back from a game finds the list as it was left. */
export const browsing = perAccount(() => ({ query: EVERY_GAME, page: 0, scrolled: 0 }));

/** Shows the first page of the games that match only `query`. */
export function browse(query: Partial<GameQuery>) {
  Object.assign(browsing(), { query: { ...EVERY_GAME, ...query }, page: 0, scrolled: 0 });
}
