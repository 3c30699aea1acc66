import { expect, test } from 'vitest';
import { dateProblem, isEmptySpan } from './dates';

test.each(['2019', '2019-02', '2020-02-29', '2019.11.06'])('%s is a date', (text) => {
  expect(dateProblem(text)).toBeUndefined();
});

test.each([
  ['2019-02-31', 'February 2019 has 28 days'],
  ['2019-04-00', 'April 2019 has 30 days'],
  ['2019-13', 'a month is from 01 to 12'],
  ['0019', 'write it as 2024, 2024-03 or 2024-03-09'],
])('%s is not, as %s', (text, why) => {
  expect(dateProblem(text)).toBe(`"${text}" is not a date: ${why}.`);
});

test('a span is empty only if it ends before it begins', () => {
  expect(isEmptySpan('2020', '2019-12')).toBe(true);
  expect(isEmptySpan('2019-10', '2019-9-30')).toBe(true);
  expect(isEmptySpan('2019-10', '2019')).toBe(false);
  expect(isEmptySpan('2019-10', '2020-01')).toBe(false);
});
