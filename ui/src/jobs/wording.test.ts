import { expect, test } from 'vitest';
import { describeJob, stopwatch, timeLeft } from './wording';

test('time left is rounded up, and never to nothing', () => {
  expect([0, 6, 55, 56, 61].map(timeLeft)).toEqual(
    ['5 s', '10 s', '55 s', '1 min', '2 min'].map((time) => `about ${time} left`),
  );
});

test('a download with no known total shows no made-up progress', () => {
  const handle = { site: 'lichess', username: 'mira' };
  const status = { state: 'downloading', handle, games: 0, expected: 0 };
  expect(describeJob(status)).toEqual(['Downloading mira on Lichess: 0 games', 0]);
});

test('a resumed job is timed from where it resumed, and each step by itself', () => {
  const judge = stopwatch();
  expect(judge('downloading', 0.5, 0)).toBe(null);
  expect(judge('downloading', 0.5, 5000)).toBe(null);
  expect(judge('downloading', 0.625, 10_000)).toBe(30);
  expect(judge('training', 0.75, 20_000)).toBe(null);
});
