import { preferences, setPreference } from '../ipc/generated/commands';
import { perAccount } from '../state/perAccount.svelte';
import { toastError } from '../widgets/toasts.svelte';
import { readPreferences, type Preferences } from './preferences';

const stored = perAccount(() => ({ values: readPreferences({}), isLoaded: false }));

/** The open account's preferences. Assign to a field and it is saved. */
export const settings = new Proxy({} as Preferences, {
  get: (_, name: keyof Preferences) => stored().values[name],
  set(_, name: keyof Preferences, value) {
    const { values } = stored();
    if (values[name] !== value) setPreference(name, value).catch(toastError);
    return Reflect.set(values, name, value);
  },
});

export const hasSettings = () => stored().isLoaded;

/** Reads the settings of the account that has just signed in. */
export async function loadSettings() {
  const account = stored();
  account.values = readPreferences(await preferences().catch(toastError));
  account.isLoaded = true;
}
