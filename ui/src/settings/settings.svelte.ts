import { preferences, setPreference } from '../ipc/generated/commands';
import { toastError } from '../widgets/toasts.svelte';
import { readPreferences, type Preferences } from './preferences';

const current = $state(readPreferences({}));

/** The open account's preferences. Assign to a field and it is saved. */
export const settings = new Proxy(current, {
  set(_, name: keyof Preferences, value) {
    if (current[name] !== value) setPreference(name, value).catch(toastError);
    return Reflect.set(current, name, value);
  },
});

/** Switches `settings` to those of the account that has just signed in. */
export async function loadSettings() {
  Object.assign(current, readPreferences(await preferences().catch(toastError)));
}
