import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { SMALL_PHONE, launch, until } from './harness/app.js';
import {
  drag,
  drawnPieces,
  listedMoves,
  movesIn,
  myTurn,
  playOut,
  resign,
  startFrom,
  typeMove,
  useInstantReplies,
} from './harness/play.js';
import { listenToSpeech } from './harness/speech.js';

const STATUS = '[data-testid=status]';
const PGN = 'textarea[aria-label=PGN]';

/** Moves the focus with the Tab key until it is on the control called `name`. */
async function tabTo(app, name) {
  const focused = () =>
    app.run(() => {
      const focus = document.activeElement;
      return focus.ariaLabel ?? (focus.labels?.[0] ?? focus).innerText;
    });
  for (let presses = 0; !(await focused()).trim().startsWith(name); presses++) {
    assert.ok(presses < 80, `The Tab key never reaches "${name}"`);
    await app.keys(Key.TAB);
  }
}

async function setOptions(app, choose) {
  await app.press('Options');
  await choose();
  await app.press('Close');
}

test('a blindfold game by keyboard alone, with speech', async (t) => {
  const speech = await listenToSpeech(t);
  const app = await launch(t, { env: speech.env });
  const hear = (pattern) =>
    until(`${pattern} to be spoken`, () => pattern.test(speech.spoken.at(-1)));
  await app.signUp();
  await useInstantReplies(app);
  await app.see('Typical player');
  await tabTo(app, 'Rating');
  await app.keys(Key.END);
  await tabTo(app, 'Blindfold');
  await app.keys(Key.SPACE);
  await tabTo(app, 'Start game');
  await app.keys(Key.ENTER);
  await myTurn(app);

  await typeMove(app, 'g1-f3');
  await myTurn(app, 2);
  await hear(/Black, .*[A-H][56]\.$/);
  assert.match(speech.spoken[0], /^White, knight F3\./);
  assert.ok(
    !speech.commands.some((command) => /SYNTHESIS_VOICE/i.test(command)),
    'listing the voices is slow',
  );
  const heard = speech.spoken.length;
  await tabTo(app, 'Repeat');
  await app.keys(Key.ENTER);
  await until('the move again', () => speech.spoken.length > heard);
  await hear(/^Last move: Black, .* Your move\.$/);

  await typeMove(app, 'where are my knights?');
  await app.see("White's knights are on b1 and f3.", STATUS);
  await typeMove(app, 'Bb5');
  await app.see(/^Illegal move\.\s+Why\?/, STATUS);
  await tabTo(app, 'Why?');
  await app.keys(Key.ENTER);
  await app.see('Your bishop on f1 is blocked by the pawn on e2.', STATUS);
  await app.screenshots('blindfold-illegal');

  await tabTo(app, 'Peek');
  await app.driver.actions({ async: true }).keyDown(Key.SPACE).perform();
  await until('the pieces', async () => (await drawnPieces(app)).f3 === 'white knight');
  await app.driver.actions({ async: true }).keyUp(Key.SPACE).perform();
  await until('an empty board', async () => (await app.count('cg-board piece')) === 0);
  await typeMove(app, 'nc3');
  await myTurn(app, 4);

  const game = await playOut(app, ({ san }) => typeMove(app, san));
  await hear(/(You won|You lost|Draw)\.$/);
  assert.deepEqual(movesIn(await app.text(PGN)), game.history());
  await app.see(
    /Peeks\s+1\s+Questions\s+1\s+Illegal tries\s+1[^]*first failed at move 2/,
    '[aria-label="Blindfold report"]',
  );
});

