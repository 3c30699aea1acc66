/** A control's presses: while the promise that its handler returned is pending, more are ignored. */
export class Press {
  pending = $state(false);

  send(handler: () => unknown) {
    if (this.pending) return;
    const work = handler();
    if (!(work instanceof Promise)) return;
    this.pending = true;
    void work.finally(() => (this.pending = false));
  }
}
