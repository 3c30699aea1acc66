import type { Alias } from '../ipc/generated/Alias';
import { claim } from '../ipc/people';
import { toast } from '../widgets/toasts.svelte';
import { aliasOf, describeAlias } from './wording';

/** "This is me". False if the person backed out. */
export async function claimAsMe(alias: Alias): Promise<boolean> {
  await claim(aliasOf(alias));
  toast(`The games of ${describeAlias(alias)} now count as yours`);
  return true;
}
