import assert from 'node:assert/strict';
import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { answerDialog, openPgn } from './harness/files.js';
import { generateGames } from './harness/games.js';

const MARKUP = '<img src=x id=injected>';

test('games are imported, found, opened, exported and deleted', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Games');
  await app.press('Import');
  await openPgn(
    app,
    `${generateGames('Mira', 60, { plies: 8 })}[White "Otto"]\n\n1. e4 e5 2. Ke3 *\n`,
  );
  await app.see('games.pgn: 60 games');
  await app.see('Game 61: move 2, Ke3, is illegal');
  await app.assertAccessible();
  await app.screenshots('import');

  await app.press('Paste PGN');
  await app.fill('textarea', `[White "${MARKUP}"] [Black "Otto"] 1. e4 c5 1-0`);
  await app.press('Read games');
  await app.see('Pasted text: 1 game');
  await app.press('See the library');
  await app.see('61 games');
  await app.assertAccessible();
  await app.screenshots('library');
  await app.press('Next page');
  await app.see(MARKUP);
  assert.equal(await app.count('#injected'), 0);

  await app.fill('input[type=search]', 'no such player');
  await app.press('Clear filters');
  await app.select('select[aria-label=Opening]', 'Sicilian Defense (1)');
  await app.press(MARKUP);
  await app.see(/1\.\s+e4\s+c5/);
  await app.screenshots('library-game');
  await app.press('Back');

  await app.press('Review these games in the background');
  await app.told('The review of 1 game is finished');

  const file = path.join(app.folder, 'found.pgn');
  await app.see(/^1 game$/m);
  await app.press('Export');
  await answerDialog(app, 'Save as', file);
  await app.told('Games saved');
  assert.deepEqual((await readFile(file, 'utf8')).match(/^\[White .*/gm), [`[White "${MARKUP}"]`]);

  await app.press('Delete these games');
  await app.press('Delete');
  await app.see('60 games');
});

test('an import that is killed goes on at the next start', async (t) => {
  const app = await launch(t);
  const file = path.join(app.folder, 'slow.pgn');
  // Nothing is written to this pipe, so the import waits for the kill.
  await app.tool('mkfifo', file);
  await app.signUp();
  await app.press('Games');
  await app.press('Import');
  await app.press('Open files');
  await answerDialog(app, 'Open PGN files', file);
  await app.control('Cancel The import');

  await rm(file);
  await writeFile(file, generateGames('Mira', 7, { plies: 8 }));
  await app.restart();
  await app.press('Games');
  await app.see('7 games');
  await until('the import to end', async () => (await app.invoke('rivals')).jobs.length === 0);
});

test('an import keeps the device awake, and is cancelled and taken up again', async (t) => {
  const app = await launch(t);
  const file = path.join(app.folder, 'slow.pgn');
  await app.tool('mkfifo', file);
  await app.signUp();
  await app.driver.executeScript(() => {
    window.locks = 0;
    const request = async () => (window.locks++, { release: () => window.locks-- });
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  });
  const holds = (count) =>
    until(`${count} locks`, async () => (await app.driver.executeScript('return locks')) === count);
  await app.press('Games');
  await app.press('Import');
  await app.press('Open files');
  await answerDialog(app, 'Open PGN files', file);
  await holds(1);
  await app.screenshots('importing');
  await app.press('Cancel The import');
  await app.see('Stopped early');
  await holds(0);
  await app.screenshots('import-stopped');

  await writeFile(file, '');
  await rm(file);
  await writeFile(file, generateGames('Mira', 7, { plies: 8 }));
  await app.press('Retry The import');
  await app.see('slow.pgn: 7 games');
});

test('the list follows its data, and what is deleted waits in the bin', async (t) => {
  const app = await launch(t);
  await app.signUp();
  const paste = (text) => app.invoke('import_pasted', { text });
  await app.press('Games');
  await app.see('No games yet');
  await paste(generateGames('Mira', 19, { plies: 12 }));
  await app.see(/^19 games$/m);

  await app.press('Delete these games');
  await app.see('Delete 19 games?');
  await paste('[White "Lund, Maria"] [Black "Ek"] [Event "Malmö Open"] 1. h4 a5 2. Rh3 Ra6 1-0');
  await app.press('Delete');
  await app.see(/^1 game$[^]*Malmö Open/m);

  await app.press('Bin');
  await app.see(/19 games\s+Library · 30 days left/);
  await app.assertAccessible();
  await app.screenshots('bin');
  await app.press('Bring back 19 games');
  await app.see('The bin is empty');
  await app.press('Library');
  await app.see(/^20 games$/m);
  await app.fill('input[type=search]', 'Mira');
  await app.select('select[aria-label=Colour]', 'With Black');
  await app.see(/^9 games$/m);
  await app.select('select[aria-label=Colour]', 'Either colour');
  await app.assertAccessible();
  await app.screenshots('library-sorted');

  await app.fill('input[type=search]', 'rnbqkbnr/1ppppppp/8/p7/7P/8/PPPPPPP1/RNBQKBNR');
  await app.see(/^1 game$/m);
  await app.press('Lund, Maria');
  await app.see('a5', '[aria-label=Moves] [aria-current=true]');
  await app.press('Delete this game');
  await app.press('Delete');
  await app.press('Bin');
  await app.press('Erase Lund, Maria – Ek');
  await app.press('Erase');
  await app.see('The bin is empty');
});
