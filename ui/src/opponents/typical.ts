import type { RatingPool } from '../ipc/generated/RatingPool';
import { knownRivals } from '../people/rivals.svelte';
import { describePool, LICHESS_BLITZ } from '../people/wording';
import { settings } from '../settings/settings.svelte';
import { typicalRatings, type TypicalId } from './ids';

/** The typical player nearest a rating, which is in Lichess blitz unless it has a `pool`. */
export function typicalOpponent(value: number, pool: RatingPool = LICHESS_BLITZ): TypicalId {
  const { min, max } = typicalRatings(pool);
  const rating = Math.min(max, Math.max(min, 50 * Math.round(value / 50)));
  return describePool(pool) === describePool(LICHESS_BLITZ)
    ? { kind: 'generic', rating }
    : { kind: 'generic', rating, pool: { ...pool } };
}

/** The typical player that was last chosen, or else of the owner's rating, on the scale of that. */
export function usualTypical() {
  const own = knownRivals().list?.me.rating;
  return typicalOpponent(settings.opponentRating || (own?.value ?? 1500), own?.pool);
}
