import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { launch, until } from './harness/app.js';
import { listenToSpeech } from './harness/speech.js';
import { answerDialog } from './harness/files.js';
import {
  drag,
  drawnPieces,
  listedMoves,
  myTurn,
  pointOf,
  startFrom,
  tap,
  typeMove,
} from './harness/play.js';

/** Black has only king moves, so whatever it replies, White's plans stay legal. */
const SPECIAL_MOVES = '8/1P6/8/3pP2k/8/8/8/R3K3 w Q d6 0 30';
const ARROWS = '.cg-shapes line';

const drawn = (app, square, piece) =>
  until(`${piece} on ${square}`, async () => (await drawnPieces(app))[square] === piece);

test('the board', async (t) => {
  const speech = await listenToSpeech(t);
  const app = await launch(t, { env: speech.env });

  await t.test('a first start reaches a game in four presses', async () => {
    await app.screenshots('welcome');
    await app.press('Start playing');
    await app.press('Skip');
    await app.press('Play');
    await app.see('Typical player');
    await app.screenshots('new-game');
    await app.press('Start game');
    await myTurn(app);
  });

  await t.test('a tap shows dots, a drag moves, and a premove follows the reply', async () => {
    await tap(app, 'g1');
    await until('two dots', async () => (await app.count('square.move-dest')) === 2);
    await drag(app, 'e2', 'e5');
    await drawn(app, 'e2', 'white pawn');
    await drag(app, 'g1', 'f3');
    await drag(app, 'b1', 'c3');
    const [first, , second] = (await myTurn(app, 4)).history();
    assert.deepEqual([first, second], ['Nf3', 'Nc3']);
    assert.equal(await app.count('square.last-move'), 2);
  });

  await t.test('keys and buttons step through the moves', async () => {
    await app.keys(Key.HOME);
    await drawn(app, 'g1', 'white knight');
    await app.press('Next');
    await drawn(app, 'f3', 'white knight');
    await app.see('Looking at an earlier move');
    await app.keys(Key.END);
    await drawn(app, 'c3', 'white knight');
  });

  await t.test('hints, odds and the player draw arrows', async () => {
    await app.press('Hint');
    await app.see(/The engine plays \S+\s+A 1800 Lichess blitz player plays \S+/);
    await app.press('Odds');
    await app.see(/\d+%/, '[aria-label="Likely moves"]');
    await until('arrows', async () => (await app.count(ARROWS)) >= 3);
    await app.screenshots('hints-and-odds');
    await app.press('Odds');
    await app.press('Hint');
    await until('no arrows', async () => (await app.count(ARROWS)) === 0);
    // WebDriver cannot drag with the right button.
    const [from, to] = [await pointOf(app, 'e2'), await pointOf(app, 'e4')];
    await app.tool('xdotool', 'mousemove', from.x, from.y, 'mousedown', 3, 'mousemove', to.x, to.y);
    await until('an arrow to follow the pointer', async () => (await app.count(ARROWS)) === 1);
    await app.tool('xdotool', 'mouseup', 3);
    await until('an arrow', async () => (await app.count(ARROWS)) === 1);
  });

  await t.test('a move is taken back, the board flips, and an early draw is declined', async () => {
    await app.press('Takeback');
    await drawn(app, 'b1', 'white knight');
    assert.equal((await listedMoves(app)).length, 2);
    await app.press('Flip');
    await app.find('.orientation-black');
    await app.press('Draw');
    await app.see('declines the draw', '[data-testid=status]');
  });

  await t.test('en passant, castling and under-promotion', async () => {
    await app.press('Settings');
    await app.press('Instant replies');
    await app.press('Play');
    await app.press('New game');
    await startFrom(app, SPECIAL_MOVES);
    await drag(app, 'e5', 'd6');
    await myTurn(app, 2, SPECIAL_MOVES);
    await drawn(app, 'd5', undefined);
    await tap(app, 'e1', 'a1');
    await myTurn(app, 4, SPECIAL_MOVES);
    await drawn(app, 'd1', 'white rook');
    await drag(app, 'b7', 'b8');
    await app.find('[aria-label=Promotion]');
    await app.keys(Key.ESCAPE);
    await drawn(app, 'b7', 'white pawn');
    await drag(app, 'b7', 'b8');
    await app.find('[aria-label=Promotion]');
    await app.screenshots('promotion');
    await app.press('Promote to knight');
    const moves = (await myTurn(app, 6, SPECIAL_MOVES)).history();
    assert.deepEqual([moves[0], moves[2], moves[4]], ['exd6', 'O-O-O', 'b8=N']);
    await app.see('+9');
  });

  await t.test(
    'a named opening starts a timed game, whose clock waits while the player is away',
    async () => {
      await app.press('New game');
      await app.select('select[name=clock]', '15 s');
      await app.press('Opening');
      await app.fill('input[name=opening]', 'najdorf');
      await app.screenshots('openings');
      await app.press('B90 Sicilian Defense: Najdorf Variation');
      await app.press('Start game');
      assert.match((await myTurn(app, 10)).fen(), /^rnbqkb1r.1p2pppp.p2p1n2.8.3NP3.2N5/);
      await typeMove(app, 'be2');
      await app.find('[role=timer].running');
      await app.press('Settings');
      await until(
        'the clocks to stop',
        async () => (await app.invoke('current_game')).clocks.running === null,
      );
      await app.press('Always');
      await app.press('Play');
      await app.screenshots('clocks');
    },
  );

  await t.test(
    'the flag falls, the PGN is saved, and a rematch keeps the opening and the colour',
    async () => {
      await app.see('White ran out of time');
      await until('the result to be spoken', () => speech.spoken.at(-1)?.endsWith('You lost.'));
      assert.match(speech.spoken.join(' '), /\d+ seconds left\./);
      const pgn = await app.text('textarea[aria-label=PGN]');
      assert.match(pgn, /\[Termination "Time forfeit"\][^]*Be2 \{ ?\[%clk 0:00:15\]/);

      const file = path.join(app.folder, 'saved.pgn');
      await app.press('Save PGN');
      await answerDialog(app, 'Save as', file);
      await app.told('PGN saved');
      assert.equal(await readFile(file, 'utf8'), pgn);

      await app.press('Open on Lichess');
      assert.match(
        await until('the browser', () => app.openedUrl()),
        /^https:\/\/lichess.org\/analysis\/pgn\/e4_c5_\w+_a6_Be2_\w/,
      );

      await app.pressTwice('Rematch');
      await until('the new game', () =>
        app.run(() => document.querySelector('[aria-label=Result]') === null),
      );
      assert.equal((await myTurn(app, 10)).history().length, 10);
      await app.find('.orientation-white');
    },
  );
});
