import { counted } from '../design/wording';
import type { Following } from '../ipc/generated/Following';

/** Where a copy's last move came from. */
export function describeFollowing(following: Following): string {
  if (following.kind === 'guessing') return 'Guessing: not in their games, nor known theory';
  if (following.kind === 'theory')
    return `Known theory: played in ${counted(following.games, 'tournament game')}`;
  const { games, against, date, result } = following;
  const which = [against && `against ${against}`, date, result?.replaceAll('1/2', '½')];
  const told = which.filter(Boolean).join(', ');
  if (games === 1) return told ? `Following their game ${told}` : 'Following one of their games';
  return `Following ${counted(games, 'game')} of theirs${told && `, the last ${told}`}`;
}
