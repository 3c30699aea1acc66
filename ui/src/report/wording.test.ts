import { expect, test } from 'vitest';
import { ordinal } from './wording';

test('ordinals take the English endings', () => {
  expect([1, 2, 3, 11, 12, 21, 99].map(ordinal).join(' ')).toBe('1st 2nd 3rd 11th 12th 21st 99th');
});
