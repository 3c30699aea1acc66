// Playing a game in the window. chess.js follows it, as a second opinion on the rules.

import { Chess } from 'chess.js';
import { Key } from 'selenium-webdriver';
import { casualMove, seeded } from './games.js';
import { until } from './processes.js';

export async function useInstantReplies(app) {
  await app.openSettings();
  await app.press('Instant replies');
  await app.press('Play');
}

/** From the new-game form: starts a game from pasted moves or a FEN. */
export async function startFrom(app, text) {
  await app.see('People');
  await app.press('Paste moves');
  await app.fill('textarea[name=moves]', text);
  await app.press('Use these');
  await app.see('Pasted');
  await app.press('Start game');
  await app.find('input[name=move]');
}

/** The moves in the move list, in SAN. */
export function listedMoves(app) {
  return app.run(() =>
    [...document.querySelectorAll('[aria-label=Moves] .move')].map((move) =>
      move.textContent.trim(),
    ),
  );
}

/**
 * Waits until `plies` or more are listed and the player is to move, or the game is over.
 * Gives the game so far.
 */
export async function myTurn(app, plies = 0, fen = undefined) {
  await until(`the player's turn after ${plies} plies`, () =>
    app.run((plies) => {
      // On a phone, a finished game opens with its review in place of the moves.
      const pressed = [...document.querySelectorAll('.toolbar [aria-pressed=true]')];
      pressed.find((tool) => tool.textContent.includes('Review'))?.click();
      const listed = document.querySelectorAll('[aria-label=Moves] .move').length;
      const status = document.querySelector('[data-testid=status]')?.innerText ?? '';
      return (
        (document.querySelector('[aria-label=Result]') !== null && listed >= plies - 2) ||
        (listed >= plies && status.includes('Your move'))
      );
    }, plies),
  );
  const chess = new Chess(fen);
  for (const san of await listedMoves(app)) chess.move(san);
  return chess;
}

export const typeMove = (app, text) => app.keys(text, Key.ENTER);

/** The middle of a square of the first board on the page, in the window's coordinates. */
export function pointOf(app, square) {
  return app.run((square) => {
    const board = document.querySelector('cg-board');
    const { left, top, width } = board.getBoundingClientRect();
    const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
    const [column, row] = board.closest('.orientation-black') ? [7 - file, rank] : [file, 7 - rank];
    return {
      x: Math.round(left + ((column + 0.5) * width) / 8),
      y: Math.round(top + ((row + 0.5) * width) / 8),
      duration: 0,
    };
  }, square);
}

export async function drag(app, from, to) {
  const [start, end] = [await pointOf(app, from), await pointOf(app, to)];
  await app.driver.actions({ async: true }).move(start).press().move(end).perform();
  // Chessground notices a drag only when it draws a frame.
  await app.nextFrame();
  await app.driver.actions({ async: true }).release().perform();
}

export async function tap(app, ...squares) {
  for (const square of squares) {
    await app.driver
      .actions({ async: true })
      .move(await pointOf(app, square))
      .press()
      .release()
      .perform();
  }
}

/** The pieces drawn on the first board, by square: `{ e1: 'white king' }`. */
export function drawnPieces(app) {
  return app.run(() => {
    const pieces = document.querySelector('cg-board')?.querySelectorAll('piece:not(.fading)') ?? [];
    return Object.fromEntries([...pieces].map((piece) => [piece.cgKey, piece.cgPiece]));
  });
}

/**
 * Plays careless moves through `enter(move)` until the game is over, and resigns after
 * `mostMoves`. Gives the game.
 */
export async function playOut(app, enter, mostMoves = 80) {
  const random = seeded(7);
  // The opponent may resign, which the moves alone do not show.
  const isOver = async () => (await app.count('[aria-label=Result]')) > 0;
  let chess = await myTurn(app);
  for (let moves = 0; moves < mostMoves && !(await isOver()); moves++) {
    await enter(chess.move(casualMove(chess, random)));
    chess = await myTurn(app, chess.history().length + 1);
  }
  if (!(await isOver())) await resign(app);
  await app.find('[aria-label=Result]');
  return chess;
}

export async function resign(app) {
  if ((await app.text('.toolbar')).includes('More')) await app.press('More');
  await app.press('Resign');
  await app.see('Resign?');
  await app.press('Resign');
  await app.find('[aria-label=Result]');
}

/** The moves of a PGN, as chess.js reads it. */
export function movesIn(pgn) {
  const chess = new Chess();
  chess.loadPgn(pgn);
  return chess.history();
}
