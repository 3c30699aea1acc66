import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { noteCommands } from './harness/commands.js';
import { listedMoves, myTurn, resign, typeMove, useInstantReplies } from './harness/play.js';
import { queueFromFile, trained } from './harness/rivals.js';

/** White's 4. Qf3 misses a mate, which the review offers to play on from. */
const MISSED_MATE = 'e2e4 e7e5 f1c4 b8c6 d1h5 g8f6'.split(' ');

const whiteMs = async (app) => (await app.invoke('current_game')).clocks.whiteMs;

async function start(app, opponent, moves, clock = null) {
  const request = { opponent, side: 'white', start: { fen: null, moves }, clock };
  await app.invoke('start_game', { request });
  await app.press('Play');
  await myTurn(app, moves.length);
}

async function openFromLibrary(app, opponent) {
  await app.press('Games');
  const linkTo = (name) =>
    [...document.querySelectorAll('main a')].find((link) => link.innerText.includes(name));
  await until(`the game against ${opponent}`, async () => {
    await (await app.run(linkTo, opponent)).click();
    return true;
  });
}

test('a game that is interrupted', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await useInstantReplies(app);
  let timedGame, beforeSignOut;

  await t.test('a wrong date or number gets a plain sentence', async () => {
    await queueFromFile(app, 'Mira Varga', 20);
    await trained(app, 'Mira Varga');
    await app.press('Dossier of Mira Varga');
    await app.press('Filters');
    await app.fill('input[name=since]', '2019-02-31');
    await app.press('Retrain');
    await app.see('"2019-02-31" is not a date: February 2019 has 28 days.', 'dialog');
    await app.screenshots('wrong-date');
    await app.press('Close');
    await app.run(() => (location.hash = '#/game?id=-1'));
    await app.see(/^-1 is too small a number\.$/, '[role=alert]');
  });

  await t.test('given moves get no live grade', async () => {
    await app.press('Settings');
    await app.press('Live grades');
    const [rival] = await app.invoke('opponents');
    const callsOf = await noteCommands(app);
    await start(app, rival.id, MISSED_MATE);
    const grade = 'p.row[role=status]';
    await typeMove(app, 'Qf3');
    await app.see('4. Qf3: ', grade);
    assert.equal(await callsOf('grade_move'), 1);
    await myTurn(app, 8);
    await resign(app);
    await app.see('[GivenPlies "6"]', 'textarea[aria-label=PGN]');
    await app.invoke('delete_rival', { id: rival.id.id });
  });

  await t.test('a kill gives back two seconds at most, and a sign-out nothing', async () => {
    const clock = { initialSeconds: 900, incrementSeconds: 0 };
    await start(app, { kind: 'generic', rating: 1200 }, [], clock);
    await typeMove(app, 'Nf3');
    timedGame = (await myTurn(app, 2)).history();
    await until('a long think', async () => (await whiteMs(app)) < 893_000);
    const beforeKill = await whiteMs(app);
    await app.restart();
    assert.ok((await whiteMs(app)) <= beforeKill + 2000);

    await app.find('[role=timer].running');
    beforeSignOut = await whiteMs(app);
    await app.press('Settings');
    await app.press('Switch account');
    await app.press('Ada');
    await app.find('nav');
    assert.ok((await whiteMs(app)) <= beforeSignOut);
  });

  await t.test('Play from here asks first, and outlives the rival', async () => {
    await openFromLibrary(app, 'Mira Varga');
    await app.press('4. Qf3: ');
    await app.press('Play from here');
    await app.see('Your game against Typical 1200 is not over.', 'dialog');
    await app.screenshots('leave-game');
    await app.assertAccessible();
    await app.press('Cancel');
    assert.equal((await app.invoke('current_game')).opponentName, 'Typical 1200');
    await app.pressTwice('Play from here');
    await app.press('Leave it');
    await app.see(/That rival was deleted\. Typical \d+ plays instead\./);
    await app.screenshots('stand-in');
  });

  await t.test('the game that was left is continued from the library', async () => {
    await openFromLibrary(app, 'Typical 1200');
    await app.control('Continue');
    await app.screenshots('continue');
    await app.press('Continue');
    await app.see('Game against Typical 1200', 'h1');
    assert.deepEqual(await listedMoves(app), timedGame);
    assert.ok((await whiteMs(app)) <= beforeSignOut);
    await typeMove(app, 'Nc3');
    await myTurn(app, 4);
  });

  await t.test('an imported game with no result goes to the new-game form', async () => {
    const text = '[White "Ines Roca"]\n[Black "Tomas Lind"]\n\n1. d4 d5 2. c4 e6 *';
    await app.invoke('import_pasted', { text });
    await openFromLibrary(app, 'Ines Roca');
    await app.press('Continue');
    await app.see(/Ines Roca – Tomas Lind\s+1\. d4 d5 2\. c4 e6/);
    await app.see('New game', 'h1');
  });
});
