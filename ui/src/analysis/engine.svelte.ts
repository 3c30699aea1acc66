import { getAbortSignal } from 'svelte';
import type { EngineLines } from '../ipc/generated/EngineLines';
import type { MoveLine } from '../ipc/generated/MoveLine';
import { analysePosition, onEngineLines } from '../ipc/generated/commands';
import { request } from '../jobs/request';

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
      const signal = getAbortSignal();
      this.found = undefined;
      const timer = setTimeout(() => wanted && this.#search(wanted, signal), SETTLING_MS);
      return () => clearTimeout(timer);
    });
  }

  #search(line: MoveLine, signal: AbortSignal) {
    return request((job) => {
      const take = (found: EngineLines) => {
        if (found.job !== job || signal.aborted) return;
        this.found = found;
        this.chances = found.lines[0]?.chances ?? this.chances;
      };
      const stopListening = onEngineLines(take);
      // It fails only after a sign-out.
      return analysePosition(job, line)
        .then(take, () => {})
        .finally(stopListening);
    }, signal);
  }
}
