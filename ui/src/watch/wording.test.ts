import { expect, test } from 'vitest';
import { tally } from './wording';

test.each([
  [0, 0, 0, '0–0'],
  [2, 1, 0, '2½–½'],
  [0, 2, 10, '1–11'],
])('%i won, %i drawn and %i lost is %s', (wins, draws, losses, written) => {
  expect(tally({ wins, draws, losses })).toBe(written);
});
