import { expect, test } from 'vitest';
import { whiteArea } from './graph';

test('the graph stops where the review has not got to yet', () => {
  const moves = [
    { ply: 0, chances: 52 },
    { ply: 1, chances: 80 },
    { ply: 8, chances: 5 },
  ];
  expect(whiteArea(moves)).toEqual({ path: 'M0 100L0 48.0L1 48.0L2 20.0V100Z', width: 2 });
});
