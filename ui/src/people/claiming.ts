import { mayReach } from '../accounts/contact.svelte';
import type { Alias } from '../ipc/generated/Alias';
import { claim, fetchOwnGames } from '../ipc/generated/commands';
import { toast } from '../widgets/toasts.svelte';
import { knownRivals } from './rivals.svelte';
import { aliasOf, describeAlias } from './wording';

/** "This is me". False if the person backed out. */
export async function claimAsMe(alias: Alias): Promise<boolean> {
  if (!(await mayReach([alias.site]))) return false;
  await claim(aliasOf(alias));
  toast(`The games of ${describeAlias(alias)} now count as yours`);
  return true;
}

export async function fetchMyGames() {
  if (await mayReach(knownRivals().list?.me.aliases.map(({ site }) => site) ?? []))
    await fetchOwnGames();
}
