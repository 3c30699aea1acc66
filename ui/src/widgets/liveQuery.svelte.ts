import { messageOf } from './toasts.svelte';

/**
 * The answer to `ask`, asked again whenever the state that it reads changes. The last answer
 * stays while a new one is awaited, and one that comes too late is dropped.
 */
export class LiveQuery<T> {
  value = $state.raw<T>();
  error = $state<string>();
  pending = $state(false);

  constructor(ask: () => Promise<T> | undefined) {
    $effect(() => {
      let wanted = true;
      const settle = (value?: T, error?: string) => {
        if (wanted) Object.assign(this, { value, error, pending: false });
      };
      const answer = ask();
      if (!answer) return settle();
      this.pending = true;
      answer.then(settle, (thrown) => settle(undefined, messageOf(thrown)));
      return () => (wanted = false);
    });
  }
}
