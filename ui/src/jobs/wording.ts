import { nameOn } from '../accounts/sites';
import { counted } from '../design/wording';
import type { JobStatus } from '../ipc/generated/JobStatus';
import type { Stage } from '../ipc/generated/Stage';

const STAGES: Record<Stage, string> = {
  studying: 'studying the games',
  tuning: 'learning their habits',
  measuring: 'measuring its likeness',
  finishing: 'finishing',
};

/** Rounded up in steps, as the estimate is no finer. */
export function timeLeft(seconds: number): string {
  if (seconds > 55) return `about ${Math.ceil(seconds / 60)} min left`;
  return `about ${Math.max(1, Math.ceil(seconds / 5)) * 5} s left`;
}

/** Shorter than this, and the estimate would jump about. */
const SETTLING_MS = 1000;

/** Gives what judges the seconds left by the pace since a step's first reading, which may be partway through. */
export function stopwatch() {
  let first: { step: string; fraction: number; now: number } | undefined;
  return (step: string, fraction: number, now: number) => {
    if (first?.step !== step || fraction < first.fraction) first = { step, fraction, now };
    const [elapsed, done] = [now - first.now, fraction - first.fraction];
    return elapsed >= SETTLING_MS && done > 0.01 ? (elapsed * (1 - fraction)) / done / 1000 : null;
  };
}

/** What a job is doing, and how far along that is, where it is known. */
export function describeJob(status: JobStatus): [text: string, fraction?: number] {
  const outOf = (done: number, all: number) =>
    `${done.toLocaleString('en')} of ${counted(all, 'game')}`;
  const share = 'fraction' in status ? status.fraction : 0;
  switch (status.state) {
    case 'waiting':
      return ['Waiting its turn'];
    case 'working':
      return [outOf(status.done, status.games), status.done / status.games];
    case 'downloading': {
      const { handle, games, expected } = status;
      const amount = expected ? outOf(games, expected) : counted(games, 'game');
      return [`Downloading ${nameOn(handle)}: ${amount}`, expected ? games / expected : 0];
    }
    case 'pausing':
      return [`${status.reason} Going on by itself within ${status.seconds} s.`];
    case 'fetchingPrior':
      return ['Downloading Maia', 0];
    case 'fetchingFile':
      return [`Downloading: ${Math.round(share * 100)}%`, share];
    case 'importing':
      return [`${status.file}: ${counted(status.games, 'game')} read`, share];
    case 'step':
      return [status.text, share];
    case 'training':
      return [`Improving: ${STAGES[status.stage]} · ${Math.floor(share * 100)}%`, share];
    case 'failed':
      return [status.error.message];
    default:
      return ['Getting ready', 0];
  }
}
