// The window on an x86-64 with nothing past SSE3. `make check-package` runs this.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

test('the app starts and answers a move on the oldest x86-64', async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'copychess-qemu-'));
  t.after(() => rm(folder, { recursive: true }));
  const emulated = path.join(folder, 'copychess-desktop');
  const script = `#!/bin/sh\nexec qemu-x86_64 -cpu qemu64 "${process.env.COPYCHESS_BINARY}" "$@"\n`;
  await writeFile(emulated, script, { mode: 0o755 });

  // The harness reads this as it loads.
  process.env.COPYCHESS_BINARY = emulated;
  const { launch } = await import('../harness/app.js');
  const { myTurn, typeMove } = await import('../harness/play.js');

  const app = await launch(t);
  await app.signUp();
  await app.press('White');
  await app.press('Start game');
  await myTurn(app, 0);
  await typeMove(app, 'e4');
  await myTurn(app, 2);
});
