// How soon the app shows its first screen, and a move: `npm run bench`, after `make build`.

import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Key } from 'selenium-webdriver';
import { launch, until } from '../harness/app.js';
import { myTurn, pointOf } from '../harness/play.js';
import { queueFromFile } from '../harness/rivals.js';
import { nextChange } from './screen.js';

const LAUNCHES = 7;
const MOVES = 15;
const TRAINING_GAMES = 600;
/** Lets the frames of whatever came before end. */
const REST_MS = 400;
const BESIDE_PIECE = 38;

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(
    `${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`,
  );
}

/** Runs in the page: times the next typed move, from Enter until its frame has been drawn. */
function timeNextMove() {
  window.timed = new Promise((done) => {
    addEventListener(
      'submit',
      ({ timeStamp }) => {
        const since = () => performance.now() - timeStamp;
        const began = Date.now() - since();
        const moves = new MutationObserver(() => {
          moves.disconnect();
          requestAnimationFrame(() => setTimeout(() => done({ began, drawn: since() })));
        });
        moves.observe(document.querySelector('[aria-label=Moves]'), { childList: true });
      },
      { capture: true, once: true },
    );
  });
}

/** A typed move is the slow case: it is drawn only once it has been checked and is on the disk. */
async function timeMoves(app, name, isWanted) {
  const [drawn, shown] = [[], []];
  const { x, y } = await pointOf(app, 'f3');
  while (drawn.length < MOVES) {
    await myTurn(app);
    await app.run(timeNextMove);
    await app.keys('Nf3');
    await sleep(REST_MS);
    const highlighted = nextChange(pixelFolder, { x: x - BESIDE_PIECE, y });
    await app.keys(Key.ENTER);
    const shownAt = await highlighted;
    const timed = await app.run(() => window.timed);
    if (!(await isWanted())) break;
    drawn.push(timed.drawn);
    shown.push(shownAt - timed.began);
    await app.invoke('take_back');
    await app.see('Drag or tap');
  }
  report(`${name}, drawn by the page`, drawn);
  report(`${name}, on the screen`, shown);
}

/** What this machine takes to show anything at all: one small box on an empty page. */
async function timeBareFrames(app) {
  await app.run(() => {
    document.body.innerHTML = '<div style="width: 40px; height: 40px"></div>';
  });
  const times = [];
  while (times.length < MOVES) {
    await sleep(REST_MS);
    const changed = nextChange(pixelFolder, { x: 20, y: 20 });
    const colour = times.length % 2 ? 'red' : 'blue';
    const began = await app.run((colour) => {
      document.body.firstChild.style.background = colour;
      return Date.now();
    }, colour);
    times.push((await changed) - began);
  }
  report('A box on an empty page, on the screen', times);
}

const pixelFolder = await mkdtemp(path.join(tmpdir(), 'copychess-'));
const cleanUps = [];
try {
  const app = await launch({ after: (cleanUp) => cleanUps.push(cleanUp) }, { pixelFolder });
  await app.signUp();
  await app.press('Start game');
  await myTurn(app);

  const launches = [];
  while (launches.length < LAUNCHES) {
    await app.restart();
    launches.push(app.startUpMs);
  }
  report('Launch to the game on screen', launches);
  await sleep(3 * REST_MS);
  await timeMoves(app, 'Your move', () => true);

  await queueFromFile(app, 'Mira Varga', TRAINING_GAMES);
  await app.find('[data-job=training]');
  await app.press('Play');
  const isTrained = async () => (await app.invoke('opponents')).length > 0;
  await timeMoves(app, 'While a model trains', async () => !(await isTrained()));
  await until('the model', isTrained);
  await timeBareFrames(app);
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await rm(pixelFolder, { recursive: true });
}
