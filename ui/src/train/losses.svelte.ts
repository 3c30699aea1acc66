import { asCoreError } from '../ipc/call';
import type { Losses } from '../ipc/generated/Losses';
import type { ReportScope } from '../ipc/generated/ReportScope';
import { ownLosses } from '../ipc/generated/commands';
import { jobsOfKind, knownRivals } from '../people/rivals.svelte';
import { LiveQuery } from '../widgets/liveQuery.svelte';

const GAMES_BETWEEN_UPDATES = 5;

/** Changes whenever more of the owner's games are known, or a few more are reviewed. */
export function reviewsSoFar(): string {
  const jobs = jobsOfKind('download', 'review-own').map(({ status }) =>
    status.state === 'working' ? Math.floor(status.done / GAMES_BETWEEN_UPDATES) : status.state,
  );
  return JSON.stringify([knownRivals().list?.me.aliases, jobs]);
}

export const allGames = (): ReportScope => ({
  filter: { speeds: [], since: null, until: null },
  event: null,
});

/** Null if the owner has no games. */
export class OwnLosses extends LiveQuery<Losses | null> {
  constructor(scope = allGames) {
    const progress = $derived(reviewsSoFar());
    super(() => {
      void progress;
      return ownLosses($state.snapshot(scope())).catch((thrown: unknown) => {
        if (asCoreError(thrown).kind === 'noGames') return null;
        throw thrown;
      });
    });
  }
}
