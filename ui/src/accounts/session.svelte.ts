import { noteChangeOfAccount } from '../ipc/call';
import type { Roster } from '../ipc/generated/Roster';
import { toasts } from '../widgets/toasts.svelte';

/** Who can sign in, who has, and the notices that they have not dismissed. */
export const session = $state<Roster>({ accounts: [], signedIn: null, notices: [] });

/** Takes on the roster that a command answers with; null is a cancelled dialog. */
export async function adopt(answer: Promise<Roster | null>): Promise<void> {
  const roster = await answer;
  if (!roster) return;
  if (session.signedIn && session.signedIn.id !== roster.signedIn?.id) {
    // The address and the messages may name a game or a rival of the account that is leaving.
    location.hash = '';
    toasts.length = 0;
    noteChangeOfAccount();
  }
  Object.assign(session, roster, { notices: [...session.notices, ...roster.notices] });
}
