import { known } from './rivals.svelte';

/** While set, the offer of Maia is showing, and this takes whether it was answered. */
export const offer = $state({ settle: null as ((answered: boolean) => void) | null });

/** Shows the offer of Maia. False if it was closed without an answer. */
export async function offerPrior(): Promise<boolean> {
  const answered = await new Promise<boolean>((resolve) => (offer.settle = resolve));
  offer.settle = null;
  return answered;
}

/** Whether training may go ahead: the first time, once the offer is answered. */
export async function priorIsSettled(): Promise<boolean> {
  return known.list?.prior.kind !== 'undecided' || offerPrior();
}
