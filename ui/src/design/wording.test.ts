import { expect, test } from 'vitest';
import { counted, percent } from './wording';

test('a small share is not shown as none', () => {
  expect([0, 0.001, 0.126, 1].map(percent)).toEqual(['0%', '<1%', '13%', '100%']);
});

test('counts agree with their nouns', () => {
  expect([counted(1, 'game'), counted(1200, 'move')]).toEqual(['1 game', '1,200 moves']);
});
