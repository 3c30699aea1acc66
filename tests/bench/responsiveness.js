// How soon the app shows its first screen, and a move: `npm run bench`, after `make build`.

import { loadavg } from 'node:os';
import { launch } from '../harness/app.js';
import { myTurn, typeMove, useInstantReplies } from '../harness/play.js';
import { queueFromFile } from '../harness/rivals.js';

const LAUNCHES = 7;
const MOVES = 15;
const TRAINING_GAMES = 400;

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`,
  );
}

/** Runs in the page: times the next typed move, from Enter until the frame after it is listed. */
function timeNextMove() {
  window.moveShown = new Promise((done) => {
    addEventListener(
      'submit',
      ({ timeStamp }) => {
        const moves = new MutationObserver(() => {
          moves.disconnect();
          requestAnimationFrame(() => done(performance.now() - timeStamp));
        });
        moves.observe(document.querySelector('[aria-label=Moves]'), { childList: true });
      },
      { capture: true, once: true },
    );
  });
}

/** A typed move is the slow case: it is drawn only once it has been checked and is on the disk. */
async function timeMoves(app, isWanted) {
  const times = [];
  while (times.length < MOVES) {
    await myTurn(app);
    await app.run(timeNextMove);
    await typeMove(app, 'Nf3');
    const time = await app.run(() => window.moveShown);
    if (!(await isWanted())) break;
    times.push(time);
    await myTurn(app, 2);
    await app.invoke('take_back');
    await app.see('Drag or tap');
  }
  return times;
}

const cleanUps = [];
try {
  const app = await launch({ after: (cleanUp) => cleanUps.push(cleanUp) });
  await app.signUp();
  await useInstantReplies(app);
  await app.press('Start game');
  await myTurn(app);

  const launches = [];
  while (launches.length < LAUNCHES) {
    await app.restart();
    launches.push(app.startUpMs);
  }
  report('Launch to the game on screen', launches);
  report('Move shown', await timeMoves(app, () => true));

  await queueFromFile(app, 'Mira Varga', TRAINING_GAMES);
  await app.find('[data-job=training]');
  await app.press('Play');
  report(
    'Move shown while a model trains',
    await timeMoves(app, async () => (await app.invoke('opponents')).length === 0),
  );
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
