import { expect, test } from 'vitest';
import { formatClock, parseTimeControl } from './time';

test.each([
  [3_900_000, '1:05:00'],
  [247_900, '4:07'],
  [10_000, '0:10'],
  [9_990, '0:09.9'],
  [-40, '0:00.0'],
])('%i ms reads %s', (milliseconds, shown) => {
  expect(formatClock(milliseconds)).toBe(shown);
});

test('only a whole time control sets a clock', () => {
  expect(parseTimeControl('180+2')).toEqual({ initialSeconds: 180, incrementSeconds: 2 });
  expect(['', '180', 'a+b'].map(parseTimeControl)).toEqual([null, null, null]);
});
