// The real app in a real window, with a home folder and a screen of its own.

import { execFile } from 'node:child_process';
import { mkdtemp, open, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Builder } from 'selenium-webdriver';
import { Page } from './page.js';
import { PATIENCE_MS, freePorts, kill, start, startScreen, until } from './processes.js';

export { DESKTOP, PHONE, SMALL_PHONE } from './page.js';
export { until } from './processes.js';

const target =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../target', import.meta.url));
const BINARY = process.env.COPYCHESS_BINARY ?? path.resolve(target, 'quick/copychess-desktop');
const NOWHERE = 'http://127.0.0.1:1';

class App extends Page {
  /** A temporary folder: the app's home, and a place for a test's files. */
  folder;
  env;
  /** From asking the driver to launch the app until its first screen was seen. */
  startUpMs;
  #screen;
  #tauriDriver;

  async setUp(env, pixelFolder) {
    this.folder = await mkdtemp(path.join(tmpdir(), 'copychess-'));
    this.#screen = await startScreen(pixelFolder);
    // Stands in for the browser, so that no link is ever followed.
    const opener = '#!/bin/sh\necho "$1" > "$HOME/opened"\n';
    await writeFile(path.join(this.folder, 'xdg-open'), opener, { mode: 0o755 });
    this.env = {
      PATH: `${this.folder}:${process.env.PATH}`,
      LANG: 'C.UTF-8',
      HOME: this.folder,
      XDG_RUNTIME_DIR: this.folder,
      DISPLAY: this.#screen.display,
      NO_AT_BRIDGE: '1',
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.folder}/no-bus`,
      SPEECHD_ADDRESS: `unix_socket:${this.folder}/no-speech`,
      SPEECHD_CMD: '/bin/false',
      COPYCHESS_DATA_DIR: path.join(this.folder, 'data'),
      // Else a test's moves would now and then be met by a capture or a mate.
      COPYCHESS_SEED: process.env.COPYCHESS_SEED ?? '1',
      COPYCHESS_LICHESS_URL: NOWHERE,
      COPYCHESS_CHESSCOM_URL: NOWHERE,
      COPYCHESS_BROADCASTS_URL: NOWHERE,
      COPYCHESS_MAIA_URL: NOWHERE,
      COPYCHESS_SPEECH_URL: NOWHERE,
      PULSE_SERVER: `unix:${this.folder}/no-sound`,
      ...env,
    };
  }

  async start() {
    const [port, nativePort] = await freePorts(2);
    const log = await open(path.join(this.folder, 'log'), 'a');
    const args = ['--port', port, '--native-port', nativePort];
    this.#tauriDriver = await start('tauri-driver', args, {
      env: this.env,
      stdio: ['ignore', log.fd, log.fd],
    });
    await log.close();
    for (const listening of [nativePort, port])
      await until('tauri-driver', () => fetch(`http://127.0.0.1:${listening}/status`));
    const launched = performance.now();
    this.driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities({ browserName: 'wry', 'tauri:options': { application: BINARY } })
      .build();
    await this.driver.manage().setTimeouts({ script: PATIENCE_MS });
    await this.find('h1');
    this.startUpMs = performance.now() - launched;
    await this.noteToasts();
  }

  /** Kills the app with no warning, and starts it again on the same data, at `tab` if anyone is signed in. */
  async restart(tab = 'Play') {
    await kill(this.#tauriDriver);
    await this.start();
    if (tab && (await this.count('nav'))) await this.press(tab);
  }

  /** A phone has no tab for them. */
  async openSettings() {
    await this.press('Today');
    await this.see('Today', 'h1');
    await this.press('Settings');
  }

  /** Runs a program on the app's screen, and gives its output. */
  async tool(program, ...args) {
    return (await promisify(execFile)(program, args, { env: this.env })).stdout;
  }

  /** There is no window manager to do this, and `:focus` matches only in a focused window. */
  async focusWindow() {
    const windows = await this.tool('xdotool', 'search', '--onlyvisible', '--name', '^CopyChess$');
    await this.tool('xdotool', 'windowfocus', '--sync', windows.split('\n')[0]);
    await until('the focus', () => this.run(() => document.hasFocus()));
  }

  clipboard() {
    return this.tool('xclip', '-out', '-selection', 'clipboard');
  }

  /** The last address that the app gave to the browser. */
  openedUrl() {
    return readFile(path.join(this.folder, 'opened'), 'utf8');
  }

  /** What the app has written to its standard output and error. */
  log() {
    return readFile(path.join(this.folder, 'log'), 'utf8');
  }

  /** Makes the first account, and goes to the new-game form. */
  async signUp(name = 'Ada') {
    await this.fill('input[name=name]', name);
    await this.press('Start playing');
    await this.press('Skip');
    await this.see('Today', 'h1');
    await this.press('Play');
    await this.control('Start game');
  }

  async close() {
    if (this.#tauriDriver) await kill(this.#tauriDriver);
    if (this.#screen) await kill(this.#screen.server);
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * Opens the app at its first screen, and closes it when the test `t` ends. Every online
 * service is a closed loopback port, unless `env` names a test's own server.
 */
export async function launch(t, { size, env, pixelFolder } = {}) {
  const app = new App();
  t.after(() => app.close());
  await app.setUp(env, pixelFolder);
  await app.start();
  if (size) await app.resize(size);
  return app;
}
