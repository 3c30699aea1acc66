import type { BlindfoldSetting } from '../ipc/generated/BlindfoldSetting';
import { settings } from '../settings/settings.svelte';

/** The blindfold that the player last chose. */
export const chosenBlindfold = (): BlindfoldSetting => ({
  stage: settings.blindfoldStage,
  checkEvery: settings.checkEvery,
});
