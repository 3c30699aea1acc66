import { expect, test, vi } from 'vitest';
import { explain } from './failure';

vi.spyOn(console, 'error').mockImplementation(() => {});

test.each([
  ['"2019-02-31" is not a date: write it as 2024', '"2019-02-31" is not a date: write it as 2024.'],
  ['invalid value: integer `70000`, expected u16', '70000 is too large a number.'],
  ['invalid value: integer `-1`, expected u32', '-1 is too small a number.'],
  ['invalid type: floating point `2.5`, expected u32', '2.5 is not a whole number.'],
  ['invalid type: null, expected u32', 'Something that was entered is missing or cannot be used.'],
])('the refused argument %s is explained', (reason, message) => {
  const thrown = `invalid args \`plan\` for command \`queue_rival\`: ${reason}`;
  expect(explain(thrown)).toEqual({ kind: 'invalid', message });
});

test.each([new TypeError('x is undefined'), 'plugin x not found', undefined])(
  '%s is not shown',
  (thrown) => {
    expect(explain(thrown).message).toBe(
      'Something went wrong inside CopyChess. Try again, or restart the app.',
    );
  },
);

test("the core's own errors are kept", () => {
  const error = { kind: 'notFound', message: 'There is no series.' };
  expect(explain(error)).toEqual(error);
});
