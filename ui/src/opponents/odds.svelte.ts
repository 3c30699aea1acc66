import type { Arrow } from '../board/squares';
import type { LikelyMove } from '../ipc/generated/LikelyMove';
import type { MoveLine } from '../ipc/generated/MoveLine';
import type { OpponentId } from '../ipc/generated/OpponentId';
import { likelyMoves } from '../ipc/generated/commands';
import { LiveQuery } from '../widgets/liveQuery.svelte';

export const MAX_SHOWN = 5;

/** The moves that an opponent is likely to choose after a line, while there is a question. */
export class Odds extends LiveQuery<LikelyMove[]> {
  constructor(question: () => { opponent: OpponentId; line: MoveLine } | undefined) {
    // As text, so that the same question in new objects is not asked again.
    const asked = $derived(JSON.stringify(question() ?? null));
    super(() => {
      const parsed: ReturnType<typeof question> = JSON.parse(asked) ?? undefined;
      return parsed && likelyMoves(parsed.opponent, parsed.line);
    });
  }

  get arrows(): Arrow[] {
    const moves = this.pending ? [] : (this.value ?? []).slice(0, MAX_SHOWN);
    return moves.map(({ suggestion, probability }) => ({
      uci: suggestion.uci,
      color: 'blue',
      weight: probability,
    }));
  }
}

export const firstPlies = ({ fen, moves }: MoveLine, plies: number): MoveLine => ({
  fen,
  moves: moves.slice(0, plies),
});
