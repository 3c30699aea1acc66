import { SITES } from '../accounts/sites';
import type { Alias } from '../ipc/generated/Alias';
import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
import type { Rating } from '../ipc/generated/Rating';
import type { RatingPool } from '../ipc/generated/RatingPool';
import type { Speed } from '../ipc/generated/Speed';

export const SPEEDS: Record<Speed, string> = {
  ultraBullet: 'UltraBullet',
  bullet: 'Bullet',
  blitz: 'Blitz',
  rapid: 'Rapid',
  classical: 'Classical',
  correspondence: 'Daily',
};

const SCALES = { lichess: 'Lichess', chessCom: 'Chess.com', fide: 'FIDE' };

/** The pool of the typical players, and of every rating that has no other. */
export const LICHESS_BLITZ: RatingPool = { scale: 'lichess', speed: 'blitz' };

export function describePool({ scale, speed }: RatingPool): string {
  return speed ? `${SCALES[scale]} ${SPEEDS[speed].toLowerCase()}` : SCALES[scale];
}

export const describeRating = ({ value, pool }: Rating) => `${value} ${describePool(pool)}`;

/** With what tells them from a namesake. */
export function describeAlias({ name, fideId, site }: Alias): string {
  if (fideId !== null) return `${name} (FIDE id ${fideId})`;
  return site ? `${name} on ${SITES[site]}` : name;
}

export function describePlayer({ alias, federation, rating, born }: FoundPlayer): string {
  const facts = [
    federation,
    rating ? describeRating(rating) : alias.site && SITES[alias.site],
    born && `born\u00a0${born}`,
    alias.fideId && `id\u00a0${alias.fideId}`,
  ];
  return facts.filter(Boolean).join(' · ');
}
