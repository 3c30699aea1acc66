import { invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import { perAccount } from '../state/perAccount.svelte';
import { explain } from './failure';
import type { AppError } from './generated/AppError';
import type { ErrorKind } from './generated/ErrorKind';

/** A failure from the core: a kind to branch on, and a message fit to show. */
export class CoreError extends Error implements AppError {
  readonly kind: ErrorKind;
  /** Whether the account that sent the command has signed out since. */
  isStale = false;

  constructor({ kind, message }: AppError) {
    super(message);
    this.kind = kind;
  }
}

/** Whatever was thrown, as a `CoreError`. */
export function asCoreError(thrown: unknown): CoreError {
  return thrown instanceof CoreError ? thrown : new CoreError(explain(thrown));
}

type Arguments = Record<string, unknown>;

let noted: Promise<unknown>[] | undefined;
const signIn = perAccount(() => Symbol());

/** Runs a command of the core. Rejects only with a `CoreError`. */
export async function call<T>(command: string, args: Arguments): Promise<T> {
  const sentIn = signIn();
  try {
    // With every command, as the owner may have flown to a tournament since the last.
    const minutesEast = -new Date().getTimezoneOffset();
    const answer = invoke<T>('call', { command, arguments: args, minutesEast });
    noted?.push(answer);
    return await answer;
  } catch (thrown) {
    throw Object.assign(asCoreError(thrown), { isStale: sentIn !== signIn() });
  }
}

/** Runs `handler`, and gives what it has set going: its commands, and the promise that it returns. */
export function workOf(handler: () => unknown): Promise<unknown>[] {
  const work: Promise<unknown>[] = (noted = []);
  try {
    const returned = handler();
    return returned instanceof Promise ? [...work, returned] : work;
  } finally {
    noted = undefined;
  }
}

/**
 * A `call` whose commands go one after another, as the core would take them in any order.
 * A repeat of the last command, while that is on its way, shares its answer and is not sent.
 */
export function inOrder(): typeof call {
  let last: Promise<unknown> = Promise.resolve();
  let unanswered: string | undefined;
  return <T>(command: string, args: Arguments) => {
    const request = JSON.stringify([command, args]);
    if (request === unanswered) return last as Promise<T>;
    const send = () => call<T>(command, args);
    const result: Promise<T> = last.then(send, send).finally(() => {
      if (last === result) unanswered = undefined;
    });
    [last, unanswered] = [result, request];
    return result;
  };
}

/** Calls `handler` for each event, and returns what stops it: an `$effect` can return that. */
export type Subscribe<T> = (handler: (payload: T) => void) => () => void;

/** The event that the core emits under `name`. */
export function event<T>(name: string): Subscribe<T> {
  return (handler) => {
    let stopped = false;
    const listening = listen<T>(name, ({ payload }) => {
      if (!stopped) handler(payload);
    });
    return () => {
      stopped = true;
      void listening.then((stop) => {
        stop();
      });
    };
  };
}
