import type { Mending } from '../ipc/generated/Mending';

/** The pasted game that is being mended. */
export class MendDraft {
  mending = $state.raw<Mending>();
}
