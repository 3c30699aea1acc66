import { perAccount } from '../state/perAccount.svelte';
import { href, parseAddress } from './address';

/** Where the app is: `route.screen`, and `route.params` as strings. */
// eslint-disable-next-line no-restricted-syntax -- it follows the address
export const route = $state(parseAddress(location.hash));

/** A screen that needs a phone's whole height puts the tabs away. */
export const tabs = perAccount(() => ({ away: false }));

addEventListener('hashchange', () => Object.assign(route, parseAddress(location.hash)));

export function navigate(screen: string, params?: Record<string, string | number>) {
  const address = href(screen, params);
  // No event would follow if `replaceAddress` has already put it there.
  if (address === location.hash) Object.assign(route, parseAddress(address));
  else location.hash = address;
}

/** For a screen that has taken in its parameters, so that Back does not give them to it again. */
export function replaceAddress(screen: string, params?: Record<string, string | number>) {
  history.replaceState(history.state, '', href(screen, params));
}

/** Back does not return to the screen that is left. */
export function navigateInstead(screen: string, params?: Record<string, string | number>) {
  history.replaceState(null, '', href(screen, params));
  navigate(screen, params);
}

const MAX_VISITS = 100;
const visits = perAccount(() => new Map<string, unknown>());

/** State that Back and Forward find as it was left, and that any other way to the screen makes anew. */
export function perVisit<T>(name: string, create: () => T): T {
  if (!history.state?.visit) history.replaceState({ visit: Math.random() }, '');
  const [key, all] = [`${history.state.visit} ${name}`, visits()];
  if (!all.has(key)) all.set(key, create());
  for (const old of [...all.keys()].slice(0, -MAX_VISITS)) all.delete(old);
  return all.get(key) as T;
}
