import { mayReach } from '../accounts/contact.svelte';
import type { FoundPlayer } from '../ipc/generated/FoundPlayer';
import { claim, fetchOwnGames, setOwnRating } from '../ipc/generated/commands';
import { toast } from '../widgets/toasts.svelte';
import { knownRivals } from './rivals.svelte';
import { describeAlias } from './wording';

/** "This is me". False if the person backed out. */
export async function claimAsMe({ alias, games, rating }: FoundPlayer): Promise<boolean> {
  if (!(await mayReach([alias.site]))) return false;
  await claim(alias);
  const isUnrated = knownRivals().list?.me.ratingOrigin === 'assumed';
  if (games === 0 && rating && isUnrated) await setOwnRating(rating);
  toast(`The games of ${describeAlias(alias)} now count as yours`);
  return true;
}

export async function fetchMyGames() {
  if (await mayReach(knownRivals().list?.me.aliases.map(({ site }) => site) ?? []))
    await fetchOwnGames();
}
