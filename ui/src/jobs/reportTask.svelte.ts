import { getAbortSignal } from 'svelte';
import { asCoreError, type CoreError } from '../ipc/call';
import type { JobId } from '../ipc/generated/JobId';
import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
import { onJobProgress } from '../ipc/generated/commands';
import { keepAwake } from '../platform/awake';
import { request } from './request';

/** A report in the making. It starts again when what `make` reads changes, and stops with its component. */
export class ReportTask<T> {
  value = $state.raw<T>();
  error = $state.raw<CoreError>();
  fraction = $state(0);
  /** A review's moves so far, by ply. */
  moves = $state.raw<ReviewedMove[]>([]);

  constructor(make: (job: JobId) => Promise<T> | undefined) {
    $effect(() => {
      this.value = this.error = undefined;
      this.fraction = 0;
      this.moves = [];
      const signal = getAbortSignal();
      void request(async (job) => {
        const letSleep = keepAwake();
        const stopListening = onJobProgress(({ id, status }) => {
          if (id !== job || status.state !== 'reporting' || signal.aborted) return;
          this.fraction = status.fraction;
          this.moves = [...this.moves, ...status.moves].sort((a, b) => a.ply - b.ply);
        });
        await make(job)?.then(
          (value) => signal.aborted || (this.value = value),
          (thrown: unknown) => signal.aborted || (this.error = asCoreError(thrown)),
        );
        stopListening();
        letSleep();
      });
    });
  }
}
