import type { AppError } from './generated/AppError';

const UNFORESEEN = 'Something went wrong inside CopyChess. Try again, or restart the app.';

/** Whatever was thrown, in words fit to show. Developers' text goes to the console instead. */
export function explain(thrown: unknown): AppError {
  if (typeof thrown === 'object' && thrown !== null && 'kind' in thrown && 'message' in thrown)
    return thrown as AppError;
  console.error(thrown);
  return { kind: 'internal', message: UNFORESEEN };
}
