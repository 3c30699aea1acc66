import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { SMALL_PHONE, launch } from './harness/app.js';
import { answerDialog, pastePgn } from './harness/files.js';
import { queueFromFile, trained } from './harness/rivals.js';

async function send(app, name) {
  const file = path.join(app.folder, `${name}.copychess-sync`);
  await app.press('Today');
  await app.press('Send to my other device');
  await answerDialog(app, 'Save as', file);
  await app.told('Now open the file on your other device.');
  return file;
}

async function open(app, file) {
  await app.press('Open a file from it');
  await answerDialog(app, 'Open a file from your other device', file);
}

test('what is prepared on the laptop reaches the phone, and the game comes back', async (t) => {
  const [laptop, phone] = [await launch(t), await launch(t, { size: SMALL_PHONE })];
  await laptop.signUp();
  await queueFromFile(laptop, 'Mira Varga');
  await trained(laptop, 'Mira Varga');
  const [{ id }] = (await laptop.invoke('rivals')).rivals;
  await laptop.invoke('set_next_game', {
    next: { rival: id, side: 'black', event: 'City Open', round: '3', game: null },
  });
  const first = await send(laptop, 'first');

  await t.test('a new account asks first, and Cancel merges nothing', async () => {
    await phone.fill('input[name=name]', 'Ada on the phone');
    await phone.press('Start playing');
    await open(phone, first);
    await phone.see('an account called “Ada”', 'dialog[open]');
    await phone.screenshots('sync-question');
    await phone.assertAccessible();
    await phone.press('Cancel');
    assert.deepEqual((await phone.invoke('rivals')).rivals, []);
    await open(phone, first);
    await phone.press('It is mine');
    await phone.see(/Added 40 games\.\s+Added 1 rival: “Mira Varga”\.\s+Updated your next game/);
    await phone.screenshots('sync-merged');
    await phone.press('Done');
    await phone.see(/Black against Mira Varga\s+City Open, round 3/);
    await phone.control('Read the brief');
  });

  await t.test('the way back asks nothing, and the screen follows at once', async () => {
    await phone.press('Forget this pairing');
    await phone.see('Whom do you play next?');
    await pastePgn(phone, '[White "Mira Varga"] [Black "Ada"] 1. b3 d5 0-1');
    await phone.see('Pasted text: 1 game.');
    await open(laptop, await send(phone, 'second'));
    await laptop.see('Added 1 game.', 'dialog[open]');
    await laptop.press('Done');
    await laptop.see('Whom do you play next?');
  });

  await t.test('an old file has nothing new, and a cut one is refused', async () => {
    await open(laptop, first);
    await laptop.see('already has everything', 'dialog[open]');
    await laptop.press('Done');
    await writeFile(first, (await readFile(first)).subarray(0, -100));
    await open(laptop, first);
    await laptop.see('damaged or cut short', 'dialog[open]');
  });
});

test("the day is the page's, whatever the system says", async (t) => {
  const app = await launch(t);
  await app.signUp();
  const dates = [];
  for (const minutesWest of [-14 * 60, 12 * 60]) {
    await app.run((minutes) => (Date.prototype.getTimezoneOffset = () => minutes), minutesWest);
    await app.press('Today');
    await app.control('Set the next game');
    const { tags } = await app.invoke('open_board', {
      subject: { kind: 'scoresheet', side: 'white' },
    });
    dates.push(new Map(tags).get('Date'));
    await app.press('Play');
    await app.control('Start game');
  }
  assert.ok(dates[0] > dates[1], dates.join());
});
