import { contact } from '../ipc/generated/commands';
import type { Site } from '../ipc/generated/Site';
import { perAccount } from '../state/perAccount.svelte';
import { Question } from '../state/question.svelte';

/** Shown by `ContactDialog`. Its answer is whether a contact was saved. */
export const contactQuestion = perAccount(() => new Question());

/** Await this before anything that reaches Chess.com. It asks once, and is false if declined. */
export async function ensureContact(): Promise<boolean> {
  return (await contact()) !== null || contactQuestion().ask();
}

/** Whether a download from these sites may go ahead. */
export async function mayReach(sites: (Site | null)[]): Promise<boolean> {
  return !sites.includes('chesscom') || ensureContact();
}
