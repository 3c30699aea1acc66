import type { SpeechModel } from '../ipc/generated/SpeechModel';
import { speechModel } from '../ipc/generated/commands';
import { settings } from '../settings/settings.svelte';

/** The device's speech model, as last looked up. */
// eslint-disable-next-line no-restricted-syntax -- the speech model is the device's
export const model = $state<{ known?: SpeechModel }>({});

export async function lookUpModel() {
  const found = await speechModel();
  if (found.folder !== model.known?.folder) model.known = found;
}

/** Starts to listen, if the model that the player asked for has come. */
export async function useNewModel() {
  await lookUpModel();
  if (model.known?.folder && settings.listening === 'off') settings.listening = 'handsFree';
}
