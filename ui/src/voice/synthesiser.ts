import { invoke } from '@tauri-apps/api/core';
import { isInitialized, isSpeaking, speak } from 'tauri-plugin-tts-api';
import { isIos, isLinuxDesktop } from '../platform/device';

/** The system's voice. */
interface Synthesiser {
  hasVoice(): Promise<boolean>;
  /** Queues the text, and gives whether it will be spoken. */
  speak(text: string, rate: number): Promise<boolean>;
  isSpeaking(): Promise<boolean>;
}

const plugin: Synthesiser = {
  hasVoice: async () => (await isInitialized()).voiceCount > 0,
  speak: async (text, rate) =>
    (await speak({ text, language: 'en', rate, queueMode: 'add' })).success,
  isSpeaking,
};

/** On Linux the shell speaks, as the plugin stalls over the list of voices. */
const shell: Synthesiser = {
  hasVoice: () => invoke('has_voice'),
  speak: (text, rate) => invoke('speak', { text, rate }),
  isSpeaking: () => invoke('is_speaking'),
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

export const synthesiser = isIos ? webView : isLinuxDesktop ? shell : plugin;
