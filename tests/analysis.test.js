import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DESKTOP, PHONE, SMALL_PHONE, launch, until } from './harness/app.js';
import { pastePgn } from './harness/files.js';
import { drag, drawnPieces, listedMoves, typeMove } from './harness/play.js';

const MOVES = '[aria-label=Moves]';
const GAME = `[White "Ines"] [Black "Otto <i>"] [Date "2024.03.09"]
  1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0`;

/** Waits until the PGN beneath the board, which is the stored one, has `text`. */
const stored = (app, text) =>
  until(`"${text}" in the PGN`, async () => {
    const pgn = (await app.text('textarea[aria-label=PGN]')).replaceAll('\n', ' ');
    assert.ok(pgn.includes(text), pgn);
    return true;
  });

/** Whether each part is wholly in the window, with the page at its top. */
function areInView(...selectors) {
  const main = document.querySelector('main');
  main.scrollTo(0, 0);
  return selectors.every((selector) => {
    const { top, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return top >= 0 && bottom <= main.getBoundingClientRect().bottom + 1 && height >= 24;
  });
}

test('one board analyses, annotates and reviews a game', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await pastePgn(
    app,
    `${GAME}\n\n[White "Tomas"] [Date "2023.01.02"] 1. e4 Nc6 2. Bc4 e5 3. Nf3 0-1`,
  );
  await app.press('See the library');
  await app.press('Ines');

  await t.test('three lines deepen, with a person’s odds beside them', async () => {
    await app.keys(Key.HOME, Key.ARROW_RIGHT);
    await until('depth 9', () =>
      app.run(() => document.querySelector('[data-depth]')?.dataset.depth >= 9),
    );
    assert.equal(await app.count('[aria-label="Engine lines"] button'), 3);
    await app.see(/1\.\.\. \w+[^]*\d+%/, '[aria-label="Engine lines"]');
    await app.see(/e5\s*\d+%/, '[aria-label="Likely moves"]');
    await app.find('[role=meter]');
  });

  await t.test('variations, comments and glyphs are saved as they are made', async () => {
    await app.find('cg-board');
    await typeMove(app, 'c5');
    await stored(app, 'e5 (1... c5) 2. Bc4');
    await until('the legal moves', () => app.count('[aria-label^="Chessboard. White"]'));
    await drag(app, 'g1', 'f3');
    await stored(app, '(1... c5 2. Nf3)');
    await app.keys(Key.ARROW_LEFT);
    await typeMove(app, 'c3');
    await stored(app, '(2. c3)');
    await app.press('Notes');
    await app.fill('textarea[name=comment]', '<b>Alapin</b>');
    await app.press('Interesting move');
    await app.assertAccessible();
    await app.screenshots('board-notes');
    await app.press('Promote');
    await stored(app, '(1... c5 2. c3 $5 {<b>Alapin</b>} (2. Nf3))');
    await app.see(/c3!\?\s*<b>Alapin<\/b>/, MOVES);
    await app.press('Notes');
    await app.press('Delete from here');
    await stored(app, '(1... c5 2. Nf3)');
    await app.press('Undo');
    await stored(app, 'Alapin');
    await app.restart();
    await app.press('Games');
    await app.press('Ines');
    await stored(app, 'Alapin');
    assert.deepEqual(await listedMoves(app), ['e4', 'e5', 'Bc4', 'Nc6', 'Qh5', 'Nf6', 'Qxf7#']);
  });

  await t.test('the review grades the moves there, and its lines can be played', async () => {
    await app.press('3... Nf6: Blunder');
    await app.see('the threat of mate in 1: 4. Qxf7#.', MOVES);
    await app.screenshots('board-review');
    await app.press('Better:');
    await stored(app, 'Nf6 (3... ');
  });

  await t.test('board, moves and engine fit one screen', async () => {
    for (const size of [SMALL_PHONE, PHONE, DESKTOP]) {
      await app.resize(size);
      const parts = [
        'cg-board',
        MOVES,
        '[aria-label="Engine lines"]',
        '.toolbar',
        'input[type=range]',
      ];
      assert.ok(await app.run(areInView, ...parts), `at ${size.width}`);
      await app.assertAccessible();
    }
  });

  await t.test(
    'the explorer meets a transposition, and its games open at the position',
    async () => {
      await app.press('Nc6');
      await app.press('Explore');
      await app.see(/games of 2012 to 2022 went on from here/, '[aria-label=Explorer]');
      await app.screenshots('board-book');
      await app.select('select[aria-label="Whose games"]', 'The whole library');
      await app.see(
        /Qh5\s+1\s+100%[^]*2024-03-09\s+Nf3\s+1\s+0%[^]*2 games got here/,
        '[aria-label=Explorer]',
      );
      await app.screenshots('board-explorer');
      await app.press('Filters');
      await app.fill('input[name=until]', '2023');
      await app.press('Apply');
      await app.see('1 game got here', '[aria-label=Explorer]');
      await app.press('Tomas');
      await app.see('Tomas', 'h1');
      await app.see('e5', `${MOVES} [aria-current=true]`);
    },
  );
});

