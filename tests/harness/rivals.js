// Making rivals, from a file or from a loopback Lichess and Chess.com.

import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { openPgn } from './files.js';
import { generateGames } from './games.js';
import { kill, start } from './processes.js';

const target =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../target', import.meta.url));

/** Opens a file of generated games and queues their player. */
export async function queueFromFile(app, player, games = 40) {
  await app.press('Rivals');
  await app.press('Add rival');
  await openPgn(app, generateGames(player, games));
  await app.press(player);
  await app.see(player, 'h1');
  await app.press('Rivals');
  await app.see('Rivals', 'h1');
}

/** Types in the box that finds people, and waits until every place has answered. */
export async function search(app, text) {
  await app.fill('input[name=player]', text);
  await app.nextFrame();
  await app.find('[aria-label=Players][aria-busy=false]');
}

/** Waits until the rival can be played. */
export function trained(app, name) {
  return app.control(`Play ${name}`);
}

/** Serves `pgn` as both sites until the test `t` ends, and gives the app's environment for that. */
export async function serveSites(t, pgn, ...options) {
  const folder = await mkdtemp(path.join(tmpdir(), 'copychess-sites-'));
  const file = path.join(folder, 'games.pgn');
  await writeFile(file, pgn);
  const program = path.resolve(target, 'quick/copychess-tools');
  const server = await start(program, ['mock-sites', file, ...options], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => kill(server).then(() => rm(folder, { recursive: true })));
  const urls = JSON.parse(await once(server.stdout, 'data'));
  return {
    COPYCHESS_LICHESS_URL: urls.lichess,
    COPYCHESS_CHESSCOM_URL: urls.chesscom,
    COPYCHESS_BROADCASTS_URL: urls.broadcasts,
  };
}
