import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { listedMoves, myTurn, resign, typeMove, useInstantReplies } from './harness/play.js';

/** Answers 1. e4 with a6, and quits at its second search. */
const CANNED_ENGINE = `#!/bin/sh
while read -r word rest; do case $word in
uci) echo 'id name Canned'; echo uciok;;
isready) echo readyok;;
go) [ -z "$asked" ] || exit; asked=1; echo 'info score cp 0 pv a7a6'; echo 'bestmove a7a6';;
esac; done
`;

/** Runs in the page. An offer is a matter of chance, so this tries one move until it comes. */
async function playUntilOffered() {
  const invoke = (command, args = {}) =>
    window.__TAURI_INTERNALS__.invoke('call', { command, arguments: args });
  const moves = 'a1b1 h8g8 b1c1 g8f8 c1d1 f8e8'.split(' ');
  const start = { fen: '7k/8/8/4p3/4P3/8/8/K7 w - - 0 60', moves };
  const opponent = { kind: 'generic', rating: 1800 };
  await invoke('start_game', { request: { opponent, side: 'white', start } });
  for (;;) {
    await invoke('play_move', { uci: 'd1e1' });
    let view;
    do view = await invoke('current_game');
    while (view.toMove === 'black');
    if (view.drawOffered) return;
    await invoke('take_back');
  }
}

test('the built-in opponents', async (t) => {
  // With a seed, trying a move again would never bring an offer.
  const app = await launch(t, { env: { COPYCHESS_SEED: undefined } });
  await app.signUp();
  await useInstantReplies(app);

  await t.test('a legend is called an imitation, plays, and is remembered', async () => {
    await app.press('Legends');
    await app.see('statistical imitations');
    assert.equal(await app.count('input[name=opponent]'), 8);
    await app.press('Paul Morphy');
    await app.screenshots('opponents-legends');
    await app.assertAccessible();
    await app.press('Start game');
    await myTurn(app);
    await typeMove(app, 'e4');
    await myTurn(app, 2);
    await app.see(/Paul Morphy\s+imitation/);
    await app.see(/^(Following|Known theory|Guessing)/, '[data-testid=following]');
    await app.screenshots('opponents-following');
    await resign(app);
    await app.see('[Black "Paul Morphy (model)"]', 'textarea');
    await app.press('New game');
    await app.see('Paul Morphy', '.chosen');
  });

  await t.test('the personalities have no difficulty slider', async () => {
    await app.press('Bots');
    await app.see('Steady Eddie', '.chosen');
    assert.equal(await app.count('input[name=opponent]'), 3);
    assert.equal(await app.count('input[type=range]'), 0);
    await app.screenshots('opponents-bots');
  });

  await t.test('a chosen engine plays, and the built-in one takes over when it dies', async () => {
    const program = path.join(app.folder, 'engine');
    await writeFile(program, CANNED_ENGINE, { mode: 0o755 });
    await app.press('Settings');
    await app.press('Choose an engine');
    await answerDialog(app, 'Choose a UCI engine', program);
    await app.see(`Canned, at ${program}`);
    await app.screenshots('opponents-setting');

    await app.press('Play');
    await app.press('Engine');
    await app.select('select[name=program]', 'Canned');
    await app.press('Aggressive');
    await app.screenshots('opponents-engine');
    await app.assertAccessible();
    await app.press('Start game');
    await app.see('Canned level 4');
    assert.equal((await app.invoke('current_game')).opponent.style, 'aggressive');
    await typeMove(app, 'e4');
    await myTurn(app, 2);
    assert.deepEqual(await listedMoves(app), ['e4', 'a6']);
    await typeMove(app, 'd4');
    await myTurn(app, 4);
    await app.see('The built-in engine is playing, as the engine Canned quit unexpectedly.');
    await app.screenshots('opponents-engine-died');
  });

  await t.test('the installed Stockfish plays', async () => {
    const opponent = { ...(await app.invoke('current_game')).opponent, program: 'stockfish' };
    const start = { fen: null, moves: [] };
    await app.invoke('start_game', { request: { opponent, side: 'black', start } });
    await app.see(/Stockfish .*level 4/);
    await myTurn(app, 1);
    assert.doesNotMatch(await app.text(), /built-in engine/);
  });

  await t.test("an opponent's offer of a draw is accepted", async () => {
    await app.run(playUntilOffered);
    await app.see('Typical 1800 offers a draw', '[aria-label="Draw offer"]');
    await app.screenshots('opponents-offer');
    await app.assertAccessible();
    await app.press('Accept');
    await app.see('Agreed', '[aria-label=Result]');
  });
});
