import type { OpponentId } from '../ipc/generated/OpponentId';
import { describePool, describeRating, LICHESS_BLITZ } from '../people/wording';
import { findRival } from '../people/rivals.svelte';

/** What follows an opponent's name at the board. `common` is its rating in Lichess blitz. */
export function detailOf(id: OpponentId, common: number): string | undefined {
  if (id.kind === 'generic') return id.pool ? undefined : describePool(LICHESS_BLITZ);
  if (id.kind !== 'rival') return id.kind === 'legend' ? 'imitation' : undefined;
  const rating = findRival(id.id)?.model?.rating ?? { value: common, pool: LICHESS_BLITZ };
  return `model · ${describeRating(rating)}`;
}
