import type { MergeOutcome } from '../ipc/generated/MergeOutcome';
import { perAccount } from '../state/perAccount.svelte';
import { messageOf } from '../widgets/toasts.svelte';

/** What came of the last file, until it is dismissed, and how many merges have changed anything. */
export const merging = perAccount(() => ({
  outcome: null as MergeOutcome | { kind: 'refused'; message: string } | null,
  revision: 0,
}));

/** Shows what comes of opening a file. False if there was none. */
export async function showMerge(opening: Promise<MergeOutcome | null>): Promise<boolean> {
  const state = merging();
  const outcome = await opening.catch((error) => ({
    kind: 'refused' as const,
    message: messageOf(error),
  }));
  if (!outcome) return false;
  state.outcome = outcome;
  if (outcome.kind === 'merged' && outcome.changes.length > 0) state.revision++;
  return true;
}
