import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { launch, SMALL_PHONE } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { myTurn } from './harness/play.js';
import { search, serveSites, trained } from './harness/rivals.js';

const broadcast = (name, id, count, seed) =>
  generateGames(name, count, { plies: 16, seed })
    .replaceAll('Elo "1500"', 'Elo "2090"')
    .replaceAll('"300+0"', '"5400+30"')
    .replace(new RegExp(`\\[(White|Black) "${name}"\\]`, 'g'), `$&\n[$1FideId "${id}"]`);

const FILES = {
  '2026-10.pgn': broadcast('Orlik, Dana', 99000001, 8, 1) + broadcast('Lund, Ada', 99000003, 3, 2),
  '2026-11.pgn': broadcast('Orlik, Dana', 99000001, 4, 3),
  'week.pgn': broadcast('Orlik,D', 99000001, 2, 4),
  'mega.cbh': 'x',
  'fide.json': JSON.stringify([
    {
      id: 99000001,
      name: 'Orlik, Dana',
      federation: 'CZE',
      year: 1998,
      title: 'WFM',
      standard: 2104,
    },
    { id: 99000002, name: 'Orlik, Dana', federation: 'POL', year: 2011, standard: 1612 },
    { id: 99000003, name: 'Lund, Ada', federation: 'SWE', standard: 2110 },
  ]),
};

test('from an empty app and a name to sparring', async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'copychess-files-'));
  t.after(() => rm(folder, { recursive: true }));
  const file = (name) => path.join(folder, name);
  for (const [name, text] of Object.entries(FILES)) await writeFile(file(name), text);
  const online = generateGames('danka', 5, { plies: 16, seed: 5 }).replaceAll('Guest ', 'guest');
  const months = ['2026-10.pgn', '2026-11.pgn'].flatMap((name) => ['--month', file(name)]);
  const env = await serveSites(t, online, ...months, '--fide', file('fide.json'));
  const app = await launch(t, { size: SMALL_PHONE, env });
  const look = async (name) => {
    await app.assertAccessible();
    await app.screenshots(`reference-${name}`);
  };

  await t.test('the first launch finds the user', async () => {
    await app.press('Start playing');
    await search(app, 'ada lund');
    await look('who');
    await app.press('Lund, Ada');
    await app.see('Against Bobby Fischer', 'h1');
    assert.equal((await app.invoke('rivals')).me.rating.value, 2110);
  });

  await t.test('a name shows namesakes, and their games once the broadcasts are in', async () => {
    await app.press('Rivals');
    await app.press('Add rival');
    await search(app, 'Dana Orlík');
    await app.see(/CZE · 2104 FIDE[^]*No games[^]*POL · 1612 FIDE[^]*No games/);
    await look('no-games');
    await app.press('Get tournament games');
    await app.see('2 months to download: 1 MB', 'dialog');
    await look('offer');
    await app.press('Download');
    await app.told('Your library has 3 new games of yours.');
    await app.see(/WFM[^]*12 games[^]*POL[^]*No games/, '[aria-label=Players]');
    await look('found');
  });

  await t.test('one press makes the rival, who is played', async () => {
    await app.press('Orlik, Dana');
    await app.see('learned from 12 games');
    await look('rival');
    await app.press('Play Orlik, Dana');
    await app.press('Black');
    await app.press('Start game');
    await myTurn(app, 1);
    const [{ id }] = (await app.invoke('rivals')).rivals;
    const line = { fen: null, moves: [] };
    const [usual] = await app.invoke('likely_moves', { opponent: { kind: 'rival', id }, line });
    assert.equal(usual.suggestion.san, 'b3');
  });

  await t.test('the same name leads to the same rival, who takes an online account', async () => {
    await app.run(() => history.back());
    await app.press('Rivals');
    await app.press('Add rival');
    await search(app, 'ratings.fide.com/profile/99000001');
    await app.see('Your rival');
    await app.press('Orlik, Dana');
    await app.press('Add games');
    await search(app, 'danka');
    await app.press('danka');
    await app.see('learned from 17 games');
    assert.equal((await app.invoke('rivals')).rivals.length, 1);
  });

  await t.test('a file brings news, and a ChessBase file advice', async () => {
    await app.go('Games', 'Reference');
    await app.see('CC BY-SA 4.0');
    for (const name of ['mega.cbh', 'week.pgn']) {
      await app.press('Add files');
      await answerDialog(app, 'Open reference games', file(name));
    }
    await app.see('mega.cbh: this is a ChessBase database', '[data-job=failed]');
    await app.see('Orlik, Dana has 2 new games to learn from.', 'main');
    await app.see('17 games in 1 MB');
    await look('sources');
    await app.press('Rivals');
    await trained(app, 'Orlik, Dana');
    await app.see('learned from 19 games');
    await app.press('Dismiss the news');
  });

  await t.test('the explorer filters the reference, and a game opens and is copied', async () => {
    await app.press('Games');
    await app.press('Analysis');
    await app.press('Explore');
    await app.select('select[aria-label="Whose games"]', 'Reference games');
    await app.see('17 games got here');
    await look('explorer');
    for (const [rating, total] of [
      ['2100', 'No game got'],
      ['2000', '17 games got'],
    ]) {
      await app.press('Filters');
      await app.fill('input[name=minRating]', rating);
      await app.press('Apply');
      await app.see(total);
    }
    await app.click('[aria-label=Explorer] li a');
    await app.see('Orlik', 'h1');
    await look('game');
    await app.press('Copy to my library');
    await app.told('The game is in your library');
    await app.go('Games', 'Library');
    await app.see(/^9 games$/m);
  });

  await t.test('a source is removed, and the rival keeps its games', async () => {
    await app.go('Games', 'Reference');
    await app.press('Remove Lichess broadcasts');
    await app.press('Remove');
    await app.see('2 games in 1 MB');
    const [{ sources }] = (await app.invoke('rivals')).rivals;
    assert.deepEqual(
      sources.map(({ games }) => games),
      [14, 5],
    );
  });
});
