import { asCoreError, type CoreError } from '../ipc/call';
import type { ReportJob } from '../ipc/generated/ReportJob';
import type { ReviewedMove } from '../ipc/generated/ReviewedMove';
import { cancelReport, onReportProgress } from '../ipc/generated/commands';

/** Random, as the core outlives a reloaded page and its counters. */
export const newJob = (): ReportJob => Math.floor(Math.random() * 2 ** 32);

/** Starts a job in the core, and gives what stops it. */
export function withJob(start: (job: ReportJob, isWanted: () => boolean) => Promise<unknown>) {
  const job = newJob();
  let isRunning = true;
  void start(job, () => isRunning).finally(() => (isRunning = false));
  return () => {
    // It fails only after sign-out, which stops every job anyway.
    if (isRunning) cancelReport(job).catch(() => undefined);
    isRunning = false;
  };
}

/** A report in the making. It starts again when what `make` reads changes, and stops with its component. */
export class ReportTask<T> {
  value = $state.raw<T>();
  error = $state.raw<CoreError>();
  fraction = $state(0);
  /** A review's moves so far, by ply. */
  moves = $state.raw<ReviewedMove[]>([]);

  constructor(make: (job: ReportJob) => Promise<T> | undefined) {
    $effect(() => {
      this.value = this.error = undefined;
      this.fraction = 0;
      this.moves = [];
      return withJob(async (job, isWanted) => {
        const stopListening = onReportProgress((progress) => {
          if (progress.job !== job || !isWanted()) return;
          this.fraction = progress.fraction;
          this.moves = [...this.moves, ...progress.moves].sort((a, b) => a.ply - b.ply);
        });
        await make(job)?.then(
          (value) => isWanted() && (this.value = value),
          (thrown: unknown) => isWanted() && (this.error = asCoreError(thrown)),
        );
        stopListening();
      });
    });
  }
}
