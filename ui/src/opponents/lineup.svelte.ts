import { onAccountChanged, opponentCatalogue, opponents } from '../ipc/generated/commands';
import { LiveQuery } from '../widgets/liveQuery.svelte';
import type { Lineup } from './ids';

/** Everyone who can be played, kept up to date while the component that made this lasts. */
export class LineupQuery extends LiveQuery<Lineup> {
  constructor() {
    let changes = $state(0);
    super(async () => {
      void changes;
      const [catalogue, rivals] = await Promise.all([opponentCatalogue(), opponents()]);
      return { ...catalogue, rivals };
    });
    $effect(() => onAccountChanged(() => changes++));
  }
}
