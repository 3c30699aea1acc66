import { settings } from '../settings/settings.svelte';
import { perAccount } from '../state/perAccount.svelte';
import { synthesiser } from './synthesiser';

export const NO_VOICE = 'This device has no voice to speak with, so moves are shown instead.';

// eslint-disable-next-line no-restricted-syntax -- the voice is the device's
export const voice = $state({
  /** Set once the system has turned out to have no voice. */
  missing: false,
  /** Whether the player has been told so. */
  excused: false,
  /** True from asking for a sentence until the room is quiet again, so that the app does not hear itself. */
  speaking: false,
});

/** The last thing announced, for screen readers. */
export const announcement = perAccount(() => ({ text: '' }));

let last: Promise<void> = Promise.resolve();

/** One request at a time: they stay in order, and a slow one holds up only one of the core's threads. */
function askVoice(request: () => Promise<boolean>): Promise<void> {
  last = last.then(async () => void (voice.missing = !(await request().catch(() => false))));
  return last;
}

/** Finds out whether the system can speak. */
export const lookForVoice = () => askVoice(() => synthesiser.hasVoice());

export const wantsSpeech = (blind: boolean) =>
  settings.speech === 'always' || (settings.speech === 'blindfold' && blind);

const STARTING_MS = 400;
const POLL_MS = 120;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
let sentences = 0;

/** Speaks after whatever is being said. Squares get capitals, or a voice reads "a" as the article. */
export function say(words: string): Promise<void> {
  const text = words.replace(/\b(?:[a-h][1-8]\b|a(?= takes| [a-h][1-8]| to ))/g, (name) =>
    name.toUpperCase(),
  );
  const sent = askVoice(() => synthesiser.speak(text, settings.speechRate));
  voice.speaking = true;
  void untilQuiet(sent, ++sentences);
  return sent;
}

async function untilQuiet(sent: Promise<void>, sentence: number) {
  await sent;
  if (!voice.missing) await pause(STARTING_MS);
  // Twice, as there is a gap between queued sentences and an echo after the last.
  for (let quiet = 0; quiet < 2 && sentence === sentences && !voice.missing; await pause(POLL_MS))
    quiet = (await synthesiser.isSpeaking().catch(() => false)) ? 0 : quiet + 1;
  if (sentence === sentences) voice.speaking = false;
}

/** Tells a screen reader, and speaks too if the settings ask for it. */
export function announce(text: string, blind: boolean) {
  announcement().text = text;
  if (wantsSpeech(blind)) void say(text);
}
