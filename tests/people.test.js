import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { openPgn } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { search, serveSites, trained } from './harness/rivals.js';

const overTheBoard = (player, count, seed) =>
  generateGames(player, count, { plies: 12, seed })
    .replaceAll('Elo "1500"', 'Elo "2240"')
    .replaceAll('"300+0"', '"5400+30"');

test('a tournament player says who they are, and trains the player whom they searched for', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await app.press('Games');
  await app.press('Import');
  const mine = overTheBoard('Lund, Maria', 20, 1) + overTheBoard('Lund,M', 10, 2);
  await openPgn(app, mine + overTheBoard('Ek, Bo', 8, 3));
  await app.see('Also Lund,M');
  await app.press('Lund, Maria');
  await app.see('now count as yours');
  await app.assertAccessible();
  await app.screenshots('this-is-me');

  await app.press('Make a rival from these games');
  await search(app, 'bo ek');
  assert.equal(await app.count('[aria-label=Players] li'), 1);
  await app.screenshots('player-picker');
  await app.press('Ek, Bo');
  await trained(app, 'Ek, Bo');
  await app.see('About 2240 FIDE · learned from 8 games');
  await app.press('Rivals');
  await app.press('Copy those who beat me');
  await trained(app, 'Those who beat me');

  await app.press('Games');
  await app.see(/^38 games$/m);
  const scrolled = () => app.run('return document.querySelector("main").scrollTop');
  await app.run(`const main = document.querySelector('main');
    return new Promise((scrolled) => { main.onscroll = () => scrolled(); main.scrollTop = 500; })`);
  await app.press('Settings');
  await app.see('2240 FIDE, from your newest games');
  await app.press('Set your rating');
  await app.fill('input[name=rating]', '2275');
  await app.screenshots('own-rating');
  await app.press('Save');
  await app.see('2275 FIDE, as you set it');
  await app.press('Games');
  await until('the list to be where it was left', async () => (await scrolled()) === 500);

  await app.select('select[aria-label=Opponent]', 'Someone else…');
  await search(app, 'Guest 3');
  await app.press('Guest 3');
  await app.see('Your record');
  await app.see(/^4 games$/m);
  await app.assertAccessible();
  await app.screenshots('library-opponent');
});

test('linking a username from the empty report brings its games, and the report', async (t) => {
  const pgn = generateGames('mira', 6, { plies: 12 }).replaceAll('Guest ', 'guest');
  const app = await launch(t, { env: await serveSites(t, pgn) });
  await app.signUp();
  await app.go('Practice', 'My style');
  await app.see('No games of yours yet');
  await app.screenshots('reports-empty');
  await app.press('Find yourself');
  await search(app, 'mira');
  await app.press('mira');
  await app.see('Portrait');
  await app.see('6 games');

  await app.press('Settings');
  await app.press('Unlink mira on Lichess');
  await app.press('Unlink');
  await app.see('assumed until you set it');
  assert.deepEqual((await app.invoke('rivals')).me.aliases, []);
});
