import { expect, test } from 'vitest';
import { describeAlias, describeRating } from './wording';

test('a rating is shown with its scale', () => {
  expect(describeRating({ value: 2240, pool: { scale: 'fide', speed: null } })).toBe('2240 FIDE');
  const rapid = { value: 1410, pool: { scale: 'chessCom', speed: 'rapid' } };
  expect(describeRating(rapid)).toBe('1410 Chess.com rapid');
});

test('namesakes are told apart by their FIDE id or their site', () => {
  const names = [
    { name: 'Ek, Bo', fideId: 17, site: null },
    { name: 'bo', fideId: null, site: 'chesscom' },
    { name: 'bo', fideId: null, site: null },
  ];
  expect(names.map(describeAlias)).toEqual(['Ek, Bo (FIDE id 17)', 'bo on Chess.com', 'bo']);
});
