import { counted } from '../design/wording';
import type { GameFilter } from '../ipc/generated/GameFilter';
import type { ModelSummary } from '../ipc/generated/ModelSummary';
import type { JobStatus } from '../ipc/generated/JobStatus';
import type { RivalSource } from '../ipc/generated/RivalSource';
import type { Stage } from '../ipc/generated/Stage';
import type { Handle } from '../ipc/generated/Handle';
import { describeAlias, describeRating, SITES, SPEEDS } from '../people/wording';

const STAGES: Record<Stage, string> = {
  studying: 'studying the games',
  tuning: 'learning their habits',
  finishing: 'finishing',
};

export const nameOn = ({ username, site }: Handle) => `${username} on ${SITES[site]}`;

export function describeSource(source: RivalSource): string {
  if (source.kind === 'modelFile') return 'The games that came in its model file';
  if (source.kind === 'pgn') return `${describeAlias(source.player)}, from PGN`;
  if (source.kind === 'libraryWinner') return `${describeAlias(source.player)}, a frequent winner`;
  return nameOn(source.handle) + (source.kind === 'winner' ? ', a frequent winner' : '');
}

/** Rounded up in steps, as the estimate is no finer. */
export function timeLeft(seconds: number): string {
  if (seconds > 55) return `about ${Math.ceil(seconds / 60)} min left`;
  return `about ${Math.max(1, Math.ceil(seconds / 5)) * 5} s left`;
}

/** What a job is doing, and how far along that is, where it is known. */
export function describeJob(status: JobStatus): { text: string; fraction?: number } {
  const timed = (text: string, seconds: number | null) =>
    seconds === null ? text : `${text} · ${timeLeft(seconds)}`;
  switch (status.state) {
    case 'waiting':
      return { text: 'Waiting its turn' };
    case 'preparing':
      return { text: 'Getting ready', fraction: 0 };
    case 'working': {
      const text = `${status.done.toLocaleString('en')} of ${counted(status.games, 'game')}`;
      return { text: timed(text, status.secondsLeft), fraction: status.done / status.games };
    }
    case 'downloading': {
      const { handle, games, expected, secondsLeft } = status;
      const amount = expected
        ? `${games.toLocaleString('en')} of ${counted(expected, 'game')}`
        : counted(games, 'game');
      const text = timed(`Downloading ${nameOn(handle)}: ${amount}`, secondsLeft);
      return { text, fraction: expected ? games / expected : 0 };
    }
    case 'pausing':
      return { text: `${status.reason} Going on by itself within ${status.seconds} s.` };
    case 'fetchingPrior':
      return { text: 'Downloading Maia', fraction: 0 };
    case 'training': {
      const text = `Training: ${STAGES[status.stage]} · ${Math.floor(status.fraction * 100)}%`;
      return { text: timed(text, status.secondsLeft), fraction: status.fraction };
    }
    case 'failed':
      return { text: status.error.message };
  }
}

export function describeModel({ rating, ratingEstimated, games }: ModelSummary): string {
  const doubt = ratingEstimated ? ' (an estimate)' : '';
  return `About ${describeRating(rating)}${doubt} · learned from ${counted(games, 'game')}`;
}

export function describeFilter({ speeds, since, until }: GameFilter): string {
  const times = speeds.map((speed) => SPEEDS[speed]).join(', ') || 'All time controls';
  return [times, since && `from ${since}`, until && `until ${until}`].filter(Boolean).join(', ');
}
