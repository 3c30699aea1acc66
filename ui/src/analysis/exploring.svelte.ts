import type { ExplorerScope } from '../ipc/generated/ExplorerScope';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { noFilter } from '../rivals/defaults';

/** Whose games the explorer shows, which outlasts a visit to one of them. */
export class Exploring {
  scope = $state.raw<ExplorerScope>({ kind: 'library' });
  side = $state<PlayerSide | null>(null);
  filter = $state.raw(noFilter());

  get isFiltered() {
    const { speeds, since, until } = this.filter;
    return speeds.length > 0 || since !== null || until !== null;
  }
}
