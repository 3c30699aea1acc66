import type { Legend } from '../ipc/generated/Legend';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { Address } from '../platform/address';

type Params = Address['params'];

/** The rival or the legend whom an address names. */
export function personIn({ rival, legend }: Params): OpponentId | undefined {
  if (rival) return { kind: 'rival', id: Number(rival) };
  return legend ? { kind: 'legend', legend: legend as Legend } : undefined;
}

export function personParams(person?: OpponentId | null): Params {
  if (person?.kind === 'rival') return { rival: String(person.id) };
  return person?.kind === 'legend' ? { legend: person.legend } : {};
}
