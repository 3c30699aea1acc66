import { savePgn } from '../ipc/play';
import { toast, toastError } from '../widgets/toasts.svelte';

/** Asks where to save `pgn`, and says how it went. */
export async function offerToSave(title: string, pgn: string) {
  await savePgn(title, pgn).then((saved) => saved && toast('PGN saved'), toastError);
}
