import { expect, test } from 'vitest';
import { counted, ordinal, percent } from './wording';

test('ordinals take the English endings', () => {
  expect([1, 2, 3, 11, 12, 21, 99].map(ordinal).join(' ')).toBe('1st 2nd 3rd 11th 12th 21st 99th');
});

test('a small share is not shown as none', () => {
  expect([0, 0.001, 0.126, 1].map(percent)).toEqual(['0%', '<1%', '13%', '100%']);
});

test('counts agree with their nouns', () => {
  expect([counted(1, 'game'), counted(1200, 'move')]).toEqual(['1 game', '1,200 moves']);
});
