interface Point {
  ply: number;
  /** White's winning chances after it, from 0 to 100. */
  chances: number;
}

/** White's area of a graph that is one unit wide for each ply and 100 high. It ends at the first ply not yet graded. */
export function whiteArea(moves: readonly Point[]) {
  const gap = moves.findIndex(({ ply }, index) => ply !== index);
  const known = gap < 0 ? moves : moves.slice(0, gap);
  const heights = [known[0]?.chances ?? 50, ...known.map(({ chances }) => chances)];
  const line = heights.map((chances, x) => `L${x} ${(100 - chances).toFixed(1)}`).join('');
  return { path: `M0 100${line}V100Z`, width: known.length };
}
