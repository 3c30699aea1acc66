import type { Roster } from '../ipc/generated/Roster';

/** Who can sign in, who has, and the notices that they have not dismissed. */
export const session = $state<Roster>({ accounts: [], signedIn: null, notices: [] });

/** Takes on the roster that a command answers with; null is a cancelled dialog. */
export async function adopt(answer: Promise<Roster | null>): Promise<void> {
  const roster = await answer;
  if (!roster) return;
  // The address may name a game or a rival of the account that is leaving.
  if (session.signedIn && session.signedIn.id !== roster.signedIn?.id) location.hash = '';
  Object.assign(session, roster, { notices: [...session.notices, ...roster.notices] });
}
