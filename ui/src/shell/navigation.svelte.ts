import { href, parseAddress } from './address';

/** Where the app is: `route.screen`, and `route.params` as strings. */
export const route = $state(parseAddress(location.hash));

addEventListener('hashchange', () => Object.assign(route, parseAddress(location.hash)));

export function navigate(screen: string, params?: Record<string, string | number>) {
  location.hash = href(screen, params);
}
