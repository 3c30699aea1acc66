import { contact } from '../ipc/generated/commands';
import type { Site } from '../ipc/generated/Site';

/** While set, `ContactDialog` is showing, and this takes whether a contact was saved. */
export const question = $state({ settle: null as ((saved: boolean) => void) | null });

let answer: Promise<boolean> | undefined;

/** Shows the dialog, or joins the one that is showing. False if it was closed unanswered. */
export function askForContact(): Promise<boolean> {
  answer ??= new Promise<boolean>((resolve) => (question.settle = resolve)).finally(() => {
    [question.settle, answer] = [null, undefined];
  });
  return answer;
}

/** Await this before anything that reaches Chess.com. It asks once, and is false if declined. */
export async function ensureContact(): Promise<boolean> {
  return (await contact()) !== null || askForContact();
}

/** Whether a download from these sites may go ahead. */
export async function mayReach(sites: (Site | null)[]): Promise<boolean> {
  return !sites.includes('chesscom') || ensureContact();
}
