// Stands in for speech-dispatcher, Linux's speech service, and notes what it is asked to say.

import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';

const REPLIES = [
  [/^HISTORY GET CLIENT_ID/i, '245-1\r\n245 OK'],
  [/^LIST OUTPUT_MODULES/i, '250-espeak-ng\r\n250 OK'],
  [/^GET /i, '251-0\r\n251 OK'],
  [/^SPEAK/i, '230 OK'],
  [/./, '200 OK'],
];

/**
 * Gives `env` for `launch`, the sentences `spoken` so far, and the `commands` around them.
 * A sentence lasts until the promise that `aloud` gives for it is settled.
 */
export async function listenToSpeech(t, aloud = () => {}) {
  const [spoken, commands] = [[], []];
  const server = createServer((socket) => {
    let sentence;
    const lines = createInterface({ input: socket, crlfDelay: Infinity });
    // The app is killed when a test ends.
    for (const source of [socket, lines]) source.on('error', () => socket.destroy());
    lines.on('line', (line) => {
      if (sentence === undefined) {
        commands.push(line);
        if (/^SPEAK/i.test(line)) sentence = '';
        socket.write(`${REPLIES.find(([command]) => command.test(line))?.[1]}\r\n`);
      } else if (line === '.') {
        const id = spoken.push(sentence);
        const tell = (code, event) =>
          socket.write(`${code}-${id}\r\n${code}-1\r\n${code} ${event}\r\n`);
        socket.write(`225-${id}\r\n225 OK\r\n`);
        tell(701, 'BEGIN');
        void Promise.resolve(aloud(sentence)).then(() => tell(702, 'END'));
        sentence = undefined;
      } else {
        sentence += line;
      }
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => void server.close());
  return {
    spoken,
    commands,
    env: { SPEECHD_ADDRESS: `inet_socket:127.0.0.1:${server.address().port}` },
  };
}
