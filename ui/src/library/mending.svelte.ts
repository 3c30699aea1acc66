import type { Mending } from '../ipc/generated/Mending';
import { perAccount } from '../state/perAccount.svelte';

/** The pasted game that is being mended. */
class MendDraft {
  mending = $state.raw<Mending>();
}

export const mendDraft = perAccount(() => new MendDraft());
