import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { SMALL_PHONE, launch, until } from './harness/app.js';
import { resign, typeMove, useInstantReplies } from './harness/play.js';
import { listenToSpeech } from './harness/speech.js';

const STATUS = '[data-testid=status]';
const DIALOG = 'dialog[open]';
const TALL_PHONE = { width: 390, height: 844 };
const PHONES = { tall: TALL_PHONE, small: SMALL_PHONE };
const WALLED = 'k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1';

async function startBlind(app, blindfold, start, more = {}) {
  const opponent = { kind: 'generic', rating: 1500 };
  const request = { opponent, side: 'white', start: { fen: null, moves: [], ...start }, ...more };
  await app.invoke('start_game', {
    request: { ...request, blindfold: { checkEvery: 0, ...blindfold } },
  });
  await app.see(/^Your move/, STATUS);
}

async function enter(app, text, field = 'move') {
  await app.fill(`input[name=${field}]`, text);
  await app.keys(Key.ENTER);
}

/** Runs in the page: where each key, square and tool is. It fails if one is off the screen. */
function placesOf(selector) {
  return [...document.querySelectorAll(selector)].map((key) => {
    const { left, top, right, bottom } = key.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5)
      throw new Error(`Off the screen: ${key.outerHTML}`);
    return [left, top, right, bottom].map(Math.round).join();
  });
}

test('no key moves under a thumb', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE, env: (await listenToSpeech(t)).env });
  const keys = () => app.run(placesOf, '[data-key], [data-square], .toolbar button, form button');
  await app.signUp();
  await useInstantReplies(app);
  for (const [phone, size] of Object.entries(PHONES)) {
    for (const [stage, tabs] of [
      ['noBoard', 'shown'],
      ['noBoard', 'hidden'],
      ['emptyBoard', 'hidden'],
    ]) {
      await t.test(`${stage} at ${size.width}x${size.height}, with the tabs ${tabs}`, async () => {
        await app.resize(size);
        const clock = { initialSeconds: 900, incrementSeconds: 0 };
        await startBlind(app, { stage }, { moves: 'd2d4 d7d5 g1f3 g8f6'.split(' ') }, { clock });
        if (tabs === 'shown') for (const name of ['More', 'Show the tabs']) await app.press(name);
        await app.nextFrame();
        const before = await keys();
        assert.ok(before.length > 30);
        const areStill = async (name) => {
          await app.nextFrame();
          assert.deepEqual(await keys(), before, name);
          await app.screenshots(`keys-${stage}-${tabs}-${name}`, { [phone]: size });
        };
        for (const [name, text, shown] of [
          ['illegal', 'Bb5', 'Illegal move.'],
          ['answer', 'where are my pieces', "White's pawns are"],
          ['choice', 'Nd2', 'Did you mean'],
          ['resign', 'resign', 'Do you resign?'],
          ['reply', 'Nxc3+', /nothing to take on c3[^]*Your move\s+3… /],
        ]) {
          await enter(app, text);
          await app.see(shown, STATUS);
          await areStill(name);
        }
        if (stage !== 'noBoard') return;
        const pointer = () => app.driver.actions({ async: true });
        await pointer()
          .move({ origin: await app.control('Peek') })
          .press()
          .perform();
        await app.find('cg-board piece');
        await areStill('peek');
        await pointer().release().perform();
      });
    }
  }
});

test('no key moves in a blindfold drill', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  const keys = () => app.run(placesOf, '[data-key], form button, .actions button');
  await app.signUp();
  const text = '[White "Bo"] [Black "Ada"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0';
  await app.invoke('import_pasted', { text });
  await app.invoke('claim', { alias: { name: 'Ada', fideId: null, site: null } });
  await app.press('Practice');
  await app.see('1 drill due');
  await app.press('Blindfold');
  await app.press('Start drilling');
  await app.find('[data-key]');
  for (const [phone, size] of Object.entries(PHONES)) {
    await app.resize(size);
    const places = [];
    for (const [move, shown] of [
      ['Bc5x9', 'Type a move such as'],
      ['Ne7', 'Did you mean'],
      ['f6', 'pinned'],
    ]) {
      await enter(app, move, 'board-move');
      await app.see(shown);
      places.push(await keys());
    }
    assert.deepEqual(places.slice(1), places.slice(0, -1));
    await app.screenshots('keys-drill', { [phone]: size });
  }
});

