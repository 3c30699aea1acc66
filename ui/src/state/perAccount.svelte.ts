const resets: (() => void)[] = [];

/**
 * Declares state that belongs to the signed-in account, and gives what reads it. It outlasts every
 * screen, and is made anew at sign-out. Work that takes the state before it awaits an answer
 * therefore cannot put that answer into the next account.
 */
export function perAccount<T>(create: () => T): () => T {
  let state = $state(create());
  resets.push(() => (state = create()));
  return () => state;
}

export function discardAccountState() {
  for (const reset of resets) reset();
}
