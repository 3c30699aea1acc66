// Sounds are synthesised, as an <audio> element cannot play the app's own files on Linux.

import { impactFeedback } from '@tauri-apps/plugin-haptics';
import { isPhone } from '../platform/device';
import { settings } from '../settings/settings.svelte';
import type { Sound } from './announcements';

/** Each note's start and length in seconds, and its pitch in hertz. */
const NOTES: Record<Sound, [start: number, length: number, pitch: number][]> = {
  move: [[0, 0.07, 330]],
  capture: [
    [0, 0.05, 440],
    [0.045, 0.09, 260],
  ],
  check: [
    [0, 0.07, 330],
    [0.06, 0.18, 740],
  ],
  end: [
    [0, 0.3, 392],
    [0.12, 0.3, 494],
    [0.24, 0.5, 587],
  ],
  lowTime: [
    [0, 0.1, 880],
    [0.16, 0.1, 880],
  ],
  refusal: [[0, 0.2, 160]],
};

let audio: AudioContext | undefined;
let resting: ReturnType<typeof setTimeout>;

/** Plays a sound and, on a phone, a tap to feel. A device with neither stays silent. */
export function signal(sound: Sound) {
  if (isPhone && settings.haptics)
    impactFeedback(sound === 'move' ? 'light' : 'medium').catch(console.warn);
  if (settings.sounds) sing(sound).catch(console.warn);
}

/** The first use of audio holds the page up, which should not happen on a move. */
export function prepareSounds() {
  if (settings.sounds && !audio) awake().catch(console.warn);
}

async function awake() {
  const context = (audio ??= new AudioContext());
  // A running context keeps a thread and the sound card busy.
  clearTimeout(resting);
  resting = setTimeout(() => void context.suspend(), 15_000);
  if (context.state !== 'running') await context.resume();
  return context;
}

async function sing(sound: Sound) {
  const context = await awake();
  for (const [offset, length, frequency] of NOTES[sound]) {
    const start = context.currentTime + 0.01 + offset;
    const tone = new OscillatorNode(context, { type: 'triangle', frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.35, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
