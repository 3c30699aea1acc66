import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch, SMALL_PHONE, until } from './harness/app.js';
import { answerDialog, openPgn } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { myTurn } from './harness/play.js';
import { queueFromFile, search, serveSites, trained } from './harness/rivals.js';

test('a rival from a file survives a kill, and travels as a model file', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Rivals');
  await app.see('No rivals yet');
  await app.screenshots('rivals-empty');
  await app.press('Add rival');
  await openPgn(app, 'Nothing but a shopping list.', 'list.pgn');
  await app.see('no games found');

  await queueFromFile(app, 'Mira Varga');
  await app.restart();
  await app.press('Rivals');
  await trained(app, 'Mira Varga');
  await app.assertAccessible();

  await app.press('Dossier of Mira Varga');
  await app.see('learned from 40 games');
  await app.see('Trained without Maia');
  await app.assertAccessible();
  await app.screenshots('rival');
  const file = path.join(app.folder, 'mira.copychess');
  await app.press('Export model');
  await answerDialog(app, 'Save as', file);
  await app.told('Model saved');
  await app.press('Delete');
  await app.press('Delete');
  await app.see('No rivals yet');

  const damaged = path.join(app.folder, 'damaged.copychess');
  await writeFile(damaged, 'not a model');
  await app.press('Import a model file');
  await answerDialog(app, 'Open a model', damaged);
  await app.see(/model/, '[role=alert]');
  await app.press('Import a model file');
  await answerDialog(app, 'Open a model', file);
  await trained(app, 'Mira Varga');
});

test('a rival by username, on a small phone, with Maia out of reach', async (t) => {
  const pgn = generateGames('mira', 60, { plies: 20 }).replaceAll('Guest ', 'guest');
  const env = await serveSites(t, pgn, '--closed', 'guest1', '--delay-ms', '40');
  const app = await launch(t, { size: SMALL_PHONE, env });
  await app.signUp();
  await app.openSettings();
  await app.press('Change how Maia is used');
  await app.see('University of Toronto', 'dialog');
  await app.assertAccessible();
  await app.press('Download Maia');
  await app.see('Downloaded as each rival needs it');
  await app.press('Rivals');
  await app.press('Add rival');
  await search(app, 'nobody');
  await app.see('Nobody was found for “nobody”');
  await search(app, 'guest1');
  await app.see('is closed');
  await search(app, 'https://lichess.org/@/Mira');
  await app.see('60 games');
  await app.assertAccessible();
  await app.screenshots('add-rival');

  await app.press('mira');
  await trained(app, 'mira');
  await app.see('learned from 60 games');
  await app.see('Maia could not be loaded');

  await app.press('Rivals');
  await app.press('Find yourself');
  await search(app, 'mira');
  await app.press('mira');
  await app.press('Copy those who beat me');
  await trained(app, 'Those who beat me');
  await app.assertAccessible();
  await app.screenshots('rivals');
  assert.equal((await app.invoke('opponents')).length, 2);
});

test('a rival with no games is played, and prepared against, as a typical player', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  await app.signUp();
  const fide = { scale: 'fide', speed: null };
  await app.invoke('set_own_rating', { rating: { value: 2050, pool: fide } });
  await app.press('Rivals');
  await app.press('Add rival');
  await search(app, 'Ek, Bo');
  await app.see('Nobody was found');
  await app.press('Search chess-results');
  assert.match(
    await until('the link', () => app.openedUrl()),
    /^https:..chess-results.com.PartieSuche/,
  );
  await app.press('Use their rating alone');
  await app.fill('input[name=rating]', '1950');
  await app.assertAccessible();
  await app.screenshots('add-rival-rating');
  await app.press('Add this rival');
  await trained(app, 'Ek, Bo');
  await app.see('A typical player of 1950 FIDE');
  await app.screenshots('rival-no-games');
  await app.press('Plan');
  await app.see('Ek, Bo', 'h1');
  await app.screenshots('plan-no-games');

  await app.press('Rivals');
  await app.press('Play Ek, Bo');
  await app.see(/Typical player[^]*2050[^]*FIDE/);
  await app.press('Black');
  await app.screenshots('choose-fide');
  await app.press('Start game');
  await myTurn(app, 1);
  await app.see(/^Known theory: played in [\d,]+ tournament games/, '[data-testid=following]');
  await app.screenshots('game-theory');
});
