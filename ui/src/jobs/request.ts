import { getAbortSignal } from 'svelte';
import type { JobId } from '../ipc/generated/JobId';
import { cancelJob } from '../ipc/generated/commands';

/** Random, as the core outlives a reloaded page and its counters. */
export const newJob = (): JobId => -Math.ceil((1 - Math.random()) * 2 ** 31);

/** Asks the core something, and cancels that at `signal`: by default, when the calling effect ends. */
export function request<T>(ask: (job: JobId) => Promise<T>, signal = getAbortSignal()) {
  const job = newJob();
  // It fails only after sign-out, which stops every job anyway.
  const cancel = () => cancelJob(job).catch(() => undefined);
  signal.addEventListener('abort', cancel);
  return ask(job).finally(() => signal.removeEventListener('abort', cancel));
}
