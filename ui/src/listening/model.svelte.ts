import type { SpeechModel } from '../ipc/generated/SpeechModel';
import { speechModel } from '../ipc/generated/commands';

/** The device's speech model, as last looked up. */
// eslint-disable-next-line no-restricted-syntax -- the speech model is the device's
export const model = $state<{ known?: SpeechModel }>({});

export async function lookUpModel() {
  const found = await speechModel();
  if (found.folder !== model.known?.folder) model.known = found;
}
