import type { Roster } from '../ipc/generated/Roster';
import { discardAccountState } from '../state/perAccount.svelte';

/** Who can sign in, who has, and the notices that they have not dismissed. */
// eslint-disable-next-line no-restricted-syntax -- it says which account is signed in
export const session = $state<Roster>({ accounts: [], signedIn: null, notices: [] });

/** Takes on the roster that a command answers with; null is a cancelled dialog. */
export async function applyRoster(answer: Promise<Roster | null>): Promise<void> {
  const roster = await answer;
  if (!roster) return;
  if (session.signedIn && session.signedIn.id !== roster.signedIn?.id) {
    // The address may name a game or a rival of the account that is leaving.
    location.hash = '';
    discardAccountState();
  }
  Object.assign(session, roster, { notices: [...session.notices, ...roster.notices] });
}
