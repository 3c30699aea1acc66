// The system's file dialog, answered as a person would: by typing a path into it.

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from './processes.js';

/** Answers the dialog called `title` with `file`, and waits until it has closed. */
export async function answerDialog(app, title, file) {
  const search = () =>
    app.tool('xdotool', 'search', '--onlyvisible', '--name', `^${title}$`).catch((error) => {
      // It fails silently if there is no such window, and loudly if another closes as it looks.
      if (error.stderr) throw error;
      return '';
    });
  const window = (await until(`the dialog "${title}"`, search)).split('\n')[0];
  await until(`"${title}" to close`, async () => {
    if (!(await search())) return true;
    // There is no window manager to give it the focus.
    await app.tool('xdotool', 'windowfocus', '--sync', window);
    if (title !== 'Save as') await app.tool('xdotool', 'key', 'slash');
    // The dialog's completions race with the keys. Nothing completes while nonsense follows.
    await sleep(500);
    await app.tool('xdotool', 'key', 'ctrl+a', 'type', '%%');
    await sleep(500);
    await app.tool('xdotool', 'key', 'Home', 'type', file);
    await app.tool('xdotool', 'key', 'End', 'BackSpace', 'BackSpace');
    await sleep(300);
    await app.tool('xdotool', 'key', 'Return');
    // A busy machine may drop the keys; then they are typed again.
    return until('the answer', async () => !(await search()), 5000);
  });
}

/** Writes `pgn` to a file, and opens that with the "Open files" button. */
export async function openPgn(app, pgn, name = 'games.pgn') {
  const file = path.join(app.folder, name);
  await writeFile(file, pgn);
  await app.press('Open files');
  await answerDialog(app, 'Open PGN files', file);
  await app.see(`${name}:`);
}

/** Goes to the library's import, and pastes `pgn` there. */
export async function pastePgn(app, pgn) {
  await app.press('Games');
  await app.press('Import');
  await app.press('Paste PGN');
  await app.fill('textarea[name=pgn]', pgn);
  await app.press('Read games');
}
