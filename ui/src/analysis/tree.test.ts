import { expect, test } from 'vitest';
import type { BoardNode } from '../ipc/generated/BoardNode';
import { findPosition, lineFrom, lineTo, prose, signsOf } from './tree';

const node = (parent: number, children: number[], uci: string | null, fen: string) =>
  ({ parent, children, uci, fen }) as BoardNode;

const nodes = [
  node(0, [4, 1], null, 'start w - - 0 1'),
  node(0, [2], 'd2d4', 'same b - - 0 1'),
  node(1, [3], null, 'passed w - - 1 2'),
  node(2, [], 'e2e4', 'end b - - 0 2'),
  node(0, [], 'e2e4', 'same b - - 4 9'),
  null,
];

test('a line begins after its last pass', () => {
  expect(lineTo(nodes, 1)).toEqual({ fen: 'start w - - 0 1', moves: ['d2d4'] });
  expect(lineTo(nodes, 3)).toEqual({ fen: 'passed w - - 1 2', moves: ['e2e4'] });
});

test('a position is found on the main line first, whatever its counters', () => {
  expect(lineFrom(nodes, 0)).toEqual([0, 4]);
  expect([findPosition(nodes, 'same b - - 0 1'), findPosition(nodes, 'x')]).toEqual([4, undefined]);
});

test('glyphs and comments are shown as a book prints them', () => {
  expect(signsOf([5, 14, 200])).toBe('!? += $200');
  expect(prose('[%cal Ge2e4] The plan.')).toBe('The plan.');
});
