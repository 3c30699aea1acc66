import { asCoreError } from '../ipc/call';
import { perAccount } from '../state/perAccount.svelte';
import type { Tone } from './types';

interface Toast {
  id: number;
  message: string;
  tone: Tone;
}

const SHOWN_MS = 3500;
const ERROR_SHOWN_MS = 8000;

export const shownToasts = perAccount((): Toast[] => []);
let nextId = 0;

/** Shows a short message for a few seconds. */
export function toast(message: string, tone: Tone = 'good') {
  const toasts = shownToasts();
  if (toasts.some((shown) => shown.message === message)) return;
  const id = nextId++;
  toasts.push({ id, message, tone });
  const remove = () => {
    const place = toasts.findIndex((shown) => shown.id === id);
    if (place >= 0) toasts.splice(place, 1);
  };
  setTimeout(remove, tone === 'danger' ? ERROR_SHOWN_MS : SHOWN_MS);
}

/** What to tell a person of anything thrown. */
export const messageOf = (error: unknown) => asCoreError(error).message;

export function toastError(error: unknown) {
  const { message, kind, isStale } = asCoreError(error);
  // Both come of a sign-out, and say nothing to whoever is here now.
  if (!isStale && kind !== 'locked') toast(message, 'danger');
}

/** Says how the saving of a file went. One that the user called off needs no word. */
export async function tellSaved(what: string, saving: Promise<boolean>) {
  await saving.then((saved) => saved && toast(`${what} saved`), toastError);
}
