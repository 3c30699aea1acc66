import { expect, test } from 'vitest';
import { errorsLine, verdict } from './likeness';

test('a gain is claimed only when its interval leaves out zero', () => {
  expect(verdict({ value: 0.04, low: 0.01, high: 0.07 })).toContain('4.0 points more');
  expect(verdict({ value: 0.04, low: -0.01, high: 0.09 })).toContain('cannot tell');
  expect(verdict({ value: -0.04, low: -0.07, high: -0.01 })).toContain('4.0 points less');
});

test('a copy is said to err more or less only when the interval leaves out one', () => {
  const said = (low, high) =>
    errorsLine({ positions: 600, player: 4, copy: 4.4, ratio: { value: 1.1, low, high } });
  expect(said(0.9, 1.3)).toMatch(/about as much as.*lost 4.4 .*lost 4.0: 1.10 .*0.90 to 1.30/);
  expect(said(1.05, 1.3)).toContain('more than');
  expect(said(0.7, 0.95)).toContain('less than');
});
