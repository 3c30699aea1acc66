// Games made up for a test, the same on every run.

import { Chess } from 'chess.js';

/** The opening habits of the generated player: the first of these that is legal gets played. */
export const HABITS = { w: ['b3', 'Bb2', 'e3'], b: ['g6', 'Bg7', 'd6'] };

/** Numbers in [0, 1) from a seed (the Park-Miller generator). */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A legal move in SAN: mate if there is one, else often a capture. */
export function casualMove(chess, random) {
  const moves = chess.moves();
  const captures = moves.filter((san) => san.includes('x'));
  const pool = captures.length > 0 && random() < 0.7 ? captures : moves;
  return moves.find((san) => san.endsWith('#')) ?? pool[Math.floor(random() * pool.length)];
}

/** The PGN of `count` games of `player`, who has each colour in turn. */
export function generateGames(player, count, { plies = 40, seed = 1 } = {}) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, index) => {
    const chess = new Chess();
    const side = index % 2 === 0 ? 'w' : 'b';
    for (let ply = 0; ply < plies && !chess.isGameOver(); ply++) {
      const habit =
        chess.turn() === side && ply < 6 && HABITS[side].find((san) => chess.moves().includes(san));
      chess.move(habit || casualMove(chess, random));
    }
    const other = `Guest ${index % 7}`;
    const tags = {
      Event: 'Generated game',
      Date: new Date(Date.UTC(2024, 0, 1 + index)).toISOString().slice(0, 10).replaceAll('-', '.'),
      White: side === 'w' ? player : other,
      Black: side === 'w' ? other : player,
      Result: chess.turn() === 'b' || (!chess.isCheckmate() && random() < 0.5) ? '1-0' : '0-1',
      WhiteElo: '1500',
      BlackElo: '1500',
      TimeControl: '300+0',
    };
    for (const [name, value] of Object.entries(tags)) chess.setHeader(name, value);
    return `${chess.pgn()}\n\n`;
  }).join('');
}
