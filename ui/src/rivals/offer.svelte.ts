import { knownRivals } from '../people/rivals.svelte';
import { perAccount } from '../state/perAccount.svelte';
import { Question } from '../state/question.svelte';

/** The offer of Maia. Its answer is false if it was closed without a choice. */
export const maiaOffer = perAccount(() => new Question());

/** Whether training may go ahead: the first time, once the offer is answered. */
export async function maiaIsSettled(): Promise<boolean> {
  return knownRivals().list?.prior.kind !== 'undecided' || maiaOffer().ask();
}
