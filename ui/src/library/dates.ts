const FORM = /^([1-9]\d{3})(?:[-./](\d\d?)(?:[-./](\d\d?))?)?$/;

/** Why `text` is not a year, month or day; nothing if it is one. */
export function dateProblem(text: string): string | undefined {
  const refusal = (why: string) => `"${text}" is not a date: ${why}.`;
  const [, year, month = '1', day = '1'] = FORM.exec(text) ?? [];
  if (!year) return refusal('write it as 2024, 2024-03 or 2024-03-09');
  if (+month < 1 || +month > 12) return refusal('a month is from 01 to 12');
  const last = new Date(+year, +month, 0);
  if (+day >= 1 && +day <= last.getDate()) return undefined;
  return refusal(
    `${last.toLocaleString('en', { month: 'long' })} ${year} has ${last.getDate()} days`,
  );
}

/** Whether the span between two dates, each taken whole, holds no day. */
export function isEmptySpan(since: string, until: string): boolean {
  const [from, to] = [since, until].map((date) => date.split(/[-./]/).map(Number));
  const differences = from?.map((part, index) => part - (to?.[index] ?? part));
  return (differences?.find(Boolean) ?? 0) > 0;
}
