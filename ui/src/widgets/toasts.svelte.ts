import type { Tone } from './types';

interface Toast {
  id: number;
  message: string;
  tone: Tone;
}

const SHOWN_MS = 3500;
const ERROR_SHOWN_MS = 8000;

export const toasts: Toast[] = $state([]);
let nextId = 0;

/** Shows a short message for a few seconds. */
export function toast(message: string, tone: Tone = 'good') {
  if (toasts.some((shown) => shown.message === message)) return;
  const id = nextId++;
  toasts.push({ id, message, tone });
  setTimeout(
    () =>
      toasts.splice(
        toasts.findIndex((shown) => shown.id === id),
        1,
      ),
    tone === 'danger' ? ERROR_SHOWN_MS : SHOWN_MS,
  );
}

/** The text of anything thrown: the core's errors, an `Error` or a plugin's string. */
export function messageOf(error: unknown): string {
  const hasMessage = typeof error === 'object' && error !== null && 'message' in error;
  return String(hasMessage ? error.message : error);
}

export function toastError(error: unknown) {
  toast(messageOf(error), 'danger');
}
