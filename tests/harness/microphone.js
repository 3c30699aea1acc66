// A sound server of the test's own, whose microphone hears the recordings of tests/speech.

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { kill, start, until } from './processes.js';

const TOOLS = process.env.COPYCHESS_TOOLS ?? path.join(homedir(), '.cache/copychess');
const SPEECH_MODEL = path.join(TOOLS, 'whisper-tiny');

/** Gives `env` for `launch`, and `play`, which resolves once a recording has been said. */
export async function plugInMicrophone(t) {
  const folder = await mkdtemp(path.join(tmpdir(), 'copychess-sound-'));
  const address = { PULSE_SERVER: `unix:${folder}/socket` };
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, ...address };
  const modules = [
    `module-native-protocol-unix socket=${folder}/socket auth-anonymous=1`,
    'module-null-sink sink_name=speakers',
    'module-null-sink sink_name=room norewinds=1',
    'module-remap-source source_name=microphone master=room.monitor',
  ];
  const options = [
    '-n',
    '--exit-idle-time=-1',
    '--disable-shm',
    ...modules.map((it) => `--load=${it}`),
  ];
  const server = await start('pulseaudio', options, { env, stdio: 'ignore' });
  t.after(() => kill(server).then(() => rm(folder, { recursive: true })));
  const run = (program, ...args) => promisify(execFile)(program, args, { env });
  await until('the sound server', () => run('pactl', 'set-default-source', 'microphone'));
  await run('pactl', 'set-default-sink', 'speakers');
  const file = (name) => fileURLToPath(new URL(`../speech/${name}.wav`, import.meta.url));
  return { env: address, play: (name) => run('paplay', '--device=room', file(name)) };
}

/** Stands in for the page of the speech model's makers. Gives `env`, and the files `asked` for. */
export async function serveSpeechModel(t) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    createReadStream(path.join(SPEECH_MODEL, path.basename(request.url))).pipe(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => void server.close());
  return { asked, env: { COPYCHESS_SPEECH_URL: `http://127.0.0.1:${server.address().port}` } };
}
