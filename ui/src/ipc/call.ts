import { invoke, type InvokeArgs } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import type { AppError } from './generated/AppError';
import type { ErrorKind } from './generated/ErrorKind';

/** A failure from the core: a kind to branch on, and a message fit to show. */
export class CoreError extends Error implements AppError {
  readonly kind: ErrorKind;

  constructor({ kind, message }: AppError) {
    super(message);
    this.kind = kind;
  }
}

/** Whatever was thrown, as a `CoreError`. */
export function asCoreError(thrown: unknown): CoreError {
  if (thrown instanceof CoreError) return thrown;
  if (typeof thrown === 'object' && thrown !== null && 'kind' in thrown && 'message' in thrown) {
    return new CoreError(thrown as AppError);
  }
  return new CoreError({
    kind: 'internal',
    message: thrown instanceof Error ? thrown.message : String(thrown),
  });
}

/** Runs a command of the shell. Rejects only with a `CoreError`. */
export async function call<T = null>(command: string, args?: InvokeArgs): Promise<T> {
  try {
    return await invoke<T>(command, args);
  } catch (thrown) {
    throw asCoreError(thrown);
  }
}

/** A `call` whose commands go one after another, as the core would take them in any order. */
export function inOrder(): typeof call {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(command: string, args?: InvokeArgs) => {
    const result = last.then(() => call<T>(command, args));
    last = result.catch(() => {});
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
