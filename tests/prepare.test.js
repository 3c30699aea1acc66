import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Chess } from 'chess.js';
import { DESKTOP, PHONE, SMALL_PHONE, launch, until } from './harness/app.js';
import { answerDialog, openPgn } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { myTurn, resign, typeMove, useInstantReplies } from './harness/play.js';

const RIVAL = 'Mira Varga';
/** The generated rival opens 1. b3, 2. Bb2 and 3. e3, whatever Black does. */
const REPERTOIRE = '[Event "Larsen"] 1. b3 d5 2. Bb2 Nf6 *\n\n[Event "Sicilian"] 1. e4 c5 *';
const [LINES, BRIEF, MOVES] = ['[data-report=lines]', '[data-report=brief]', '[aria-label=Moves]'];

test('a first launch with only a rating shows a plan, and offers that rating', async (t) => {
  const app = await launch(t, { size: PHONE });
  await app.press('Start playing');
  await app.fill('input[name=rating]', '2110');
  await app.press('Use this rating');
  await app.see(/1\. e4[^]*They have had it in \d+ games/, BRIEF);
  await app.assertAccessible();
  await app.press('Back');
  await app.see('Today', 'h1');
  await app.press('Play');
  await app.see(/Typical player[^]*2100[^]*FIDE/);
});

