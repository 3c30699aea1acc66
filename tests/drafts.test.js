import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch } from './harness/app.js';
import { pastePgn } from './harness/files.js';
import { generateGames } from './harness/games.js';
import { search, serveSites } from './harness/rivals.js';

const PASTED = 'textarea[name=pgn]';

test('what was typed is kept, and what was answered goes with its question', async (t) => {
  const pgn = generateGames('mira', 6, { plies: 12 }).replaceAll('Guest ', 'guest');
  const app = await launch(t, { env: await serveSites(t, pgn) });
  await app.signUp();

  await t.test('pasted text outlasts mending and a refusal, but not its import', async () => {
    const ambiguous = '[White "Lind"] 1. d4 d5 2. Nf3 Nf6 3. Nd2 c5 1-0';
    await pastePgn(app, ambiguous);
    await app.see('Mend the game', 'h1');
    await app.press('Back');
    await app.press('Paste PGN');
    await app.see(ambiguous, PASTED);
    await app.fill(PASTED, '[White "Lind"] 1. d4 d5 1-0');
    await app.press('Read games');
    await app.see('1 game');
    await app.press('Paste PGN');
    await app.find(PASTED);
    assert.equal(await app.text(PASTED), '');
    await app.press('Close');

    await app.press('Repertoire');
    await app.press('Add lines as White');
    await app.press('Paste PGN');
    await app.fill(PASTED, 'My notes');
    await app.press('Add these lines');
    await app.find('[data-repertoire=white] [role=alert], [data-repertoire=white] [role=status]');
    await app.press('Add lines as White');
    await app.press('Paste PGN');
    await app.see('My notes', PASTED);
    await app.press('Close');
  });

  await t.test('a typed name outlasts a visit to another screen', async () => {
    await app.press('Rivals');
    await app.press('Add rival');
    await search(app, 'mira');
    await app.press('Settings');
    await app.see('Settings', 'h1');
    await app.run(() => history.back());
    await app.see(/^mira$/, 'input[name=player]');
    await app.see('6 games', '[aria-label=Players]');
    await app.press('Settings');
    await app.see('Settings', 'h1');
  });

  await t.test('a message does not outlive its account', async () => {
    const shown = await app.run(async () => {
      const limit = document.querySelector('[aria-label="Most rivals"]');
      limit.dispatchEvent(new Event('change', { bubbles: true }));
      const frame = () => new Promise(requestAnimationFrame);
      while (!document.querySelector('.toast')) await frame();
      [...document.querySelectorAll('button')]
        .find((it) => /Switch account/.test(it.innerText))
        .click();
      while (document.querySelector('nav')) await frame();
      return document.querySelectorAll('.toast').length;
    });
    assert.equal(shown, 0);
  });
});
