import { nameOn } from '../accounts/sites';
import { counted } from '../design/wording';
import type { GameFilter } from '../ipc/generated/GameFilter';
import type { ModelSummary } from '../ipc/generated/ModelSummary';
import type { RivalSource } from '../ipc/generated/RivalSource';
import { describeAlias, describeRating, SPEEDS } from '../people/wording';

export function describeSource(source: RivalSource): string {
  if (source.kind === 'modelFile') return 'The games that came in its model file';
  if (source.kind === 'rating') return `The rating that you gave: ${describeRating(source.rating)}`;
  if (source.kind === 'pgn') return describeAlias(source.player);
  if (source.kind === 'libraryWinner') return `${describeAlias(source.player)}, a frequent winner`;
  return nameOn(source.handle) + (source.kind === 'winner' ? ', a frequent winner' : '');
}

export function describeModel({ rating, ratingEstimated, games }: ModelSummary): string {
  if (games === 0) return `A typical player of ${describeRating(rating)} · no games yet`;
  const doubt = ratingEstimated ? ' (an estimate)' : '';
  return `About ${describeRating(rating)}${doubt} · learned from ${counted(games, 'game')}`;
}

export function describeFilter({ speeds, since, until }: GameFilter): string {
  const times = speeds.map((speed) => SPEEDS[speed]).join(', ') || 'All time controls';
  return [times, since && `from ${since}`, until && `until ${until}`].filter(Boolean).join(', ');
}
