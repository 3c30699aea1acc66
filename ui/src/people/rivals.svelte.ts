import type { JobProgress } from '../ipc/generated/JobProgress';
import type { OpponentRecord } from '../ipc/generated/OpponentRecord';
import type { RivalId } from '../ipc/generated/RivalId';
import type { RivalList } from '../ipc/generated/RivalList';
import { rivals } from '../ipc/generated/commands';
import { perAccount } from '../state/perAccount.svelte';
import { messageOf } from '../widgets/toasts.svelte';

/** The signed-in account's rivals, kept up to date by `AccountEvents`. */
export const knownRivals = perAccount(() => ({ list: null as RivalList | null, problem: '' }));

let latest = 0;

export async function reloadRivals() {
  const known = knownRivals();
  const request = ++latest;
  const outcome = await rivals().then(
    (list) => ({ list, problem: '' }),
    (error) => ({ problem: messageOf(error) }),
  );
  if (request === latest) Object.assign(known, outcome);
}

export function findRival(id: RivalId) {
  return knownRivals().list?.rivals.find((rival) => rival.id === id);
}

export const jobsOfKind = (...kinds: string[]) =>
  knownRivals().list?.jobs.filter(({ kind }) => kinds.includes(kind)) ?? [];

export function showProgress({ id, status }: JobProgress) {
  const job = knownRivals().list?.jobs.find((job) => job.id === id);
  if (job) job.status = status;
}

export function recordAgainst(records: OpponentRecord[], id: RivalId) {
  return records.find(({ opponent }) => opponent.kind === 'rival' && opponent.id === id);
}
