import { call } from './call';

/** Saves go one after another, so that the last change is the one kept. */
let saving: Promise<unknown> = Promise.resolve();

/** The signed-in account's saved preferences, unchecked. */
export const loadPreferences = () => call<Record<string, unknown>>('preferences');

export function savePreference(key: string, value: unknown): Promise<null> {
  const saved = saving.then(() => call('set_preference', { key, value }));
  saving = saved.catch(() => null);
  return saved;
}
