import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, SMALL_PHONE, launch } from './harness/app.js';
import { myTurn, resign, startFrom, typeMove, useInstantReplies } from './harness/play.js';
import { queueFromFile, trained } from './harness/rivals.js';

const LANDSCAPE_PHONE = { width: 640, height: 360 };
const SIZES = { desktop: DESKTOP, small: SMALL_PHONE, landscape: LANDSCAPE_PHONE };

/** Runs in the page. A board's squares are as large as fits, and moves in a text are exempt. */
function smallTargets() {
  const scope = document.querySelector('dialog[open]') ?? document;
  const targets = scope.querySelectorAll(
    'nav a, :is(button, input):not([data-square], [data-inline]), select, summary',
  );
  const isSmall = (target) => {
    const { width, height } = (target.closest('label') ?? target).getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 43.5;
  };
  return [...targets].filter(isSmall).map((target) => target.outerHTML.slice(0, 160));
}

/** Runs in the page: the screens, tabs and tools that text a third larger does not fit into. */
function overflowInLargeText() {
  document.documentElement.style.fontSize = '130%';
  const parts = [...document.querySelectorAll('main, dialog, nav a, .toolbar, .toolbar button')];
  const wide = parts.filter((part) => part.scrollWidth > part.clientWidth + 1);
  document.documentElement.style.fontSize = '';
  return wide.map((part) => part.innerText.slice(0, 40));
}

test('every screen is accessible, and fits a phone either way up', async (t) => {
  const app = await launch(t);

  /** Checks the screen as it stands, in both themes and at every size. */
  const inspect = (name) =>
    t
      .test(name, async () => {
        for (const [label, size] of Object.entries(SIZES)) {
          await app.resize(size);
          if (size === SMALL_PHONE) {
            assert.deepEqual(await app.run(smallTargets), []);
            assert.deepEqual(await app.run(overflowInLargeText), []);
          }
          for (const theme of size === LANDSCAPE_PHONE ? ['light'] : ['dark', 'light']) {
            await app.run((theme) => void (document.documentElement.dataset.theme = theme), theme);
            await app.screenshots(`screen-${name.replaceAll(' ', '-')}-${theme}`, {
              [label]: size,
            });
            await app.assertAccessible();
          }
        }
      })
      .finally(() => app.resize(DESKTOP));

  async function inspectDialog(opener, name) {
    await app.press(opener);
    await app.find('dialog[open]');
    await inspect(name);
    await app.press('Close');
  }

  await inspect('welcome');
  await app.signUp();
  for (const tab of await app.run(() =>
    [...document.querySelectorAll('nav[aria-label=Main] a')]
      .map((tab) => tab.innerText.trim())
      .reverse(),
  )) {
    await app.press(tab);
    await app.see(tab, 'nav[aria-label=Main] [aria-current]');
    await inspect(tab.toLowerCase());
  }
  for (const [tab, place] of [
    ['Games', 'Editor'],
    ['Games', 'Reference'],
    ['Play', 'Watch'],
  ]) {
    await app.go(tab, place);
    await inspect(place.toLowerCase());
  }
  await app.press('New game');

  await useInstantReplies(app);
  await app.select('select[name=clock]', '90 min');
  await inspectDialog('Opening', 'openings');
  await startFrom(app, '1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. d4 Nf6');
  await typeMove(app, 'Nf3');
  await myTurn(app, 10);
  await app.press('Odds');
  await app.see('%', '[aria-label="Likely moves"]');
  await inspect('game');

  await app.press('Blindfold');
  await typeMove(app, 'Qa8');
  await app.see('Illegal move');
  await inspect('blindfold');
  await t.test("a phone's keyboard leaves the input in view", async () => {
    await app.resize(SMALL_PHONE);
    await app.focusWindow();
    await app.press('Chess keypad');
    await app.resize({ width: 360, height: 320 });
    const isUncovered = (input) => {
      const { left, bottom } = input.getBoundingClientRect();
      return (
        document.activeElement === input &&
        document.elementFromPoint(left + 20, bottom - 2) === input
      );
    };
    assert.ok(await app.run(isUncovered, await app.find('input[name=move]')));
    await app.resize(DESKTOP);
  });
  await inspectDialog('Options', 'blindfold options');
  await inspectDialog('Ask', 'ask');

  await resign(app);
  await app.find('[aria-label="Blindfold report"]');
  await app.see('Graded with', '[data-report=review]');
  await inspect('finished game');

  await queueFromFile(app, 'Mira Varga');
  await trained(app, 'Mira Varga');
  await inspect('rivals with one');
  await app.press('Add rival');
  await app.find('input[name=player]');
  await inspect('add rival');
  await app.press('Rivals');
  await app.press('Dossier of Mira Varga');
  await app.see('learned from 40 games');
  await inspect('rival');

  await app.press('Games');
  await app.see('41 games');
  await inspect('library with games');
  await app.press('Import');
  await app.control('Open files');
  await inspect('import');

  await app.press('Rivals');
  await app.press('Dossier of Mira Varga');
  await app.press('Style');
  await app.see('Portrait');
  await inspect('style');
  await app.press('Plan');
  await app.see('Expect', '[data-report=brief]');
  await inspect('plan');
});
