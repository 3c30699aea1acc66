import type { Diagram } from '../ipc/generated/Diagram';
import type { RetryVerdict } from '../ipc/generated/RetryVerdict';
import { judgeAttempt } from '../ipc/generated/commands';
import { toastError } from '../widgets/toasts.svelte';

/** Tries at a position in which an error was made, judged by the engine that found it. */
export class PositionRetry {
  verdict = $state.raw<RetryVerdict>();
  isJudging = $state(false);
  readonly error: Diagram;
  readonly #engine: string | null;

  constructor(error: Diagram, engine: string | null = null) {
    this.error = error;
    this.#engine = engine;
  }

  async judge(tried: string) {
    const { fen, played, better } = this.error;
    const attempt = {
      fen,
      played: played.uci,
      better: better?.uci ?? '',
      tried,
      engine: this.#engine,
    };
    this.isJudging = true;
    await judgeAttempt(attempt).then((verdict) => (this.verdict = verdict), toastError);
    this.isJudging = false;
  }
}
