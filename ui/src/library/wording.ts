/** A result as it is printed. */
export function score(result: string): string {
  return { '1-0': '1–0', '0-1': '0–1', '1/2-1/2': '½–½' }[result] ?? 'Unfinished';
}

/** A date without its time of day. */
export function day(date: string): string {
  return date.slice(0, 10);
}