test('a round, from the pairing to the post-mortem', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await useInstantReplies(app);
  const look = async (name) => {
    await app.screenshots(`round-${name}`);
    await app.resize(SMALL_PHONE);
    await app.assertAccessible();
    await app.resize(DESKTOP);
  };
  const librarySize = async () => {
    const query = { text: '', order: 'newest' };
    return (await app.invoke('search_games', { job: -1, query, offset: 0, limit: 0 })).total;
  };

  await t.test('the pairing is set, with an opponent who is new', async () => {
    await app.press('Today');
    await app.press('Set the next game');
    await openPgn(app, generateGames(RIVAL, 40));
    await app.press(RIVAL);
    await app.fill('input[name=event]', 'City Open');
    await app.fill('input[name=round]', '3');
    await app.press('Black');
    await look('pairing');
    await app.press('Save');
    await app.see(/Black against Mira Varga\s+City Open, round 3/);
  });

  await t.test('chapters are imported, and trying moves in one changes nothing', async () => {
    await app.press('Repertoire');
    await app.press('Add lines as Black');
    await app.press('Paste PGN');
    await app.fill('textarea[name=pgn]', REPERTOIRE);
    await app.press('Add these lines');
    await app.see(/Larsen\s+1 line[^]*Sicilian\s+1 line/);
    await look('repertoire');
    for (const keeps of [false, true]) {
      await app.press('Sicilian');
      for (const move of ['d4', 'Nf6']) await typeMove(app, move);
      await app.see('Nf6', `${MOVES} .tried`);
      await look('chapter');
      if (keeps) await app.press('Keep this line');
      await until('the tried moves', async () => (await app.count('.tried')) === (keeps ? 0 : 2));
      await app.press('Back');
      await app.see(keeps ? /Sicilian\s+2 lines/ : /Sicilian\s+1 line/);
    }
    await app.press('More for Sicilian');
    await app.press('Delete');
    await app.control('Bring back');
    await app.press('Today');
    await app.press('Repertoire');
    await app.press('Undo deleting');
    await app.see(/Sicilian\s+2 lines/);
  });

  await t.test('the brief names the hole, which one press fills', async () => {
    await app.press('Today');
    await app.press('Read the brief');
    await app.see(/Expect 1\. b3 d5 2\. Bb2/, BRIEF);
    await app.see('You have no answer to 1. b3 d5 2. Bb2 Nf6 3. e3', BRIEF);
    await look('plan');
    await app.press('Add this answer');
    await app.told('“Larsen”, as Black, now has the line to 3...');
    await app.see(/^1\. b3 d5 2\. Bb2 Nf6 3\. e3 \w+/, `${LINES} > ol > li:first-child h3`);
    await app.control('Save as page');
  });

  await t.test('looking saves nothing, and Back finds the board as it was', async () => {
    const before = await librarySize();
    await app.press('Explore');
    await app.press('Previous');
    await typeMove(app, 'h6');
    await app.see('h6', `${MOVES} [aria-current=true]`);
    await app.press('Add this line to my notes');
    await app.told('in your notes');
    await app.select('select[aria-label="Whose games"]', 'My games as Black');
    await app.press('Settings');
    await app.see('Settings', 'h1');
    await app.run(() => history.back());
    await app.see('h6', `${MOVES} [aria-current=true]`);
    await app.see('"me"', 'select[aria-label="Whose games"]');
    await app.press('Back');
    await app.press('Explore');
    await app.see('"rival"', 'select[aria-label="Whose games"]');
    await app.press('Back');
    await app.see('3. e3 h6', '[data-report=notes]');
    assert.equal(await librarySize(), before);
  });

  await t.test('both exports carry a note', async () => {
    await app.press('My note on');
    await app.fill('textarea[name=note]', 'Watch <the> long diagonal');
    await app.press('Save the note');
    await app.see('My note: Watch <the> long diagonal', LINES);
    const [pgn, page] = ['plan.pgn', 'plan.html'].map((name) => path.join(app.folder, name));
    await app.press('Export PGN');
    await answerDialog(app, 'Save as', pgn);
    await app.told('PGN saved');
    const text = await readFile(pgn, 'utf8');
    const chess = new Chess();
    chess.loadPgn(text);
    assert.deepEqual(chess.history().slice(0, 4), ['b3', 'd5', 'Bb2', 'Nf6']);
    assert.match(text.replaceAll('\n', ' '), /My note: Watch <the> long diagonal/);
    await app.press('Save as page');
    await answerDialog(app, 'Save as', page);
    await app.told('Report saved');
    assert.match(await readFile(page, 'utf8'), /<h1>Black against Mira Varga[^]*Watch &lt;the&gt;/);
  });

  await t.test('sparring keeps the position, the colour and the score', async () => {
    await app.press('Save this position');
    await app.see('As Black against Mira Varga: +0 =0 −0');
    await app.press('Spar');
    for (const next of ['Rematch', 'Rivals']) {
      assert.deepEqual((await myTurn(app, 7)).history().slice(0, 4), ['b3', 'd5', 'Bb2', 'Nf6']);
      await app.find('.orientation-black');
      await resign(app);
      await app.press(next);
      if (next === 'Rematch') await app.find('input[name=move]');
    }
    await app.see('As Black against Mira Varga: +0 =0 −2');
  });

  await t.test('revising repeats a line with a slip, and ends in sparring', async () => {
    await app.press('Today');
    await app.see(/\d lines? to revise/);
    await look('today');
    await app.press('Revise');
    await app.see('They play 1. b3');
    await typeMove(app, 'e5');
    await app.see('1... e5 leaves your repertoire, which has 1... d5.');
    await look('revising');
    const [{ id }] = (await app.invoke('rivals')).rivals;
    const { left } = await app.invoke('revision', {
      opponent: { kind: 'rival', id },
      side: 'black',
    });
    for (const [place, line] of [...left, left[0]].entries()) {
      for (let ply = 1; ply < line.length; ply += 2) {
        await app.see(new RegExp(`${(ply + 1) / 2}\\. \\S+$`), '[data-testid=line]');
        await typeMove(app, line[ply]);
      }
      await app.press(place < left.length ? 'Next line' : 'Finish');
      if (place < left.length) await app.see('They play 1.');
    }
    await app.see(/You know your \d lines?/);
    await app.press('Spar blindfold');
    await until(
      'a blindfold game',
      async () => (await app.invoke('current_game')).board.kind === 'blind',
    );
  });

  await t.test(
    'the scoresheet has its tags, and the review begins with the repertoire',
    async () => {
      await app.restart('Today');
      await app.see(/You know your[^]*An unfinished game/);
      await app.press('Enter the game');
      await app.see(
        /^Mira Varga\nCity Open\n3$/,
        'input:is([name=White], [name=Event], [name=Round])',
      );
      await app.press('0–1');
      await app.press('Save tags');
      await until('the dialog to close', async () => !(await app.count('dialog[open]')));
      for (const move of 'b3 d5 Bb2 Bg4 e3 Bxd1'.split(' ')) {
        await typeMove(app, move);
        await app.see(move, `${MOVES} [aria-current=true]`);
      }
      await app.press('Done');
      await app.see(
        'You left your repertoire with 2... Bg4. It has 2... Nf6.',
        '[aria-label=Summary]',
      );
      await app.see('3. e3: Blunder', '[aria-label=Summary]');
      await look('review');
      await app.press('Drill it');
      await app.see('You left your repertoire here in a game');
      await typeMove(app, 'Nf6');
      await app.see('2... Nf6 is in your repertoire.');
      await until(
        'the game to be learned',
        async () => (await app.invoke('opponents'))[0].games === 41,
      );
    },
  );

  await t.test('the next round starts from the last', async () => {
    await app.press('Today');
    await app.press('Next round');
    await app.press('Save');
    await app.see(/White against Mira Varga\s+City Open, round 4/);
  });
});
