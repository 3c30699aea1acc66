import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Chess } from 'chess.js';
import { SMALL_PHONE, launch, until } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { myTurn, resign, typeMove, useInstantReplies } from './harness/play.js';
import { queueFromFile, trained } from './harness/rivals.js';

const RIVAL = 'Mira Varga';
/** The generated rival opens 1. b3, 2. Bb2 and 3. e3, whatever Black does. */
const REPERTOIRE = '1. b3 (1. e4 c5) 1... d5 2. Bb2 Nf6 (2... c5) *';
const LINES = '[data-report=lines]';

test('a game is prepared against a rival', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await useInstantReplies(app);
  await queueFromFile(app, RIVAL);
  await trained(app, RIVAL);

  await t.test('the plan follows a repertoire with variations into their games', async () => {
    await app.press(`Prepare for ${RIVAL}`);
    await app.press('I have Black');
    await app.press('Paste lines as Black');
    await app.fill('textarea[name=pgn]', REPERTOIRE);
    await app.press('Add these lines');
    await app.see(
      /1\. b3 d5 2\. Bb2 Nf6[^]*?\d+% likely\s+Engine [-+]?\d[^]*?Likely next: 3\. e3/,
      `${LINES} li:first-child`,
    );
    await app.see('known ground first', LINES);
    await app.control('Save as page');
    await app.assertAccessible();
    await app.screenshots('plan');
    await app.resize(SMALL_PHONE);
    await app.assertAccessible();
  });

  await t.test('it is exported as PGN with variations, and as a page', async () => {
    const [pgn, page] = ['plan.pgn', 'plan.html'].map((name) => path.join(app.folder, name));
    await app.resize({ width: 1180, height: 800 });
    await app.press('Export PGN');
    await answerDialog(app, 'Save as', pgn);
    await app.told('PGN saved');
    const text = await readFile(pgn, 'utf8');
    const chess = new Chess();
    chess.loadPgn(text);
    assert.deepEqual(chess.history().slice(0, 4), ['b3', 'd5', 'Bb2', 'Nf6']);
    assert.match(text, /\(\d\. /);
    await app.press('Save as page');
    await answerDialog(app, 'Save as', page);
    await app.told('Report saved');
    assert.match(await readFile(page, 'utf8'), /<h1>Black against Mira Varga[^]*Your gaps/);
  });

  await t.test('a gap is answered on the board, and leaves the plan', async () => {
    const gap = await app.run(() => document.querySelector('[data-report=gaps] strong').innerText);
    await app.press(`Answer ${gap}`);
    await app.see('My repertoire as Black', 'h1');
    await typeMove(app, 'c6');
    await app.see('c6', '[aria-label=Moves] [aria-current=true]');
    await app.press('Back');
    await app.see('%', '[data-report=gaps]');
    assert.ok(!(await app.text('[data-report=gaps] strong')).split('\n').includes(gap));
  });

  await t.test('a rehearsal stops a move that leaves the repertoire', async () => {
    await app.press('Rehearse');
    await until('1. b3', async () => {
      await app.see('They play');
      return (
        (await app.text('[data-testid=line]')) === '1. b3' || void (await app.press('Next line'))
      );
    });
    await typeMove(app, 'e5');
    await app.see('1... e5 leaves your repertoire, which has 1... d5.');
    await app.assertAccessible();
    await app.screenshots('rehearsal');
    await typeMove(app, 'd5');
    await app.see(/^1\. b3 d5 2\. /, '[data-testid=line]');
    await app.press('Back');
  });

  await t.test('sparring keeps the position, the colour and the score', async () => {
    await app.see('Bb2 Nf6', `${LINES} li:first-child`);
    await app.press('Save this position');
    await app.see('As Black against Mira Varga: +0 =0 −0');
    await app.press('Spar');
    for (const next of ['Rematch', 'Rivals']) {
      assert.deepEqual((await myTurn(app, 5)).history().slice(0, 4), ['b3', 'd5', 'Bb2', 'Nf6']);
      await app.find('.orientation-black');
      await resign(app);
      await app.press(next);
      if (next === 'Rematch') await app.find('input[name=move]');
    }
    await app.see('As Black against Mira Varga: +0 =0 −2');
  });

  await t.test('the moves that this rival calls for become drills', async () => {
    await app.press('Practice');
    await app.press('Start drilling');
    await app.see(/Against Mira Varga you get here \d+% of the time/);
    await typeMove(app, 'd5');
    await app.see('1... d5 is in your repertoire.');
  });
});
