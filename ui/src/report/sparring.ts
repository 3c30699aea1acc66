import type { OpponentId } from '../ipc/generated/OpponentId';

/** The typical player nearest a rating, for playing on where there is no rival. */
export function typicalOpponent(rating: number): OpponentId {
  return { kind: 'generic', rating: Math.min(2600, Math.max(600, 50 * Math.round(rating / 50))) };
}
