/** Finding one's way in the tree of moves that the core sends. */

import { START } from '../board/squares';
import type { BoardNode } from '../ipc/generated/BoardNode';
import type { MoveLine } from '../ipc/generated/MoveLine';

type Nodes = readonly (BoardNode | null)[];

export const ROOT = 0;

/** From `first` on, by the main continuation each time. */
export function lineFrom(nodes: Nodes, first: number | undefined): number[] {
  const ids = [];
  for (let id = first; id !== undefined; id = nodes[id]?.children[0]) ids.push(id);
  return ids;
}

/** The moves that lead to `id`, itself the last. */
export function pathTo(nodes: Nodes, id: number): number[] {
  const ids = [];
  for (let at = id; at !== ROOT; at = nodes[at]?.parent ?? ROOT) ids.push(at);
  return ids.reverse();
}

/** The last named position among `ids`. */
export const openingOf = (nodes: Nodes, ids: readonly number[]) =>
  ids.flatMap((id) => nodes[id]?.opening ?? []).at(-1);

/** The line to `id`. No game has a pass, so it begins after the last one. */
export function lineTo(nodes: Nodes, id: number): MoveLine {
  let line: MoveLine = { fen: nodes[ROOT]?.fen ?? null, moves: [] };
  for (const node of pathTo(nodes, id).map((at) => nodes[at])) {
    if (node?.uci) line.moves.push(node.uci);
    else line = { fen: node?.fen ?? null, moves: [] };
  }
  return { ...line, fen: line.fen === START ? null : line.fen };
}

/** The first move that reaches a position, on the main line if any does. */
export function findPosition(nodes: Nodes, fen: string): number | undefined {
  // A search may give only the pieces.
  const fields = Math.min(4, fen.split(/\s+/).length);
  const withoutCounters = (text: string) => text.split(/\s+/).slice(0, fields).join(' ');
  const isThere = (id: number) => withoutCounters(nodes[id]?.fen ?? '') === withoutCounters(fen);
  return [...lineFrom(nodes, ROOT), ...nodes.keys()].find(isThere);
}

export const MOVE_GLYPHS = [
  { nag: 1, sign: '!', name: 'Good move' },
  { nag: 2, sign: '?', name: 'Mistake' },
  { nag: 3, sign: '!!', name: 'Brilliant move' },
  { nag: 4, sign: '??', name: 'Blunder' },
  { nag: 5, sign: '!?', name: 'Interesting move' },
  { nag: 6, sign: '?!', name: 'Dubious move' },
];

export const POSITION_GLYPHS = [
  { nag: 18, sign: '+−', name: 'White is winning' },
  { nag: 16, sign: '±', name: 'White is better' },
  { nag: 14, sign: '+=', name: 'White is slightly better' },
  { nag: 10, sign: '=', name: 'Equal' },
  { nag: 13, sign: '∞', name: 'Unclear' },
  { nag: 15, sign: '=+', name: 'Black is slightly better' },
  { nag: 17, sign: '∓', name: 'Black is better' },
  { nag: 19, sign: '−+', name: 'Black is winning' },
];

const OTHER_SIGNS: Record<number, string> = { 7: '□', 11: '=', 22: '⨀', 23: '⨀', 146: 'N' };

export function signsOf(nags: readonly number[]): string {
  const sign = (nag: number) =>
    MOVE_GLYPHS.find((glyph) => glyph.nag === nag)?.sign ??
    ` ${POSITION_GLYPHS.find((glyph) => glyph.nag === nag)?.sign ?? OTHER_SIGNS[nag] ?? `$${nag}`}`;
  return nags.map(sign).join('');
}

/** A comment without the commands that other programs keep in it, such as `[%cal Ge2e4]`. */
export const prose = (comment: string) => comment.replace(/\[%[^\]]*\]/g, '').trim();
