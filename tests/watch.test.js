import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { DESKTOP, PHONE, SMALL_PHONE, launch, until } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { listedMoves, movesIn } from './harness/play.js';

const SIZES = {
  desktop: DESKTOP,
  phone: PHONE,
  small: SMALL_PHONE,
  landscape: { width: 640, height: 360 },
};

const listed = (app, plies) =>
  until(`${plies} plies`, async () => (await listedMoves(app)).length >= plies);

async function seat(app, side, ...presses) {
  await app.press(`${side}:`);
  for (const name of presses) await app.press(name);
  await app.screenshots(`watch-choose-${side.toLowerCase()}`);
  await app.press('Done');
}

test('watching two opponents', async (t) => {
  const app = await launch(t);
  await app.signUp();

  await t.test('Fischer plays Carlsen, and can be paused, stepped and taken over', async () => {
    await app.go('Play', 'Watch');
    await app.see(/White:\s+Bobby Fischer\s+A statistical imitation\s+Black:\s+Magnus Carlsen/);
    await app.screenshots('watch-start', SIZES);
    await app.press('Watch a game');
    await app.press('Instant');
    await listed(app, 6);
    await app.press('Pause');
    await app.control('Resume');
    const paused = await listedMoves(app);
    await app.screenshots('watch-game', SIZES);
    await app.assertAccessible();
    await app.press('Step');
    await listed(app, paused.length + 1);
    assert.deepEqual((await listedMoves(app)).slice(0, -1), paused);

    await app.press('Back');
    await app.press('Flip');
    await app.press('Games');
    await app.see('No games yet');
    await app.press('Play');
    await app.control('Resume');
    await app.find('.orientation-black');
    assert.equal((await listedMoves(app)).length, paused.length + 1);
    await app.press('Take over');
    await app.screenshots('watch-take-over');
    const [side, opponent] = paused.length % 2 ? ['Black', 'Bobby'] : ['White', 'Magnus'];
    await app.press(`${side}, against ${opponent}`);
    await app.see('Your move');
    await app.see(`Game against ${opponent}`, 'h1');
    assert.deepEqual(await listedMoves(app), paused);
  });

  await t.test('a series runs in the background, from an opening', async () => {
    await app.press('New');
    await app.press('Watch');
    await app.see('Bobby Fischer against Magnus Carlsen is paused');
    await seat(app, 'White', 'People');
    await seat(app, 'Black', 'Bots', 'Old Reliable');
    await app.select('select[name=clock]', '3 min');
    await app.press('Opening');
    await app.fill('input[name=opening]', 'B20');
    await app.press('B20 Sicilian Defense');
    await app.press('Run a series');
    await app.fill('input[name=games]', '3');
    await app.screenshots('watch-series-dialog');
    await app.press('Start the series');
    await app.find('[aria-label=Series]');
    await app.press('Games');
    await app.told('The series is over');

    await app.go('Play', 'Watch');
    await app.see(/95% interval of \d+% to \d+%/, '[aria-label=Series]');
    await app.press('Copy PGN');
    await app.told('PGN copied');
    await app.screenshots('watch-series');
    await app.assertAccessible();
    const pgn = await app.clipboard();
    const games = pgn.split(/(?=\[Event )/);
    assert.deepEqual(
      games.map((game) => [/\[White "(.*)"/.exec(game)[1], movesIn(game)[1]]),
      ['Typical 1500 (model)', 'Old Reliable', 'Typical 1500 (model)'].map((name) => [name, 'c5']),
    );
    for (const tag of ['[GivenPlies "2"]', '[TimeControl "180+0"]'])
      assert.ok(games.every((game) => game.includes(tag)));
    const file = path.join(app.folder, 'series.pgn');
    await app.press('Save PGN');
    await answerDialog(app, 'Save as', file);
    await app.told('PGN saved');
    assert.equal(await readFile(file, 'utf8'), pgn);

    await app.press('Game 2');
    await listed(app, 3);
    assert.deepEqual(await listedMoves(app), movesIn(games[1]));
  });

  await t.test('a series is stopped, resumed and discarded', async () => {
    for (const step of ['Play', 'New game', 'Watch']) await app.press(step);
    await app.press('Discard the series');
    await app.press('Discard');
    await until('no series', async () => (await app.count('[aria-label=Series]')) === 0);
    await app.press('Run a series');
    await app.fill('input[name=games]', '1000');
    await app.press('Start the series');
    await app.see(/[1-9]\d* of 1,000 games/);
    await app.screenshots('series-running');
    await app.press('Cancel The series');
    await app.see('Cancelled');
    const played = (await app.invoke('series')).games.length;
    await app.press('Retry The series');
    await until('another game', async () => (await app.count('[aria-label=Games] li')) > played);
    await app.press('Cancel The series');
    await app.see('Cancelled');
  });

  await t.test('a watched game ends with its result', async () => {
    await app.press('Paste moves');
    await app.fill('textarea[name=moves]', '7k/8/8/8/8/8/8/KR6 w - - 96 80');
    await app.press('Use these');
    await app.see('Pasted');
    await app.press('Watch a game');
    await app.see('½–½', '[aria-label=Result]');
    await app.screenshots('watch-result');
  });
});
