import type { OpponentId } from '../ipc/generated/OpponentId';
import { TYPICAL_RATINGS } from './ids';

/** The typical player nearest a rating, for playing on where there is no rival. */
export function typicalOpponent(rating: number): OpponentId {
  const { min, max } = TYPICAL_RATINGS;
  return { kind: 'generic', rating: Math.min(max, Math.max(min, 50 * Math.round(rating / 50))) };
}
