import { isInitialized, isSpeaking, speak } from 'tauri-plugin-tts-api';
import { isIos, isLinuxDesktop } from '../shell/platform';

/** The system's voice. */
interface Synthesiser {
  hasVoice(): Promise<boolean>;
  /** Queues the text, and gives whether it will be spoken. */
  speak(text: string, rate: number): Promise<boolean>;
  isSpeaking(): Promise<boolean>;
}

/** On Linux, naming a language costs seconds for each sentence: there are 13,000 voices to list. */
const language = isLinuxDesktop ? null : 'en';

const plugin: Synthesiser = {
  hasVoice: async () => (await isInitialized()).voiceCount > 0,
  speak: async (text, rate) => (await speak({ text, language, rate, queueMode: 'add' })).success,
  isSpeaking,
};

/** iOS is built without the plugin, and always has a voice. */
const webView: Synthesiser = {
  hasVoice: () => Promise.resolve(true),
  speak(text, rate) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: 'en', rate }));
    return Promise.resolve(true);
  },
  isSpeaking: () => Promise.resolve(speechSynthesis.speaking || speechSynthesis.pending),
};

export const synthesiser = isIos ? webView : plugin;
