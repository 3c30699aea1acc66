// The installed package, over the data that each release left. `make check-package` runs this.

import { copyFile, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Key } from 'selenium-webdriver';
import { launch } from '../harness/app.js';
import { myTurn, typeMove } from '../harness/play.js';
import { trained } from '../harness/rivals.js';

const STORED = fileURLToPath(new URL('../stored', import.meta.url));

for (const version of await readdir(STORED)) {
  test(`the account of ${version} opens, with its game and its rival`, async (t) => {
    const app = await launch(t, { env: { COPYCHESS_DATA_DIR: undefined } });
    await app.signUp();
    await app.driver.quit();
    const accounts = path.join(app.folder, '.local/share/org.copychess.CopyChess/accounts');
    const account = path.join(accounts, (await readdir(accounts))[0]);
    for (const file of await readdir(account)) await rm(path.join(account, file));
    await copyFile(path.join(STORED, version, 'store.sqlite'), path.join(account, 'store.sqlite'));
    await app.restart();

    if (!(await app.count('input[type=password]'))) await app.press('Zoë');
    await app.fill('input[type=password]', 'open sesame');
    await app.keys(Key.ENTER);
    await app.see('You are playing Mira');
    await app.press('Go on');
    await myTurn(app, 2);
    await typeMove(app, 'Nf3');
    await myTurn(app, 4);
    await app.press('Rivals');
    await trained(app, 'Mira');
  });
}
