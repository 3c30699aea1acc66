import assert from 'node:assert/strict';
import { readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { serveSites } from './harness/rivals.js';

const theme = (app) => app.run(() => document.documentElement.dataset.theme);

async function unlock(app, password) {
  await app.fill('input[name=password]', password);
  await app.press('Sign in');
}

test('accounts keep apart, lock, and come back from a backup', async (t) => {
  const app = await launch(t);
  await app.assertAccessible();
  await app.screenshots('welcome');
  await app.signUp('Ada');
  await app.invoke('import_pasted', { text: generateGames('Mira', 3, { plies: 6 }) });
  await app.press('Settings');
  await app.press('Dark');
  await app.press('Set password');
  await app.fill('input[name=new-password]', 'open sesame');
  await app.fill('input[name=repeated-password]', 'open sesame');
  await app.press('Save');
  await app.told('Password saved');
  const backup = path.join(app.folder, 'ada.zip');
  await app.press('Back up');
  await answerDialog(app, 'Save as', backup);
  await app.told('Backup saved');
  await app.assertAccessible();
  await app.screenshots('settings');

  await app.restart();
  await app.see('Who is playing?');
  for (const command of ['rivals', 'preferences', 'library_facets', 'back_up']) {
    await assert.rejects(app.invoke(command), { kind: 'locked' });
  }
  await assert.rejects(
    app.invoke('plugin:store|load', { path: 'preferences.json' }),
    /not allowed/,
  );

  await app.press('New account');
  await app.signUp('Ben');
  await app.press('Games');
  await app.see('No games yet');
  assert.equal(await theme(app), 'light');
  await app.press('Settings');
  await app.press('Switch account');

  await app.press('Restore a backup');
  await answerDialog(app, 'Open a backup', backup);
  await app.press('Ada (2)');
  await unlock(app, 'guess');
  await app.see('That password is wrong');
  await app.screenshots('unlock');
  await unlock(app, 'open sesame');
  await app.press('Games');
  await app.see('3 games');
  assert.equal(await theme(app), 'dark');
});

test('damaged preferences are set aside, and the app says so', async (t) => {
  const app = await launch(t);
  await app.signUp();
  const accounts = path.join(app.env.COPYCHESS_DATA_DIR, 'accounts');
  const folder = path.join(accounts, (await readdir(accounts))[0]);
  await writeFile(path.join(folder, 'preferences.json'), '{"theme": "da');
  await app.restart(null);
  await app.see('Your preferences file was damaged', 'dialog');
  await app.press('Understood');
  await app.press('Settings');
  await app.press('Dark');
  await until('the saved theme', async () => (await app.invoke('preferences')).theme === 'dark');
  assert.ok((await readdir(folder)).some((name) => name.startsWith('preferences.damaged')));
});

test('the Chess.com contact is asked for once, and changed in Settings', async (t) => {
  const env = await serveSites(t, generateGames('Mira', 3, { plies: 6 }));
  const app = await launch(t, { env });
  const find = async () => {
    await app.press('Rivals');
    await app.press('Add rival');
    await app.fill('input[name=player]', 'chess.com/member/mira');
  };
  const save = async (contact) => {
    await app.fill('input[name=contact]', contact);
    await app.press('Save');
  };
  await app.signUp();
  await find();
  await app.press('Look on Chess.com too');
  await save('the player (me)');
  await app.see('A contact is your own Chess.com username', 'dialog');
  await app.assertAccessible();
  await app.screenshots('contact');
  await save('ada@example.org');
  await app.see('Chess.com blitz', '[aria-label=Players]');

  await app.restart();
  await find();
  await app.see('Chess.com blitz', '[aria-label=Players]');
  await app.press('Settings');
  await app.see('ada@example.org');
  await app.press('Change the Chess.com contact');
  await save('AdaPlays');
  await app.see('AdaPlays');
  await app.screenshots('contact-setting');
  await app.press('Remove the Chess.com contact');
  await app.control('Add the Chess.com contact');
  assert.equal(await app.invoke('contact'), null);
});
