import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { drag, myTurn } from './harness/play.js';

const FEN = 'input[name=fen]';

test('the board editor', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.go('Games', 'Editor');

  const mayPlay = async () => (await app.count('main button.primary:enabled')) > 0;

  async function place(piece, square) {
    await app.press(piece);
    await app.click(`[data-square=${square}]`);
  }

  await t.test(
    'pieces are placed and dragged, and an impossible position is explained',
    async () => {
      await app.press('Clear the board');
      await place('white king', 'e1');
      await app.see('Black has no king.');
      await place('black king', 'h8');
      await place('white rook', 'h1');
      await app.see("Black is in check, but it is White's move.");
      await app.screenshots('editor-impossible');
      await app.press('white rook');
      await drag(app, 'h8', 'g8');
      await app.see('6k1/8/8/8/8/8/8/4K2R w - - 0 1', FEN);
      await app.press('White O-O');
      await app.see('6k1/8/8/8/8/8/8/4K2R w K - 0 1', FEN);
      await app.press('Black');
      await app.see(' b K ', FEN);
    },
  );

  await t.test('a FEN goes in and out', async () => {
    await app.fill(FEN, '8/8/9');
    await app.see('eight ranks of eight squares');
    assert.equal(await mayPlay(), false);
    await app.fill(FEN, 'k7/1Q6/1K6/8/8/8/8/8 b - - 0 1');
    await app.see('The game is already over here. Black is checkmated.');
    assert.equal(await mayPlay(), false);
    await app.screenshots('editor-finished');
    await app.fill(FEN, '4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1');
    await app.select('select[name=en-passant]', 'd6');
    await app.see(' w - d6 ', FEN);
    await app.press('Copy FEN');
    await app.told('FEN copied');
    assert.equal(await app.clipboard(), '4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1');
  });

  await t.test('the position survives a visit to another screen', async () => {
    await app.press('Games');
    await app.see('No games yet');
    await app.go('Games', 'Editor');
    await app.see('4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1', FEN);
    await until('a position to play from', mayPlay);
  });

  await t.test('likely moves are shown, and a game starts from the position', async () => {
    await app.press('Show likely moves');
    await app.see(/\d+%/, '[aria-label="Likely moves"]');
    await app.screenshots('editor');
    await app.press('Play from here');
    await app.see('From the editor');
    await app.press('Games');
    await app.see('No games yet');
    await app.press('Play');
    await app.see('From the editor');
    await app.press('Start game');
    await myTurn(app);
    await drag(app, 'e5', 'd6');
    await app.see('exd6', '[aria-label=Moves]');
  });

  await t.test('another account finds neither the position nor the form', async () => {
    await app.go('Games', 'Editor');
    await app.press('Play from here');
    await app.see('From the editor');
    await app.press('Settings');
    await app.press('Switch account');
    await app.press('New account');
    await app.signUp('Ben');
    await app.see('People');
    assert.equal(await app.count('button[aria-pressed=true]'), 1);
    await app.see('Usual start', 'button[aria-pressed=true]');
    await app.go('Games', 'Editor');
    await app.see('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', FEN);
  });
});