test('checks and questions by keyboard', async (t) => {
  const speech = await listenToSpeech(t);
  const app = await launch(t, { env: speech.env });
  const spoken = (pattern) =>
    until(`${pattern} to be spoken`, () => speech.spoken.some((words) => pattern.test(words)));
  await app.signUp();
  await useInstantReplies(app);

  await t.test('a check is answered by typing, and a move is no answer', async () => {
    await startBlind(app, { stage: 'mineHidden', checkEvery: 1 }, { fen: WALLED });
    await enter(app, 'Kb1');
    await app.see("Place White's king", DIALOG);
    await typeMove(app, 'Kc1');
    await app.see('The check comes first.', DIALOG);
    await app.screenshots('check-first', PHONES);
    await enter(app, 'bravo one', 'answer');
    await app.see("Right. White's king is on b1.", STATUS);
    await enter(app, 'Kc1');
    await app.press('Skip');
    await app.see('Skipped.', STATUS);
  });

  await t.test('the position is rebuilt by typing and tapping together', async () => {
    await enter(app, 'Kd1');
    await app.see('Rebuild the position', DIALOG);
    const { moves } = (await app.invoke('current_game')).board;
    await app.resize(SMALL_PHONE);
    const squares = () => app.run(placesOf, 'dialog cg-board, dialog form > *:not(input)');
    const before = await squares();
    await enter(app, `black king ${moves.at(-1).san.slice(1)}, pawns a5 c5 e5 g5`, 'answer');
    await app.see("Black's pawns on a5, c5, e5 and g5.", DIALOG);
    assert.deepEqual(await squares(), before);
    await app.press('white pawn');
    for (const square of ['a4', 'c4', 'e4', 'g4'])
      await app.click(`dialog [data-square=${square}]`);
    await enter(app, 'white king d1', 'answer');
    await app.find('[aria-label="d1, white king"]');
    await app.screenshots('rebuild-typed', { ...PHONES, desktop: { width: 1180, height: 800 } });
    await app.assertAccessible();
    await app.press('Check');
    await app.see('Right. Every piece is in its place.', STATUS);
  });

  await t.test('a takeback closes the question of resigning', async () => {
    await enter(app, 'resign');
    await app.see('Do you resign?', STATUS);
    await app.press('More');
    await app.press('Takeback');
    await app.see(/^Your move/, STATUS);
    await enter(app, 'yes');
    await app.see(/^Last move: [^]*Your move\./, STATUS);
  });

  await t.test('bc4 is asked about, and a move out of turn is answered aloud', async () => {
    await startBlind(app, { stage: 'noBoard' }, { moves: 'e2e4 e7e5 b2b3 a7a6'.split(' ') });
    // The opponent waits, as if it were thinking.
    await app.invoke('leave_game');
    await enter(app, 'bc4');
    await spoken(/Did you mean bishop C4\?/);
    await app.press('Bc4');
    await app.see('is thinking', STATUS);
    await enter(app, 'Nf3');
    await spoken(/^It is not your move\.$/);
    await app.invoke('attend_game', { instantReplies: true });
  });

  await t.test('the game has one accuracy, and its PGN has the counts', async () => {
    await startBlind(app, { stage: 'noBoard' }, {});
    await enter(app, 'Bb5');
    for (const [index, move] of ['a3', 'h3', 'Ra2', 'Rh2', 'Nf3'].entries()) {
      await enter(app, move);
      await app.see(new RegExp(`^${index + 1}… `), '[data-testid=last-move]');
    }
    await resign(app);
    await app.see(/\[BlindfoldPeeks "0"\][^]*\[BlindfoldIllegalTries "1"\]/, '[aria-label=PGN]');
    await app.see(/\d+%/, '.ring');
    const [reviewed] = /\d+%/.exec(await app.text('.ring'));
    await app.see(`Blindfold: ${reviewed} over 1 game`, '[aria-label="Blindfold report"]');
  });
});

test('an exercise of the picture starts with no square marked', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  await app.signUp();
  const text = `[White "Ada"] [Black "Bo"] 1. e4 e5 2. Nf3 d6 3. d4 f6 4. c3 c6 5. a3 a6 6. b3 b6 7. h3 h6 *`;
  await app.invoke('import_pasted', { text });
  await app.invoke('claim', { alias: { name: 'Ada', fideId: null, site: null } });
  await app.go('Practice', 'Visualisation');
  await app.press('Follow a game');
  await app.click('[data-square=h5]');
  await app.press('Show the answer');
  await app.press('Another');

  // After a failure the stretch is of two plies, in which only pawns move.
  await app.see(/^1\. e4 e5$/, '[data-testid=moves]');
  await app.see("Where are White's pawns that have moved?");
  for (const square of ['d4', 'e4', 'd4']) await app.click(`[data-square=${square}]`);
  await app.see(/^e4$/, 'input[name=answer]');
  assert.equal(await app.count('[data-square][aria-pressed=true]'), 1);
  await app.screenshots('picture-marked', PHONES);
  await app.press('Answer');
  await app.see("Where are White's knights?");
  await enter(app, 'bravo one and foxtrot three', 'answer');
  await app.see(/^3… f6 /, '[data-testid=moves]');
});
