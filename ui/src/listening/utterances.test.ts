import { expect, test } from 'vitest';
import { Utterances } from './utterances';

const RATE = 1000;
const block = (level) => Float32Array.from({ length: 20 }, (_, at) => (at % 2 ? level : -level));

/** The lengths in seconds of the utterances in stretches of `[seconds, level]`. */
function lengths(...stretches) {
  const utterances = new Utterances();
  const levels = stretches.flatMap(([seconds, level]) => Array(seconds * 50).fill(level));
  return levels.flatMap((level) => utterances.push(block(level), RATE)?.length / 50 || []);
}

test('a phrase ends at a pause, and a breath within it does not end it', () => {
  const [only, ...more] = lengths([2, 0.01], [0.5, 0.1], [0.3, 0.01], [0.5, 0.1], [2, 0.01]);
  expect(only).toBeCloseTo(0.4 + 1.3 + 0.5, 1);
  expect(more).toEqual([]);
});

test('silence, a steady noise and long talk give nothing', () => {
  expect(lengths([3, 0], [1, 0.001], [3, 0])).toEqual([]);
  expect(lengths([10, 0.2])).toEqual([]);
  const talk = Array(12)
    .fill([
      [0.6, 0.1],
      [0.2, 0.01],
    ])
    .flat();
  expect(lengths([2, 0.01], ...talk, [2, 0.01])).toEqual([]);
});
