import { nameOn } from '../accounts/sites';
import { counted } from '../design/wording';
import type { JobStatus } from '../ipc/generated/JobStatus';
import type { Stage } from '../ipc/generated/Stage';

const STAGES: Record<Stage, string> = {
  studying: 'studying the games',
  tuning: 'learning their habits',
  finishing: 'finishing',
};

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
