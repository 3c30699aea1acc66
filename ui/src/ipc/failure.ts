import type { AppError } from './generated/AppError';

const UNFORESEEN = 'Something went wrong inside CopyChess. Try again, or restart the app.';

/** Tauri refuses arguments before the core sees them, with serde's words after its own. */
const REFUSED_ARGUMENT = /^invalid args `\w+` for command `\w+`: (.*)/s;

function explainRefusal(reason: string): string {
  // Our own types, such as a date, quote what they refuse in words meant for people.
  if (reason.startsWith('"')) return `${reason}.`;
  const [, number] = /^invalid \w+: (?:integer|floating point) `(.+?)`/.exec(reason) ?? [];
  if (number === undefined) return 'Something that was entered is missing or cannot be used.';
  const value = Number(number);
  if (!Number.isInteger(value)) return `${value} is not a whole number.`;
  return `${value} is too ${value > 0 ? 'large' : 'small'} a number.`;
}

/** Whatever was thrown, in words fit to show. Developers' text goes to the console instead. */
export function explain(thrown: unknown): AppError {
  if (typeof thrown === 'object' && thrown !== null && 'kind' in thrown && 'message' in thrown)
    return thrown as AppError;
  console.error(thrown);
  const [, reason] = (typeof thrown === 'string' && REFUSED_ARGUMENT.exec(thrown)) || [];
  return reason === undefined
    ? { kind: 'internal', message: UNFORESEEN }
    : { kind: 'invalid', message: explainRefusal(reason) };
}
