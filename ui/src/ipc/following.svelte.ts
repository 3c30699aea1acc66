import { createSubscriber } from 'svelte/reactivity';
import { onLibraryChanged } from './generated/commands';

/** An import changes the library many times a second. */
const PAUSE_MS = 300;

/** Runs the effect that calls it again whenever games, rivals or the bin have changed. */
export const followLibrary = createSubscriber((update) => {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = onLibraryChanged(() => {
    timer ??= setTimeout(() => ((timer = undefined), update()), PAUSE_MS);
  });
  return () => (stop(), clearTimeout(timer));
});
