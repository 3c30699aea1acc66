import { expect, test } from 'vitest';
import { toggled, withField } from './placement';

test('a tap places a piece, replaces another, and removes its like', () => {
  const knight = { role: 'knight', color: 'white' };
  const placed = toggled('8/8/8/8/8/8/8/r7', 'a1', knight);
  expect(placed).toBe('8/8/8/8/8/8/8/N7');
  expect(toggled(placed, 'a1', knight)).toBe('8/8/8/8/8/8/8/8');
});

test('an emptied field becomes a dash', () => {
  expect(withField('8/8 w KQ - 0 1', 2, '')).toBe('8/8 w - - 0 1');
});
