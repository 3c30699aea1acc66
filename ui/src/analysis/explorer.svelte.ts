import type { ExplorerFilter } from '../ipc/generated/ExplorerFilter';
import type { ExplorerScope } from '../ipc/generated/ExplorerScope';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { isFiltering, noFilter } from '../library/filter';

/** Whose games the explorer shows. */
export class ExplorerState {
  scope = $state.raw<ExplorerScope>({ kind: 'book' });
  side = $state<PlayerSide | null>(null);
  filter = $state.raw<ExplorerFilter>({ games: noFilter(), minRating: null, maxRating: null });

  get isFiltered() {
    const { games, minRating, maxRating } = this.filter;
    return isFiltering(games) || minRating !== null || maxRating !== null;
  }
}
