import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { SMALL_PHONE, launch, until } from './harness/app.js';
import { openPgn } from './harness/files.js';
import { drawnPieces, listedMoves, typeMove } from './harness/play.js';

const MATED = '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0';
const SAFE = '1. d4 d5 2. c4 e6 3. Nc3 Nf6 0-1';
/** Ada is mated in her first twelve games, and wins the next twelve. */
const GAMES = Array.from({ length: 24 }, (_, day) => {
  const date = `2024.03.${String(day + 1).padStart(2, '0')}`;
  return `[White "Guest ${day}"] [Black "Ada"] [Date "${date}"] ${day < 12 ? MATED : SAFE}\n\n`;
}).join('');

test('my games are reviewed in the background, and their mistakes drilled', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Games');
  await app.press('Import');
  await openPgn(app, GAMES);
  await app.invoke('claim', { alias: { name: 'Ada', fideId: null, site: null } });

  await t.test('the costliest findings come first, with their games', async () => {
    await app.go('Practice', 'Why I lose');
    await app.see('24 of them reviewed', '[data-report=findings]');
    await app.see('Allowing the opponent a forced mate', '[data-report=findings] h3');
    await app.press('Smaller findings');
    const costs = (await app.text('[data-report=findings]'))
      .match(/(?<=About )\d+(?= Elo)/g)
      .map(Number);
    assert.deepEqual(
      costs,
      costs.toSorted((a, b) => b - a),
    );
    await app.see('As Black against 1. e4, the results are poor');
    await app.see(/Allowing the opponent a forced mate[^]*12 of 24 reviewed games/);
    await app.see('Mistakes have become rarer.');
    await app.assertAccessible();
    await app.screenshots('why-i-lose');
    await app.press('Limit to a period');
    await app.fill('input[name=until]', '2024-03-14');
    await app.keys(Key.TAB);
    await app.see('From 14 games', '[data-report=findings]');
    await app.press('How each loss was decided');
    await app.press('Guest 11');
    await app.see('3... Nf6: Blunder.', '[aria-label=Moves]');
  });

  await t.test('the chart shows the mistake becoming rarer', async () => {
    await app.press('Practice');
    await app.see(/Forced mate allowed\s+Becoming rarer/);
    await app.see('1 drill due');
    await app.assertAccessible();
    await app.screenshots('drills');
  });

  await t.test('a drill is done blindfold, and a wrong answer shows the right one', async () => {
    await app.press('Blindfold');
    await app.press('Start drilling');
    await app.see("White's queen is on h5", '[data-testid=position]');
    assert.deepEqual(await drawnPieces(app), {});
    await app.screenshots('drill-blindfold');
    await typeMove(app, 'a6');
    await app.see('3... a6 is no better than the move played.');
    await app.see(/the threat of mate in 1[^]*was better[^]*It comes back in 1 day/);
    await app.resize(SMALL_PHONE);
    await app.assertAccessible();
    await app.screenshots('drill-solved');
    await app.press('Play on from here');
    await app.find('input[name=move]');
    assert.deepEqual(await listedMoves(app), ['e4', 'e5', 'Bc4', 'Nc6', 'Qh5']);
  });

  await t.test('the schedule outlasts a restart', async () => {
    await app.restart();
    await app.run(() => (location.hash = '#/train'));
    await app.see('Nothing more is due.');
  });
});

test('the picture is trained on my games, and its depth charted', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  await app.signUp();
  await app.go('Practice', 'Visualisation');
  await app.press('Follow a game');
  await app.see('Add games of your own');
  const text = `[White "Ada"] [Black "Bo"] 1. e4 e5 2. Nf3 d6 3. d4 f6 4. c3 c6 5. a3 a6 6. b3 b6 7. h3 h6 *`;
  await app.invoke('import_pasted', { text });
  await app.invoke('claim', { alias: { name: 'Ada', fideId: null, site: null } });

  await app.go('Practice', 'Visualisation');
  await app.press('Follow a game');
  await app.see(/^1\. e4 e5 2\. Nf3 d6$/, '[data-testid=moves]');
  await app.see("Where are White's knights?");
  assert.deepEqual(await drawnPieces(app), {});
  await app.assertAccessible();
  await app.fill('input[name=answer]', 'Bella one, foxtrot three');
  await app.press('Answer');
  await app.see(/^3\. d4 f6 4\. c3 c6 5\. a3$/, '[data-testid=moves]');
  await app.click('[data-square=h5]');
  await app.press('Answer');
  await app.see('Not quite.');
  await until('the true position', async () => (await drawnPieces(app)).a3 === 'white pawn');

  await app.go('Practice', 'Visualisation');
  await app.see('Follow a game: 2 moves');
  await app.assertAccessible();
});
