// The installed package, as a desktop uses it. `make check-package` runs this.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtemp, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { launch, until } from '../harness/app.js';
import { generateGames } from '../harness/games.js';
import { kill, start } from '../harness/processes.js';

/** Through it a second start finds the first. */
async function sessionBus(t) {
  const folder = await mkdtemp(path.join(tmpdir(), 'copychess-bus-'));
  const address = `unix:path=${folder}/bus`;
  const options = ['--session', '--nofork', '--print-address', `--address=${address}`];
  const daemon = await start('dbus-daemon', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => kill(daemon).then(() => rm(folder, { recursive: true })));
  await once(daemon.stdout, 'data');
  return address;
}

/** Opens a new file of `player`'s games as a file manager does: by its type alone. */
async function doubleClick(app, player) {
  const file = path.join(app.folder, `${player}'s games.pgn`);
  await writeFile(file, generateGames(player, 3, { plies: 8 }));
  return start('gio', ['open', file], { env: app.env, stdio: 'ignore' });
}

test('a PGN file opens in the app', async (t) => {
  const env = { COPYCHESS_DATA_DIR: undefined, DBUS_SESSION_BUS_ADDRESS: await sessionBus(t) };
  const app = await launch(t, { env });
  await app.signUp();

  await t.test('in its window, if it is running', async () => {
    await doubleClick(app, 'Mira Varga');
    await app.see("Mira Varga's games.pgn:");
    await app.control('Mira Varga');
  });

  await t.test('by starting it, if it is not', async () => {
    await app.driver.quit();
    const opened = await doubleClick(app, 'Teo Lind');
    // No driver is attached to that window, so its work is watched on the disk.
    const accounts = path.join(app.folder, '.local/share/org.copychess.CopyChess/accounts');
    const [account] = await readdir(accounts);
    await until('the games to be filed', async () =>
      (await readFile(path.join(accounts, account, 'store.sqlite-wal'))).includes('Teo Lind'),
    );
    await kill(opened);
    await app.restart();
    await app.press('Games');
    await app.see('Teo Lind');
  });

  await t.test('and so does a file from another device', async () => {
    const file = '/opt/copychess-tests/tests/stored/0.3.0/zoe.copychess-sync';
    await start('gio', ['open', file], { env: app.env, stdio: 'ignore' });
    await app.see('an account called “Zoë”', 'dialog[open]');
  });

  await t.test('by a valid desktop entry, whose icon is installed', async () => {
    const entry = '/usr/share/applications/org.copychess.CopyChess.desktop';
    assert.equal(await app.tool('desktop-file-validate', entry), '');
    const [, icon] = (await readFile(entry, 'utf8')).match(/^Icon=(.*)$/m);
    assert.ok((await readdir('/usr/share/icons/hicolor/256x256/apps')).includes(`${icon}.png`));
  });
});
