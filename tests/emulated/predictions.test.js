// Another processor gives this one's answers. NATIVE is the command here, and EMULATED the same
// under qemu: `make check-mobile` sets them for Arm, and `make check-package` for the first x86-64.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { generateGames } from '../harness/games.js';

const { NATIVE, EMULATED } = process.env;
assert.ok(NATIVE && EMULATED, 'Set NATIVE and EMULATED to the two commands.');

const folder = mkdtempSync(path.join(tmpdir(), 'copychess-'));
after(() => rmSync(folder, { recursive: true }));
// Twenty games are the fewest on which the network is tuned.
writeFileSync(path.join(folder, 'known.pgn'), generateGames('Mira', 20, { plies: 6 }));
writeFileSync(path.join(folder, 'new.pgn'), generateGames('Mira', 2, { plies: 60, seed: 2 }));

const copychess = (command, args) =>
  execFileSync('sh', ['-c', `${command} ${args}`], { cwd: folder, encoding: 'utf8' });

function predict(command, flags = '') {
  const lines = copychess(command, `predict ${flags} new.pgn`).trim().split('\n');
  return lines.map((line) => JSON.parse(line).moves);
}

/** Sums are rounded in another order by other vector instructions, so odds are close, not equal. */
function assertClose(t, actual, expected, tolerance) {
  const moves = (positions) => positions.map((odds) => Object.keys(odds).sort());
  assert.deepEqual(moves(actual), moves(expected));
  const gaps = expected.flatMap((odds, ply) =>
    Object.entries(odds).map(([move, chance]) => Math.abs(chance - actual[ply][move])),
  );
  const widest = Math.max(...gaps);
  t.diagnostic(`${gaps.length} moves in ${expected.length} positions; the widest gap is ${widest}`);
  assert.ok(gaps.length > 1000 && widest < tolerance);
}

test('the embedded network predicts the same', (t) => {
  assertClose(t, predict(EMULATED), predict(NATIVE), 1e-4);
});

test('a model that is trained there predicts here as one trained here does', (t) => {
  const card = JSON.parse(copychess(EMULATED, 'train known.pgn --player Mira -o there --json'));
  assert.equal(card.likeness.leansOnBase, false, 'The network was not tuned.');
  copychess(NATIVE, 'train known.pgn --player Mira -o here');
  assertClose(t, predict(NATIVE, '--model there'), predict(NATIVE, '--model here'), 1e-2);
});
