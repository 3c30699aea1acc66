import { expect, test } from 'vitest';
import { describe, keyOf, remembered } from './ids';

const lineup = {
  rivals: [{ id: { id: 4, kind: 'rival' }, name: 'Mira', games: 80 }],
  legends: [{ id: { kind: 'legend', legend: 'tal' }, name: 'Mikhail Tal' }],
  personalities: [],
  engineRatings: [700, 1000],
  hasStockfish: false,
  chosenEngine: { name: 'Lc0' },
};
const engine = { kind: 'engine', program: 'chosen', level: 2, human: true, style: 'defensive' };

test.each([
  [{ kind: 'generic', rating: 900 }, 'Typical 900'],
  [{ kind: 'generic', rating: 2700, pool: { scale: 'fide', speed: null } }, 'Typical 2700 FIDE'],
  [{ kind: 'rival', id: 4 }, 'Mira'],
  [{ kind: 'legend', legend: 'tal' }, 'Mikhail Tal'],
  [engine, 'Lc0, level 2'],
])('%j is remembered and named', (id, name) => {
  expect(remembered(keyOf(id), lineup)).toEqual(id);
  expect(describe(id, lineup).name).toBe(name);
});

test.each([
  '',
  'null',
  '7',
  '{"kind":"oracle"}',
  '{"kind":"generic","rating":9000}',
  '{"kind":"rival","id":5}',
  keyOf({ ...engine, program: 'stockfish' }),
  keyOf({ ...engine, level: 3 }),
])('%j names nobody who can be played', (key) => {
  expect(remembered(key, lineup)).toBeUndefined();
});
