// The processes behind one window: a virtual screen, tauri-driver, and the app that it starts.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Only a hang takes this long, however loaded the machine is. */
export const PATIENCE_MS = 300_000;

const running = new Set();

process.on('exit', () => running.forEach(killGroup));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

function killGroup(child) {
  running.delete(child);
  try {
    // Xvfb must be asked, or it leaves its lock file behind.
    process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** Starts a program in a process group of its own, so that it can be ended with all its children. */
export async function start(program, args, options) {
  const child = spawn(program, args, { detached: true, ...options });
  await once(child, 'spawn').catch(() => {
    throw new Error(`${program} is not installed: run scripts/setup.sh --tests`);
  });
  running.add(child);
  return child;
}

export async function kill(child) {
  const exited = child.exitCode === null && child.signalCode === null && once(child, 'exit');
  killGroup(child);
  await exited;
}

/** With a `pixelFolder`, the screen keeps its pixels in a file there. */
export async function startScreen(pixelFolder) {
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  if (pixelFolder) args.push('-fbdir', pixelFolder);
  const server = await start('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const [number] = await once(server.stdio[3], 'data');
  return { server, display: `:${String(number).trim()}` };
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Resolves to the first truthy value of `probe`, which is tried again if it throws. */
export async function until(
  what,
  probe,
  patienceMs = Number(process.env.PATIENCE_MS ?? PATIENCE_MS),
) {
  const deadline = Date.now() + patienceMs;
  for (let pause = 30; ; pause = Math.min(400, pause * 1.5)) {
    let cause;
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
    await sleep(pause);
  }
}
