import { expect, test } from 'vitest';
import { unbroken } from './moveNumbers';

test('a line can break between moves and between sentences, but not after a number', () => {
  const text = 'In 2021. After 1. d4 Nf6 12... Nbxd7 13. O-O, or 3… e5. Be careful.';
  expect(unbroken(text).replaceAll('\u00a0', '~')).toBe(
    'In 2021. After 1.~d4 Nf6 12...~Nbxd7 13.~O-O, or 3…~e5. Be careful.',
  );
});
