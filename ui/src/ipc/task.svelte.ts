import { asCoreError, type CoreError } from './call';

/** The state of something that a button or form sets going: busy, or why it failed. */
export class Task {
  busy = $state(false);
  error = $state<CoreError | null>(null);

  /** Runs `work`, unless earlier work is still running. */
  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.error = null;
    try {
      await work();
    } catch (thrown) {
      this.error = asCoreError(thrown);
    } finally {
      this.busy = false;
    }
  }
}
