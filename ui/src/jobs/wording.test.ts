import { expect, test } from 'vitest';
import { describeJob, timeLeft } from './wording';

test('time left is rounded up, and never to nothing', () => {
  expect([0, 6, 55, 56, 61].map(timeLeft)).toEqual(
    ['5 s', '10 s', '55 s', '1 min', '2 min'].map((time) => `about ${time} left`),
  );
});

test('a download with no known total shows no made-up progress', () => {
  const handle = { site: 'lichess', username: 'mira' };
  const status = { state: 'downloading', handle, games: 0, expected: 0, secondsLeft: null };
  expect(describeJob(status)).toEqual({
    text: 'Downloading mira on Lichess: 0 games',
    fraction: 0,
  });
});
