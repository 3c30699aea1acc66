import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch, SMALL_PHONE } from './harness/app.js';
import { answerDialog, openPgn } from './harness/files.js';
import { listedMoves, myTurn, resign, startFrom, typeMove } from './harness/play.js';
import { queueFromFile, trained } from './harness/rivals.js';

/** White can give mate. */
const MATE_IN_ONE = '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6';
const LATE_MATE = `${MATE_IN_ONE} 4. Qf3 a6 5. a3 h6 6. h3 Rb8 7. d3 Ra8 8. Nc3 Rb8 9. Nge2 Ng8 10. Qxf7#`;
const REVIEW = '[data-report=review]';

test('a finished game is reviewed, and its error can be tried again', async (t) => {
  const app = await launch(t);
  await app.signUp('Ada <b>');
  await app.press('Settings');
  await app.press('Live grades');
  await app.press('Play');
  await app.press('White');
  await startFrom(app, MATE_IN_ONE);
  await typeMove(app, 'Qf3');
  await app.see('4. Qf3: Blunder');
  await resign(app);

  await app.see('Misses mate in 1: 4. Qxf7#.', REVIEW);
  await app.see(/Development[^]*usually/, '[data-report=style]');
  await app.assertAccessible();

  await app.press('Retry');
  await app.select(`${REVIEW} select`, '4. Qxh7');
  await app.press('Play it');
  await app.see('4. Qxh7: blunder');
  await app.press('Try again');
  await app.select(`${REVIEW} select`, '4. Qxf7#');
  await app.press('Play it');
  await app.see('4. Qxf7# is a good move');
  await app.press('Show the answer');

  await app.press('Copy annotated PGN');
  await app.told('Annotated PGN copied');
  assert.match(
    (await app.clipboard()).replaceAll('\n', ' '),
    /4\. Qf3 \$4 .*Blunder\. Misses mate/,
  );
  await app.press('Copy as text');
  await app.told('Report copied');
  assert.match(await app.clipboard(), /4\. Qf3\?\? Blunder[^]*Style of Ada <b>/);

  const file = path.join(app.folder, 'report.html');
  await app.press('Save as page');
  await answerDialog(app, 'Save as', file);
  await app.told('Report saved');
  const page = await readFile(file, 'utf8');
  assert.match(page, /<h1>Ada &lt;b&gt; vs /);
  assert.doesNotMatch(page, /Ada <b>(?![^<]*">)|<script|<link|url\((?!["']?(data:|#))/);

  await app.resize(SMALL_PHONE);
  await app.assertAccessible();
  await app.press('Play from here');
  await app.find('input[name=move]');
  assert.deepEqual(await listedMoves(app), ['e4', 'e5', 'Bc4', 'Nc6', 'Qh5', 'Nf6']);

  await app.press('Reports');
  await app.see(/Traits[^]*To work on/);
  await app.press('Drill 1');
  await app.see('White to move. Find something better', 'dialog');
  await app.assertAccessible();
});

test('given moves are shown as given, and count for nothing', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Library');
  await app.press('Import');
  await openPgn(app, `[White "Ines"] [Black "Otto"] [GivenPlies "3"] ${LATE_MATE} 1-0`);
  await app.press('See the library');
  await app.press('Ines');

  await app.see('The moves up to 2. Bc4 were given, and are not graded.', REVIEW);
  await app.see('Accuracy over 8 moves', REVIEW);
  await app.see(/Played like about \d{3,4}[^]*from 8 moves/, '[data-report=level]');
  await app.run(
    (slider) => {
      slider.value = 3;
      slider.dispatchEvent(new Event('input', { bubbles: true }));
      slider.scrollIntoView();
    },
    await app.find(`${REVIEW} input[type=range]`),
  );
  await app.see('2. Bc4: Given', REVIEW);
  await app.assertAccessible();
  await app.screenshots('review-given');
});

test('a rival is scouted and measured, and played from one of their lines', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Reports');
  await app.see('No games of yours yet');
  await queueFromFile(app, 'Mira Varga');
  await trained(app, 'Mira Varga');

  await app.press('Reports');
  await app.select('select', 'Mira Varga');
  await app.press('Style');
  await app.see(/Mira Varga tends to/);
  await app.press('Fianchetto');
  await app.see('Bishops developed to the long diagonal.', 'dialog');
  await app.assertAccessible();
  await app.press('Close');
  await app.assertAccessible();

  await app.press('Scouting');
  await app.see(/They play[^]*1\. b3\s+100%, 20 games/);
  await app.assertAccessible();
  await app.press('1. b3');
  await app.press('Play this line');
  assert.deepEqual((await myTurn(app, 1)).history(), ['b3']);
});
