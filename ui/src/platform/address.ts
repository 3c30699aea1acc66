/** A screen and its parameters, kept in the URL's fragment so that Back works. */
export interface Address {
  screen: string;
  params: Record<string, string>;
}

export const HOME = 'today';

export function href(screen: string, params: Record<string, string | number> = {}): string {
  const query = new URLSearchParams(
    Object.entries(params).map(([name, value]) => [name, String(value)]),
  ).toString();
  return `#/${screen}${query && `?${query}`}`;
}

export function parseAddress(fragment: string): Address {
  const [screen, query] = fragment.replace(/^#\/?/, '').split('?');
  return { screen: screen || HOME, params: Object.fromEntries(new URLSearchParams(query)) };
}
