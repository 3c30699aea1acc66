import { isInitialized, speak } from 'tauri-plugin-tts-api';
import { settings } from '../settings/settings.svelte';
import { isLinuxDesktop } from '../shell/platform';

export const NO_VOICE = 'This device has no voice to speak with, so moves are shown instead.';

export const voice = $state({
  /** Set once the system has turned out to have no voice. */
  missing: false,
  /** Whether the player has been told so. */
  excused: false,
  /** The last thing announced, for screen readers. */
  announced: '',
});

/** On Linux, naming a language costs seconds for each sentence: there are 13,000 voices to list. */
const LANGUAGE = isLinuxDesktop ? null : 'en';

let last: Promise<void> = Promise.resolve();

/** One request at a time: they stay in order, and a slow one holds up only one of the core's threads. */
function askVoice(request: () => Promise<boolean>): Promise<void> {
  last = last.then(async () => void (voice.missing = !(await request().catch(() => false))));
  return last;
}

/** Finds out whether the system can speak. */
export const lookForVoice = () => askVoice(async () => (await isInitialized()).voiceCount > 0);

export const wantsSpeech = (blind: boolean) =>
  settings.speech === 'always' || (settings.speech === 'blindfold' && blind);

/** Speaks after whatever is being said. */
export const say = (text: string) =>
  askVoice(
    async () =>
      (await speak({ text, language: LANGUAGE, rate: settings.speechRate, queueMode: 'add' }))
        .success,
  );

/** Tells a screen reader, and speaks too if the settings ask for it. */
export function announce(text: string, blind: boolean) {
  voice.announced = text;
  if (wantsSpeech(blind)) void say(text);
}
