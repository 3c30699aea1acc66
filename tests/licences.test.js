import { test } from 'node:test';
import { SMALL_PHONE, launch } from './harness/app.js';

test('the licences of the app, its crates and its packages can be read offline', async (t) => {
  const app = await launch(t, { size: SMALL_PHONE });
  await app.signUp();
  await app.openSettings();
  await app.press('Licences');
  for (const [work, text] of [
    ['shakmaty', 'GNU GENERAL PUBLIC LICENSE'],
    ['zstd-sys', 'For Zstandard software'],
    ['@fontsource-variable/inter', 'SIL OPEN FONT LICENSE'],
  ]) {
    await app.press(work);
    await app.see(text, 'details[open]');
  }
  await app.screenshots('licences');
  await app.assertAccessible();
});
