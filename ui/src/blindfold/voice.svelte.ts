import { getVoices, speak } from 'tauri-plugin-tts-api';
import { settings } from '../settings/settings.svelte';

export const NO_VOICE = 'This device has no voice to speak with, so moves are shown instead.';

export const voice = $state({
  /** Set once the system has turned out to have no voice. */
  missing: false,
  /** Whether the player has been told so. */
  excused: false,
  /** The last thing announced, for screen readers. */
  announced: '',
});

let looking: Promise<void> | undefined;

/** Finds out, once, whether the system can speak. */
export function lookForVoice(): Promise<void> {
  const found = (count: number) => void (voice.missing = count === 0);
  return (looking ??= getVoices().then(
    (voices) => found(voices.length),
    () => found(0),
  ));
}

export const wantsSpeech = (blind: boolean) =>
  settings.speech === 'always' || (settings.speech === 'blindfold' && blind);

/** Speaks after whatever is being said. */
export async function say(text: string) {
  try {
    await speak({ text, language: 'en', rate: settings.speechRate, queueMode: 'add' });
    voice.missing = false;
  } catch {
    voice.missing = true;
  }
}

/** Tells a screen reader, and speaks too if the settings ask for it. */
export function announce(text: string, blind: boolean) {
  voice.announced = text;
  if (wantsSpeech(blind)) void say(text);
}
