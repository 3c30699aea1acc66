import type { EngineLines } from '../ipc/generated/EngineLines';
import type { MoveLine } from '../ipc/generated/MoveLine';
import { analysePosition, onEngineLines } from '../ipc/generated/commands';
import { withJob } from '../jobs/reportTask.svelte';

/** So that stepping through a game starts no search at each move. */
const SETTLING_MS = 120;

/** The engine's lines at the end of a line, as they deepen. */
export class EngineWatch {
  found = $state.raw<EngineLines>();
  /** White's winning chances, which stay until the next position has its own. */
  chances = $state(50);

  constructor(line: () => MoveLine | undefined) {
    // As text, so that the same line in new objects is not searched again.
    const asked = $derived(JSON.stringify(line() ?? null));
    $effect(() => {
      const wanted: MoveLine | null = JSON.parse(asked);
      let stop: (() => void) | undefined;
      this.found = undefined;
      const timer = setTimeout(
        () => (stop = wanted ? this.#search(wanted) : undefined),
        SETTLING_MS,
      );
      return () => {
        clearTimeout(timer);
        stop?.();
      };
    });
  }

  #search(line: MoveLine) {
    return withJob((job, isWanted) => {
      const take = (found: EngineLines) => {
        if (found.job !== job || !isWanted()) return;
        this.found = found;
        this.chances = found.lines[0]?.chances ?? this.chances;
      };
      const stopListening = onEngineLines(take);
      // It fails only after a sign-out.
      return analysePosition(job, line)
        .then(take, () => {})
        .finally(stopListening);
    });
  }
}
