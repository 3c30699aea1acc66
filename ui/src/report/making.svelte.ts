import { asCoreError, type CoreError } from '../ipc/call';
import type { ReportJob } from '../ipc/generated/ReportJob';
import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
import { cancelReport, onReportProgress } from '../ipc/generated/commands';

/** A report in the making. It starts again when what `make` reads changes, and stops with its component. */
export class Making<T> {
  value = $state.raw<T>();
  error = $state.raw<CoreError>();
  fraction = $state(0);
  /** A review's moves so far, by ply. */
  moves = $state.raw<ReviewedMove[]>([]);

  constructor(make: (job: ReportJob) => Promise<T>) {
    $effect(() => {
      // Random, as the core outlives a reloaded page and its counters.
      const job = Math.floor(Math.random() * 2 ** 32);
      let wanted = true;
      this.value = this.error = undefined;
      this.fraction = 0;
      this.moves = [];
      const stopListening = onReportProgress((progress) => {
        if (progress.job !== job) return;
        this.fraction = progress.fraction;
        this.moves = [...this.moves, ...progress.moves].sort((a, b) => a.ply - b.ply);
      });
      void make(job)
        .then(
          (value) => wanted && (this.value = value),
          (thrown: unknown) => wanted && (this.error = asCoreError(thrown)),
        )
        .finally(() => (wanted = false));
      return () => {
        stopListening();
        // It fails only after sign-out, which stops every report anyway.
        if (wanted) cancelReport(job).catch(() => undefined);
        wanted = false;
      };
    });
  }
}
