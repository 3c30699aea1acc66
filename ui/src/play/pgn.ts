import { toast, toastError } from '../widgets/toasts.svelte';

/** Says how the saving of a PGN file went. */
export async function tellSaved(saving: Promise<boolean>) {
  await saving.then((saved) => saved && toast('PGN saved'), toastError);
}
