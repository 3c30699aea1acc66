import { workOf } from '../ipc/call';

/** A control's presses: while the work of one is on its way, more are ignored. */
export class Press {
  pending = $state(false);

  send(handler: () => unknown) {
    if (this.pending) return;
    const work = workOf(handler);
    if (work.length === 0) return;
    this.pending = true;
    void Promise.allSettled(work).then(() => (this.pending = false));
  }
}
