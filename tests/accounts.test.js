import assert from 'node:assert/strict';
import { readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { launch, until } from './harness/app.js';
import { answerDialog } from './harness/files.js';
import { generateGames } from './harness/games.js';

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
  await app.press('Library');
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
  await app.press('Library');
  await app.see('3 games');
  assert.equal(await theme(app), 'dark');
});

test('damaged preferences are set aside, and the app says so', async (t) => {
  const app = await launch(t);
  await app.signUp();
  const accounts = path.join(app.env.COPYCHESS_DATA_DIR, 'accounts');
  const folder = path.join(accounts, (await readdir(accounts))[0]);
  await writeFile(path.join(folder, 'preferences.json'), '{"theme": "da');
  await app.restart();
  await app.see('Your preferences file was damaged', 'dialog');
  await app.press('Understood');
  await app.press('Settings');
  await app.press('Dark');
  await until('the saved theme', async () => (await app.invoke('preferences')).theme === 'dark');
  assert.ok((await readdir(folder)).some((name) => name.startsWith('preferences.damaged')));
});
