import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DESKTOP, launch, SMALL_PHONE, until } from './harness/app.js';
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
  await app.openSettings();
  await app.press('Live grades');
  await app.press('Play');
  await app.press('White');
  await startFrom(app, MATE_IN_ONE);
  await typeMove(app, 'Qf3');
  await app.see('4. Qf3: Blunder');
  await resign(app);

  await app.see('Misses mate in 1: 4. Qxf7#.', '[aria-label=Summary]');
  await app.press('Look deeper');
  await until('the deeper review', async () => !(await app.count(`${REVIEW} button`)));
  await app.see('Graded with', REVIEW);
  await app.assertAccessible();

  await app.press('4. Qf3: Blunder');
  await app.press('Retry');
  await typeMove(app, 'Qxh7');
  await app.see('4. Qxh7 is no better than the move played.');
  await typeMove(app, 'Qxf7');
  await app.see('4. Qxf7# is the best move.');
  await app.press('Show the answer');
  await app.see('Qxf7#', '.side-move');

  await app.press('Copy annotated PGN');
  await app.told('Annotated PGN copied');
  assert.match(
    (await app.clipboard()).replaceAll('\n', ' '),
    /4\. Qf3 \$4 .*Blunder\. Misses mate/,
  );
  await app.press('Copy as text');
  await app.told('Report copied');
  assert.match(await app.clipboard(), /4\. Qf3\?\? Blunder/);

  const file = path.join(app.folder, 'report.html');
  await app.press('Save as page');
  await answerDialog(app, 'Save as', file);
  await app.told('Report saved');
  const page = await readFile(file, 'utf8');
  assert.match(page, /<h1>Ada &lt;b&gt; vs /);
  assert.doesNotMatch(page, /Ada <b>(?![^<]*">)|<script|<link|url\((?!["']?(data:|#))/);

  await app.resize(SMALL_PHONE);
  await app.assertAccessible();
  await app.press('4. Qf3: Blunder');
  await app.press('Play from here');
  await app.find('input[name=move]');
  assert.deepEqual(await listedMoves(app), ['e4', 'e5', 'Bc4', 'Nc6', 'Qh5', 'Nf6']);

  await app.press('More');
  await app.press('Show the tabs');
  await app.go('Practice', 'My style');
  await app.see('It is too early to tell');
  await app.press('Why I lose');
  await app.see('no fault has shown in three games yet');
  await app.assertAccessible();
});

test('given moves are shown as given, and count for nothing', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Games');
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
    await app.find('input[type=range]'),
  );
  await app.see('2. Bc4: Given', '[aria-label=Moves]');
  await app.assertAccessible();
  await app.screenshots('review-given');
});

test('a rival is scouted and measured, and played from one of their lines', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.go('Practice', 'My style');
  await app.see('No games of yours yet');
  await queueFromFile(app, 'Mira Varga');
  await trained(app, 'Mira Varga');

  await app.press('Dossier of Mira Varga');
  await app.press('Style');
  await app.see(
    /Classical[^]*Hypermodern[^]*Mira Varga tends to fianchetto/,
    '[data-report=portrait]',
  );
  await app.see(/Those who beat them[^]*Taken together/, '[data-report=beaten-by]');
  await app.press('Hypermodern: games that show it');
  await app.screenshots('style');
  await app.resize(SMALL_PHONE);
  assert.equal((await (await app.find('nav[aria-label=Main]')).getRect()).width, SMALL_PHONE.width);
  await app.resize(DESKTOP);
  await app.click('[data-report=portrait] details[open] a');
  await app.find('[aria-label=Moves]');
  await app.run(() => history.back());
  await app.press('Fianchetto');
  await app.see('Bishops developed to the long diagonal.', 'dialog');
  await until('an arrow with both its ends', () =>
    app.run(() => {
      const arrow = document.querySelector('dialog .cg-shapes line');
      return ['x1', 'y1', 'x2', 'y2'].every((end) => Number.isFinite(+arrow.getAttribute(end)));
    }),
  );
  await app.screenshots('trait-example');
  await app.assertAccessible();
  await app.press('Close');
  await app.assertAccessible();

  await app.press('Dossier');
  await app.see(/Nimzo-Larsen Attack[^]*20 games/, '[data-dossier=white]');
  await app.assertAccessible();
  await app.click('[data-dossier=white] li a');
  await app.see('Analysis', 'h1');
  await app.find('[aria-label=Explorer]');
  await app.keys(Key.HOME);
  await app.see(/b3\s+20\s/, '[aria-label=Explorer]');
  await app.click('[aria-label=Explorer] button.line');
  await app.see('b3', '[aria-label=Moves] [aria-current=true]');
  await app.press('More');
  await app.press('Play Mira Varga from here');
  await app.find('input[name=move]');
  assert.deepEqual((await myTurn(app, 1)).history(), ['b3']);
});
