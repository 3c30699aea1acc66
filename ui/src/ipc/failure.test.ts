import { expect, test, vi } from 'vitest';
import { explain } from './failure';

vi.spyOn(console, 'error').mockImplementation(() => {});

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
