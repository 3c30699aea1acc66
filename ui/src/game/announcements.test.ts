import { expect, test } from 'vitest';
import { newsBetween } from './announcements';

const e4 = { side: 'white', spoken: 'E4' };
const takes = { side: 'black', spoken: 'knight takes E4', capture: true };
const view = (moves, more = {}) => ({
  gameNumber: 1,
  side: 'white',
  board: { kind: 'blind', moves },
  ...more,
});

test('every move since the last view is told', () => {
  expect(newsBetween(view([]), view([e4, takes]))).toEqual({
    words: 'White, E4. Black, knight takes E4.',
    sound: 'capture',
  });
});

test('the result is told once', () => {
  const over = view([e4], { result: { winner: 'black', reason: 'White ran out of time' } });
  expect(newsBetween(view([e4]), over)).toEqual({
    words: 'White ran out of time. You lost.',
    sound: 'end',
  });
  expect(newsBetween(over, over)).toBeUndefined();
});

test('an offer of a draw is told with its move, and only then', () => {
  const offered = view([e4, takes], { drawOffered: true, opponentName: 'Mira' });
  expect(newsBetween(view([e4]), offered).words).toBe(
    'Black, knight takes E4. Mira offers a draw.',
  );
  expect(newsBetween(offered, offered)).toBeUndefined();
});

test('a takeback is told with the move that now stands last', () => {
  expect(newsBetween(view([e4, takes, e4]), view([e4, takes], { toMove: 'white' })).words).toBe(
    'Your move is taken back. Last move: Black, knight takes E4. Your move.',
  );
});

test('a new game is not a move', () => {
  expect(newsBetween(view([]), view([e4], { gameNumber: 2 }))).toBeUndefined();
});
