import type { ExplorerScope } from '../ipc/generated/ExplorerScope';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import { noFilter } from '../library/filter';
import { perAccount } from '../state/perAccount.svelte';

/** Whose games the explorer shows, which outlasts a visit to one of them. */
export class ExplorerState {
  scope = $state.raw<ExplorerScope>({ kind: 'book' });
  side = $state<PlayerSide | null>(null);
  filter = $state.raw(noFilter());

  get isFiltered() {
    const { speeds, since, until } = this.filter;
    return speeds.length > 0 || since !== null || until !== null;
  }
}

export const explorerState = perAccount(() => new ExplorerState());
