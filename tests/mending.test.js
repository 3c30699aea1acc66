import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { openPgn } from './harness/files.js';

const GAMES = `[White "Lind"] [Black "Roca"] [Date "9.3.2024"]
1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 c5 5. c3 Nc6 6. Nd2 Bd6 {Best.} 7. O-O O-O 8. Re2 e5 1-0

[White "Otto"] [Black "Roca"]
1. e4 e5 2. Nf4 Nc6 3. Bb5 a6 0-1
`;

const copied = (app, text) =>
  until(`"${text}" in the PGN`, async () => {
    const pgn = (await app.text('textarea[aria-label=PGN]')).replaceAll('\n', ' ');
    assert.ok(pgn.includes(text), pgn);
    return true;
  });

test('the games of a file are mended, whether they were cut short or skipped', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Games');
  await app.press('Import');
  await openPgn(app, GAMES);
  await app.see('Game 1: it is cut short, as its move 6, Nd2, is ambiguous');
  await app.assertAccessible();
  await app.screenshots('import-cut');

  await app.press('Mend game 2');
  await app.press('2. Nf3');
  await copied(app, '2. Nf3 Nc6 3. Bb5 a6 0-1');
  await app.press('Back');

  await app.press('Mend game 1');
  await app.press('6. Nbd2');
  await app.see('Its move 8, Re2, is illegal.');
  await app.press('End the game here');
  await copied(app, '7. O-O O-O {[Not read: 8. Re2 e5]} 1-0');
  await app.screenshots('game-cut');

  await app.press('Mend');
  await app.press('8. Re1');
  await copied(app, '6. Nbd2 Bd6 {Best.} 7. O-O O-O 8. Re1 e5 1-0');
  await copied(app, '[Date "2024.03.09"]');
  await app.press('Games');
  await app.see('2 games');
});
