import { load } from '@tauri-apps/plugin-store';
import { toastError } from '../widgets/toasts.svelte';
import { readPreferences } from './preferences';

/** The open account's preferences. Assign to a field and it is saved. */
export const settings = $state(readPreferences({}));

let stopSaving = () => {};

/** Switches `settings` to those of an account. */
export async function loadSettings(account: string | number) {
  stopSaving();
  const key = `account-${account}`;
  const store = await load('preferences.json', { defaults: {}, autoSave: 0 });
  Object.assign(settings, readPreferences(await store.get(key)));
  stopSaving = $effect.root(() => {
    $effect(() => void store.set(key, $state.snapshot(settings)).catch(toastError));
  });
}
