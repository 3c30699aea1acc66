// The whole loop: account, training, play, blindfold, PGN, report, and coming back.
// To run it on real games: LOOP_PGN=games.pgn LOOP_PLAYER=name node --test tests/loop.test.js

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { launch, until } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { HABITS, generateGames } from './harness/games.js';
import {
  drag,
  drawnPieces,
  listedMoves,
  movesIn,
  myTurn,
  playOut,
  typeMove,
  useInstantReplies,
} from './harness/play.js';
import { trained } from './harness/rivals.js';

const { LOOP_PGN, LOOP_PLAYER: RIVAL = 'Mira Varga' } = process.env;
const PGN = 'textarea[aria-label=PGN]';

async function gamesFile(app) {
  if (LOOP_PGN) return path.resolve(LOOP_PGN);
  const file = path.join(app.folder, 'club.pgn');
  await writeFile(file, generateGames(RIVAL, 80, { plies: 30 }));
  return file;
}

async function show(app, selector) {
  await app.run((part) => part.scrollIntoView(), await app.find(selector));
}

test('the whole loop', async (t) => {
  const app = await launch(t);
  let game;

  await t.test('a new account plays at once, offline, at a chosen rating', async () => {
    await app.screenshots('1-account');
    await app.signUp('Ada');
    await useInstantReplies(app);
    await app.run(
      (slider) => {
        slider.value = 1100;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
      },
      await app.find('[aria-label=Rating]'),
    );
    await app.screenshots('1-new-game');
    await app.press('Start game');
    await app.see('Typical 1100');
    await drag(app, 'g1', 'f3');
    await myTurn(app, 2);
    await app.screenshots('1-game');
  });

  await t.test(
    'a player from a PGN file is queued, and trains while the game goes on',
    async () => {
      await app.press('Rivals');
      await app.press('Add rival');
      const file = await gamesFile(app);
      await app.press('Open files');
      await answerDialog(app, 'Open PGN files', file);
      await app.control(RIVAL);
      await app.screenshots('2-pick-player');

      // Noted by the page itself, as a short training could end between two looks at it.
      await app.run(() => {
        const note = () =>
          (window.progress =
            document.querySelector('[data-job=training]')?.innerText ?? window.progress);
        new MutationObserver(note).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
      });
      await app.press(RIVAL);
      assert.match(
        await until('progress', () => app.run(() => window.progress)),
        /Improving: .* \d+%/,
      );
      if (LOOP_PGN) await app.see(' left', '[data-job=training]');
      await app.screenshots('2-training');

      await app.click('nav[aria-label=Main] a.play');
      await myTurn(app, 2);
      await drag(app, 'b1', 'c3');
      game = await myTurn(app, 4);
    },
  );

  await t.test('a kill loses neither the game nor the training', async () => {
    await app.restart();
    assert.deepEqual((await myTurn(app, 4)).history(), game.history());
    await app.screenshots('6-resumed');
    await app.press('Rivals');
    await trained(app, RIVAL);
    await app.screenshots('2-trained');
  });

  await t.test('the model is played with Black, and opens as its original does', async () => {
    await app.press(`Play ${RIVAL}`);
    await app.see(RIVAL, '.chosen');
    await app.press('Black');
    await app.screenshots('3-choose');
    await app.press('Start game');
    await myTurn(app, 1);
    await app.find('.orientation-black');
    await drag(app, 'g8', 'f6');
    await myTurn(app, 3);
    await app.press('Odds');
    await app.keys(Key.HOME);
    await app.see('Looking at an earlier move');
    if (!LOOP_PGN)
      await app.see(new RegExp(`^${HABITS.w[0]}\\s+(9\\d|100)%`), '[aria-label="Likely moves"] ul');
    await app.press('Next');
    await app.press('Next');
    await app.screenshots('3-play');
  });

  await t.test('the game is finished blindfold, by typed moves', async () => {
    await app.press('Blindfold');
    await app.find('[data-square=a1]');
    assert.deepEqual(await drawnPieces(app), {});
    await app.screenshots('4-blindfold');
    game = await playOut(
      app,
      ({ from, to, promotion = '' }) => typeMove(app, `${from}-${to}${promotion}`),
      30,
    );
  });

  await t.test('its PGN lies beneath the board and is copied with one press', async () => {
    const [board, pgn] = [
      await (await app.find('cg-board')).getRect(),
      await (await app.find(PGN)).getRect(),
    ];
    assert.ok(pgn.y > board.y + board.height);
    await app.press('Copy PGN');
    await app.told('PGN copied');
    const copied = await app.clipboard();
    assert.equal(copied, await app.text(PGN));
    assert.deepEqual(movesIn(copied), game.history());
    assert.ok(copied.includes(`[White "${RIVAL} (model)"]\n[Black "Ada"]`), copied);
    await show(app, PGN);
    await app.screenshots('5-pgn');
  });

  await t.test('the report says where the copy was most like its player', async () => {
    await app.see(`${RIVAL} (model)`, '[data-report=style]');
    await app.see(/Most like its player[^]*for a typical player/, '[data-report=style]');
    await show(app, '[data-report=style]');
    await app.screenshots('5-report');
  });

  await t.test('everything is there after another kill', async () => {
    await app.restart();
    await app.find(PGN);
    assert.deepEqual(await listedMoves(app), game.history());
    await app.press('Games');
    await app.see(`${RIVAL} (model)`);
    await app.see('Typical 1100');
    await app.screenshots('6-library');
    await app.press('Rivals');
    await trained(app, RIVAL);
  });
});
