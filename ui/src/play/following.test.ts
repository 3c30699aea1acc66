import { expect, test } from 'vitest';
import { describeFollowing } from './following';

const unknown = { kind: 'game', against: null, date: null, result: null };

test('a followed game is named by whatever is known of it', () => {
  const known = { kind: 'game', against: 'Ek, Bo', date: '2024-03-01', result: '1/2-1/2' };
  expect([1, 7].map((games) => describeFollowing({ ...known, games }))).toEqual([
    'Following their game against Ek, Bo, 2024-03-01, ½-½',
    'Following 7 games of theirs, the last against Ek, Bo, 2024-03-01, ½-½',
  ]);
  expect([1, 2].map((games) => describeFollowing({ ...unknown, games }))).toEqual([
    'Following one of their games',
    'Following 2 games of theirs',
  ]);
});

test('theory is told from a guess', () => {
  expect(describeFollowing({ kind: 'theory', games: 1204 })).toBe(
    'Known theory: played in 1,204 tournament games',
  );
  expect(describeFollowing({ kind: 'guessing' })).toMatch(/^Guessing/);
});
