import type { MoveReading } from '../ipc/generated/MoveReading';
import { readTyped } from '../ipc/generated/commands';
import { toastError } from '../widgets/toasts.svelte';

/** A move being typed in a position, outside a game. */
export class TypedMoveEntry {
  text = $state('');
  reading = $state.raw<MoveReading>();
  readonly #fen: () => string;
  readonly #onmove: (uci: string) => unknown;
  #last: Promise<unknown> = Promise.resolve();

  constructor(fen: () => string, onmove: (uci: string) => unknown) {
    this.#fen = fen;
    this.#onmove = onmove;
  }

  /** A quick typist's next move waits for this one, and is read in the position that it leaves. */
  async submit(): Promise<void> {
    const text = this.text;
    if (!text.trim()) return;
    this.text = '';
    this.#last = this.#last
      .then(async () => {
        this.reading = await readTyped(this.#fen(), text);
        if (this.reading.kind === 'move') await this.#onmove(this.reading.uci);
      })
      .catch(toastError);
    await this.#last;
  }

  async choose(uci: string) {
    this.reading = undefined;
    await this.#onmove(uci);
  }
}