test('a game is entered from its scoresheet', async (t) => {
  const app = await launch(t);
  await app.signUp();

  await t.test('by typing, board and keypad, under my name and today’s date', async () => {
    await app.press('Games');
    await app.press('Enter a game');
    await app.press('I had Black');
    await app.see('Ada', 'input[name=Black]');
    await app.see(String(new Date().getFullYear()), 'input[name=Date]');
    await app.fill('input[name=White]', 'Roca, Ines');
    await app.fill('input[name=WhiteElo]', 'high');
    await app.press('0–1');
    await app.press('Save tags');
    await app.see('WhiteElo: a rating is a number', 'dialog');
    await app.screenshots('scoresheet-tags');
    await app.fill('input[name=WhiteElo]', '2105');
    await app.press('Save tags');
    await app.see('Roca, Ines – Ada', 'h1');
    for (const move of ['d4', 'nf6', 'c4']) await typeMove(app, move);
    await stored(app, '1. d4 Nf6 2. c4 0-1');
    await until('the pawn', async () => (await drawnPieces(app)).c4);
    await until('the legal moves', () => app.count('[aria-label*="c4"]'));
    await drag(app, 'e7', 'e6');
    await stored(app, 'c4 e6');
    await app.resize(SMALL_PHONE);
    for (const key of 'Nc3') await app.click(`[data-key="${key}"]`);
    await app.press('Move');
    await stored(app, '3. Nc3 0-1');
    await app.assertAccessible();
    await app.screenshots('scoresheet');
    await app.resize(DESKTOP);
  });

  await t.test('a slip is put right without entering the rest again', async () => {
    await app.press('Nf6');
    await typeMove(app, 'Nf3');
    await stored(app, '1. d4 Nf6 2. Nf3 e6 3. Nc3 0-1');
    await app.press('Done');
    await app.see('Graded with', '[data-report=review]');
    await app.press('Games');
    await app.see(/Roca, Ines 2105 – Ada[^]*Won/);
  });

  await t.test('reopened, it takes more moves, and says which no longer fit', async () => {
    await app.press('Roca, Ines');
    for (const move of ['Bb4', 'Ne5']) await typeMove(app, move);
    await stored(app, '3. Nc3 Bb4 4. Ne5 0-1');
    await app.press('More');
    await app.press('Correct the moves');
    await app.press('Nf6');
    await typeMove(app, 'c4');
    await app.see('4. Ne5 no longer fits, so the game now ends at 3... Bb4.');
    await app.assertAccessible();
    await app.screenshots('correction');
    await app.press('Nf6');
    await typeMove(app, 'Nf3');
    await stored(app, '1. d4 Nf6 2. Nf3 e6 3. Nc3 Bb4 4. Ne5 0-1');
  });

  await t.test('a pasted game opens at its bad move, with those that fit', async () => {
    await pastePgn(
      app,
      '[White "Lind"] 1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Nd2 c5 5. Ne5 Nc6 6. Ndf3 1-0',
    );
    await app.see('Its move 4, Nd2, is ambiguous.');
    await app.see(/4\. Nbd2\s+All the rest fits/);
    await app.assertAccessible();
    await app.screenshots('mend');
    await app.press('4. Nbd2');
    await stored(app, '4. Nbd2 c5 5. Ne5 Nc6 6. Ndf3 1-0');
  });
});
