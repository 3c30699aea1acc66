import { createContext } from 'svelte';

type Kind<T> = new () => T;

const [getShelf, setShelf] = createContext<Map<Kind<unknown>, unknown>>();

/** Makes the calling component, which lasts as long as a sign-in, hold what is `kept`. */
export function keepForScreens() {
  setShelf(new Map());
}

/** A screen's state that outlasts a visit to another screen: one of each class, until sign-out. */
export function kept<T>(Kind: Kind<T>): T {
  const shelf = getShelf();
  if (!shelf.has(Kind)) shelf.set(Kind, new Kind());
  return shelf.get(Kind) as T;
}
