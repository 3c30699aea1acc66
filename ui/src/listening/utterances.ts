/** In seconds. */
const LEAD_IN = 0.4;
const CLOSING_PAUSE = 0.5;
const LONGEST = 7;
const BACKGROUND_MEMORY = 4;
/** Quieter than this is silence, however quiet the room. */
const FAINTEST = 0.002;

const loudness = (block: Float32Array) => {
  const mean = block.reduce((sum, sample) => sum + sample, 0) / block.length;
  return Math.sqrt(block.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / block.length);
};

/** Cuts a stream of sound into what is said between pauses. */
export class Utterances {
  #blocks: Float32Array[] = [];
  #levels: number[] = [];
  /** Seconds since speech began and since it was last heard, while it lasts. */
  #speech?: { length: number; pause: number };

  /** Gives an utterance once it has ended. Talk that is too long for a move gives none. */
  push(block: Float32Array, rate: number): Float32Array[] | undefined {
    const [seconds, level] = [block.length / rate, loudness(block)];
    this.#levels = [...this.#levels, level].slice(-BACKGROUND_MEMORY / seconds);
    const background = [...this.#levels].sort((a, b) => a - b)[this.#levels.length >> 3] ?? 0;
    const isLoud = level > Math.max(FAINTEST, 2.5 * background);
    const speech = (this.#speech ??= isLoud ? { length: 0, pause: 0 } : undefined);
    this.#blocks.push(block);
    this.#blocks = this.#blocks.slice(-(speech ? LEAD_IN + LONGEST : LEAD_IN) / seconds);
    if (!speech) return undefined;
    speech.length += seconds;
    speech.pause = isLoud ? 0 : speech.pause + seconds;
    if (speech.pause < CLOSING_PAUSE) return undefined;
    const blocks = this.cut();
    return speech.length <= LONGEST ? blocks : undefined;
  }

  /** Ends the utterance here, and gives what there is of it. */
  cut(): Float32Array[] {
    this.#speech = undefined;
    return this.#blocks.splice(0);
  }
}
