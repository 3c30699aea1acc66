import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { SMALL_PHONE, launch, until } from './harness/app.js';
import { noteCommands } from './harness/commands.js';
import { plugInMicrophone, serveSpeechModel } from './harness/microphone.js';
import { movesIn, typeMove, useInstantReplies } from './harness/play.js';
import { listenToSpeech } from './harness/speech.js';

const STATUS = '[data-testid=status]';
/** Black's king can only go to and fro, and no one resigns so soon. */
const BOXED = '7k/5K2/8/6P1/8/8/8/R5N1 w - - 0 1';

/** The knight goes from e1 to g2 or f3, and Black can only move the king. */
const KNIGHTS = 'k7/8/8/p1p1p1p1/P1P1P1P1/8/1N6/K3N3 w - - 0 1';

const startBlind = (app, fen, blindfold = { stage: 'noBoard', checkEvery: 0 }) =>
  app.invoke('start_game', {
    request: {
      opponent: { kind: 'generic', rating: 1500 },
      side: 'white',
      start: { fen, moves: [] },
      blindfold,
    },
  });

test('a blindfold game by voice alone', async (t) => {
  const [microphone, makers] = [await plugInMicrophone(t), await serveSpeechModel(t)];
  let echo;
  const speech = await listenToSpeech(t, () => echo?.());
  const env = { ...microphone.env, ...makers.env, ...speech.env };
  const app = await launch(t, { env, size: SMALL_PHONE });
  const tally = async () => (await app.invoke('current_game')).board.tally;

  /** Says a recording, and confirms it if asked. As a person would, it says it again if nothing comes of it. */
  async function say(name, answer) {
    const from = speech.spoken.length;
    const since = () => speech.spoken.slice(from).join(' ');
    await until(`${answer} after "${name}"`, async () => {
      await sleep(1500);
      if (answer.test(since())) return true;
      const before = speech.spoken.length;
      await microphone.play(/^Did you say/.test(speech.spoken.at(-1)) ? 'yes' : name);
      await until('an answer', () => speech.spoken.length > before, 15_000);
      return until('the whole answer', () => answer.test(since()), 3000);
    }).catch((cause) => assert.fail(`${cause.message}; it said: ${since()}`));
  }

  await app.signUp();
  await useInstantReplies(app);
  await startBlind(app, BOXED);
  const callsOf = await noteCommands(app);
  await app.run(() => {
    const { createMediaStreamSource } = AudioContext.prototype;
    window.contexts = [];
    AudioContext.prototype.createMediaStreamSource = function (stream) {
      window.contexts.push(this);
      return createMediaStreamSource.call(this, stream);
    };
  });

  await t.test('fetches the model only when told to', async () => {
    await app.press('Speak your moves');
    await app.see('No sound is stored');
    await app.screenshots('speech-consent', { small: SMALL_PHONE });
    assert.deepEqual(makers.asked, []);
    await app.press('Download the speech model');
    await app.control('Listening');
    assert.deepEqual(makers.asked, ['/tokenizer.json', '/model.safetensors']);
  });

  await t.test('answers, counts a lapse but no mishearing, and confirms resigning', async () => {
    await say('where-are-my-rooks', /White's rook is on A1/);
    await app.see(/rook is on a1\.\s+Your move/, STATUS);
    await say('queen-to-hotel-5', /Illegal move: queen to H5/);
    assert.equal((await tally()).illegalTries, 1);
    await app.screenshots('voice-illegal', { small: SMALL_PHONE });
    await say('no', /not counted/);
    assert.equal((await tally()).illegalTries, 0);
    await say('resign', /Do you resign/);
    await say('no', /goes on/);
  });

  await t.test('hears neither chatter nor its own voice', async () => {
    const [spoken, heard] = [speech.spoken.length, await callsOf('hear')];
    await until('the chatter to be listened to', async () => {
      // The app hears nothing while it speaks, and half a remark may sound like a move.
      await sleep(1500);
      await microphone.play('is-there-any-coffee-left');
      return until('a hearing', async () => (await callsOf('hear')) > heard, 5000);
    });
    await app.fill('input[name=move]', '');
    await new Promise((resolve, reject) => {
      echo = () => microphone.play('resign').then(resolve, reject);
      typeMove(app, 'clock').catch(reject);
    });
    echo = undefined;
    // Phrases are taken in order, so whatever came of those two comes before this one's answer.
    await say('where-are-my-rooks', /rook is on A1/);
    const remarks = speech.spoken.slice(spoken).filter((words) => !/rook/.test(words));
    assert.deepEqual(remarks, ['This game has no clock.']);
  });

  await t.test('reads an answer to a check back, and takes no move for one', async () => {
    await startBlind(app, KNIGHTS, { stage: 'mineHidden', checkEvery: 1 });
    await app.see(/^Your move/, STATUS);
    await app.fill('input[name=move]', '');
    await typeMove(app, 'Ng2');
    await app.see("Place White's knights", 'dialog[open]');
    await say('knight-to-f3', /The check comes first/);
    await say('bravo-2-golf-2', /Is your answer White's knights on B2 and G2\?/);
    await app.screenshots('check-read-back', { small: SMALL_PHONE });
    await say('yes', /Right\./);
    assert.deepEqual([(await tally()).checksPassed, (await tally()).checksFailed], [1, 0]);
    await startBlind(app, BOXED);
    await app.see(/^Your move/, STATUS);
  });

  await t.test('plays to the end in a pocket', async () => {
    await app.press('More');
    await app.press('Pocket');
    await app.see('Listening.', 'dialog[open]');
    await app.driver.actions({ async: true }).move({ x: 30, y: 600 }).press().release().perform();
    await app.screenshots('pocket', { small: SMALL_PHONE });
    // As iOS does after a call, or at the lock screen.
    const opened = await app.run(async () => {
      await window.contexts.at(-1).suspend();
      return window.contexts.length;
    });
    await until('the microphone to be opened again', () =>
      app.run((opened) => window.contexts.length > opened, opened),
    );
    await app.see('Listening.', 'dialog[open]');
    await say('knight-to-f3', /White, knight F3\. Black, king H7/);
    await say('take-back', /taken back/);
    await say('knight-to-f3', /Black, king H7/);
    await say('rook-hector-1-checkmate', /You won/);
    const pgn = await app.text('textarea[aria-label=PGN]');
    assert.deepEqual(movesIn(pgn), ['Nf3', 'Kh7', 'Rh1#']);
  });

  /** Holds the button and says a recording, until the game's view passes `test`. */
  const push = (name, test) =>
    until(`the effect of "${name}"`, async () => {
      const origin = await app.control('Hold to talk');
      await app.driver.actions({ async: true }).move({ origin }).press().perform();
      await microphone.play(name);
      await sleep(500);
      await app.driver.actions({ async: true }).release().perform();
      return until('a change', async () => test(await app.invoke('current_game')), 8000);
    });

  await t.test('with push to talk, hears only while the button is held', async () => {
    await app.openSettings();
    await app.press('Push to talk');
    await startBlind(app, KNIGHTS, { stage: 'mineHidden', checkEvery: 1 });
    await app.press('Play');
    await app.control('Hold to talk');
    await microphone.play('where-are-my-rooks');
    // Long enough for a pause to end the phrase, which would then be taken before the next.
    await sleep(1000);
    await push('knight-to-f3', ({ board }) => board.tally.blindMoves === 1);
    assert.equal((await tally()).questions, 0);
  });

  await t.test('with push to talk, rebuilds the position', async () => {
    for (const move of ['Nd1', 'Nb2']) {
      await app.press('Skip');
      await app.see('Skipped.', STATUS);
      await app.fill('input[name=move]', '');
      await typeMove(app, move);
    }
    await app.see('Rebuild the position', 'dialog[open]');
    const isPlaced = ({ board }) => board.placed[0] === '8/8/8/8/8/8/8/K7';
    // "Done" is now and then heard as "d1", which moves the king. A player hears that, and puts it back.
    await until('the king on a1, and "done"', async () => {
      await push('white-king-on-alpha-1', isPlaced);
      await push('done', (view) => view.question?.words.text === 'done' || !isPlaced(view));
      return isPlaced(await app.invoke('current_game'));
    });
    await push('yes', ({ board }) => !board.quiz);
    await app.see('The position differs on 11 squares.', STATUS);
  });
});

test('without the model or a microphone it says so, and all else works', async (t) => {
  const app = await launch(t, { env: (await serveSpeechModel(t)).env });
  await app.signUp();
  await useInstantReplies(app);
  await startBlind(app, BOXED);
  await app.press('Pocket');
  await app.see('The speech model has not been downloaded.', 'dialog[open]');
  await app.driver
    .actions({ async: true })
    .move({ origin: await app.control('Hold to leave') })
    .press()
    .perform();
  await until('the game', async () => (await app.count('dialog[open]')) === 0);
  await app.driver.actions({ async: true }).release().perform();
  await app.press('Speak your moves');
  await app.press('Download the speech model');
  await app.see('No microphone was found.', 'dialog[open]');
  await app.press('Close');
  await app.fill('input[name=move]', '');
  await typeMove(app, 'knight takes foxtrot three check');
  await app.see(/nothing to take on f3, and it was no check\.\s+Your move\s+1… Kh7/, STATUS);
});

test('all that is spoken is the same in two different positions', async (t) => {
  const speech = await listenToSpeech(t);
  const app = await launch(t, { env: speech.env });
  await app.signUp();
  await useInstantReplies(app);
  const transcripts = [];
  for (const fen of [BOXED, '7k/5K2/8/6P1/1B6/8/2P5/3R2N1 w - - 0 1']) {
    await startBlind(app, fen);
    await until('the game', async () => /^Your move\s*$/.test(await app.text(STATUS)));
    const from = speech.spoken.length;
    for (const [text, answer] of [
      ['bishop to b5', /Illegal/],
      ['rook takes h5', /Illegal/],
      ['knight to f3', /H7\.$/],
      ['repeat', /Your move\.$/],
      ['read the moves', /^Move 1/],
      ['clock', /no clock/],
      ['take back', /taken back/],
    ]) {
      const before = speech.spoken.length;
      await typeMove(app, text);
      await until(`an answer to ${text}`, () =>
        speech.spoken.slice(before).some((it) => answer.test(it)),
      );
    }
    transcripts.push(speech.spoken.slice(from).join(' '));
  }
  assert.equal(transcripts[0], transcripts[1]);
});