test('a blindfold game by keypad on a small phone, with no voice', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  const key = async (keys) => {
    for (const key of keys) await app.click(`[data-key="${key}"]`);
  };
  await app.signUp();
  await useInstantReplies(app);
  await app.run((slider) => slider.focus(), await app.find('[aria-label=Rating]'));
  await app.keys(Key.END);
  await app.press('Blindfold');
  await startFrom(app, '1. d4 d5 2. Nf3 Nf6');
  await app.told('no voice');

  await key('Nd2');
  assert.equal((await listedMoves(app)).length, 4, 'nothing is played before it is confirmed');
  await app.press('Move');
  await app.see(/Nbd2/, STATUS);
  await app.screenshots('keypad-ambiguous', { small: SMALL_PHONE });
  await app.press('Nbd2');
  await myTurn(app, 6);

  await app.click('[data-square=h2]');
  await app.click('[data-square=h3]');
  await app.see('h2h3', 'input[name=move]');
  await app.screenshots('keypad', { small: SMALL_PHONE });
  await app.press('Move');
  await myTurn(app, 8);

  await app.press('Ask');
  await app.screenshots('ask', { small: SMALL_PHONE });
  await app.press('white king');
  await app.see("White's king is on e1.", STATUS);
  await key('a3');
  await app.press('Move');
  await myTurn(app, 10);

  const game = await playOut(app, async ({ san }) => {
    await key(san.startsWith('O') ? [san.replace(/[+#]/, '')] : san.replace(/[x+#=]/g, ''));
    await app.press('Move');
    // Without its x, a capture by the b-pawn may be a bishop's.
    await until('the move to be read', async () => (await app.text('input[name=move]')) === '');
    if ((await app.text(STATUS)).includes('Did you mean')) await app.press(san.replace(/[+#]/, ''));
  });
  assert.deepEqual(movesIn(await app.text(PGN)), game.history());
});

test('the blindfold', async (t) => {
  const app = await launch(t);
  await app.signUp();
  await useInstantReplies(app);
  // White is in check and a pawn down, so a sighted board has everything to highlight.
  await startFrom(app, '1. e4 e5 2. d4 exd4 3. Nf3 Bb4+');

  /** The page's markup, less the ids that differ from one mounting to the next. */
  const markup = () =>
    app.run(() => document.querySelector('main').outerHTML.replace(/\bc\d{2,}\b/g, ''));

  await t.test('hides what a sighted board shows', async () => {
    const TELLTALES =
      'square.last-move, square.check, square.move-dest, square.selected, .cg-shapes line, .material piece, [aria-label*="is on"]';
    await app.press('Hint');
    await app.see('The engine plays');
    await until('the telltales', async () => (await app.count(TELLTALES)) >= 6);
    await app.press('Blindfold');
    const stages = {
      'Plain discs for pieces': ['black pawn', 'white pawn'],
      'Only your own pieces': [
        'white bishop',
        'white king',
        'white knight',
        'white pawn',
        'white queen',
        'white rook',
      ],
      "Only the opponent's pieces": [
        'black bishop',
        'black king',
        'black knight',
        'black pawn',
        'black queen',
        'black rook',
      ],
      'An empty board': [],
    };
    for (const [stage, kinds] of Object.entries(stages)) {
      await setOptions(app, () => app.select('select[name=stage]', stage));
      await until(
        stage,
        async () =>
          String([...new Set(Object.values(await drawnPieces(app)))].sort()) === String(kinds),
      );
      await app.screenshots(`stage-${stage.replace(/\W+/g, '-').toLowerCase()}`);
      await drag(app, 'c2', 'c3');
      await app.click('[data-square=b1]');
      assert.equal(await app.count(`${TELLTALES}, piece.dragging, piece.ghost.white`), 0, stage);
      await app.fill('input[name=move]', '');
    }
  });

  await t.test('leaves two different positions the same page', async () => {
    await setOptions(app, () => app.press('Hidden'));
    const pages = [];
    // The next tests play on in the second, which is level so that the opponent never resigns.
    const walled = '6k1/8/8/p1p1p1p1/P1P1P1P1/8/8/1K6 w - - 0 1';
    for (const fen of ['r3k3/8/8/8/1b6/8/8/4K2R w Kq - 0 1', walled]) {
      await app.press('New game');
      await startFrom(app, fen);
      await app.find('[data-square=a1]');
      pages.push(await markup());
    }
    assert.equal(pages[0], pages[1]);
  });

  await t.test('shows the last move when there is no voice to speak it, and no board', async () => {
    await setOptions(app, async () => {
      await app.select('select[name=stage]', 'No board at all');
      await app.press('Every 5');
    });
    await until('no board', async () => (await app.count('cg-board')) === 0);
    await typeMove(app, 'kb2');
    await app.see(/^1… /, '[data-testid=last-move]');
    assert.equal(await app.count('[aria-label=Moves]'), 0);
    await app.screenshots('stage-no-board');
  });

  await t.test('is remembered, and checks the picture of the board', async () => {
    await app.restart();
    for (const [index, move] of ['kb1', 'kc1', 'kd1', 'ke1'].entries()) {
      await app.see(new RegExp(`^${index + 1}… `), '[data-testid=last-move]');
      await typeMove(app, move);
    }
    await app.see(/Place (White|Black)'s/);
    await app.click('dialog [data-square=a3]');
    await app.screenshots('check');
    await app.press('Check');
    await app.see(/Not quite\. \w+'s \w+ is on [a-h][1-8]\./, STATUS);
  });

  await t.test('asks for the whole position at every third check', async () => {
    await app.invoke('start_game', {
      request: {
        opponent: { kind: 'generic', rating: 1500 },
        side: 'white',
        start: { fen: 'k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1', moves: [] },
        blindfold: { stage: 'noBoard', checkEvery: 1 },
      },
    });
    await app.see('Your move', STATUS);
    for (const move of ['kb1', 'kc1']) {
      await typeMove(app, move);
      await app.press('Skip');
      await app.see('Your move', STATUS);
    }
    await typeMove(app, 'kd1');
    await app.see('Rebuild the position');
    for (const [piece, squares] of [
      ['white king', ['d1']],
      ['white pawn', ['a4', 'c4', 'e4', 'g4']],
      ['black pawn', ['a5', 'c5', 'e5', 'g5']],
    ]) {
      await app.press(piece);
      for (const square of squares) await app.click(`dialog [data-square=${square}]`);
    }
    await app.screenshots('rebuild', { small: SMALL_PHONE });
    await app.assertAccessible();
    await app.press('Check');
    await app.see(/Not quite\. The position differs on [a-h][5-8]\./, STATUS);
  });

  await t.test('counts what the player did, and no more', async () => {
    await app.invoke('start_game', {
      request: {
        opponent: { kind: 'generic', rating: 1500 },
        side: 'white',
        start: { fen: 'k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1', moves: [] },
        blindfold: { stage: 'noBoard', checkEvery: 2 },
      },
    });
    await app.see('Your move', STATUS);
    await typeMove(app, "Where is my opponent's king?");
    await app.see("Black's king is on a8.", STATUS);
    await app.fill('input[name=move]', 'kb1');
    await app.pressTwice('Move');
    await app.see(/^1… /, '[data-testid=last-move]');
    await app.keys('kc1', Key.ENTER, Key.ENTER);

    await app.see(/Place (White|Black)'s/);
    await app.driver.actions({ async: true }).move({ x: 5, y: 5 }).press().release().perform();
    await app.keys(Key.ESCAPE, Key.ESCAPE);
    await app.nextFrame();
    assert.ok((await app.invoke('current_game')).board.quiz, 'the check still waits');
    await app.find('dialog[open]');
    await app.press('Skip');
    await app.press('Takeback');
    await app.see(/^1… /, '[data-testid=last-move]');
    await resign(app);
    const report = '[aria-label="Blindfold report"]';
    await app.see(/Blindfold moves\s+1\s[^]*Illegal tries\s+0\s[^]*skipped 1 check /, report);
    assert.doesNotMatch(await app.text(report), /held/);
    await app.run((card) => card.scrollIntoView(), await app.find(report));
    await app.screenshots('blindfold-skipped');
  });
});
