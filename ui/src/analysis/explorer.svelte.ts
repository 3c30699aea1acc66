import { opposite } from '../board/squares';
import type { ExplorerFilter } from '../ipc/generated/ExplorerFilter';
import type { ExplorerScope } from '../ipc/generated/ExplorerScope';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { isFiltering, noFilter } from '../library/filter';

/** Whose games the explorer shows. */
export class ExplorerState {
  scope = $state.raw<ExplorerScope>({ kind: 'book' });
  /** The owner's colour, if only games with it are wanted. A rival has the other. */
  #own = $state<PlayerSide | null>(null);
  filter = $state.raw<ExplorerFilter>({ games: noFilter(), minRating: null, maxRating: null });

  sideIn({ kind }: ExplorerScope) {
    return this.#own && kind === 'rival' ? opposite(this.#own) : this.#own;
  }

  /** That of the player whose games are shown. */
  get side() {
    return this.sideIn(this.scope);
  }

  set side(side) {
    this.#own = side && this.scope.kind === 'rival' ? opposite(side) : side;
  }

  get isFiltered() {
    const { games, minRating, maxRating } = this.filter;
    return isFiltering(games) || minRating !== null || maxRating !== null;
  }
}
