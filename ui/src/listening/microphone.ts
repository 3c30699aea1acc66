import { isAndroid } from '../platform/device';
import tapUrl from './tap.worklet?worker&url';

const TROUBLES: Record<string, string> = {
  NotAllowedError: "CopyChess may not use the microphone. Allow it in the system's settings.",
  NotReadableError: 'The microphone cannot be opened. Another program may be using it.',
};
const NO_MICROPHONE = 'No microphone was found.';
/** Sound whose clock has stood still for this long will not go on by itself. */
const STALLED_MS = 2500;

/**
 * Passes on blocks of samples until the function that it gives is called. `onstopped` tells that
 * no more will come, as when it is unplugged, or after a call or the lock screen on iOS.
 */
export async function openMicrophone(
  onblock: (samples: Float32Array, rate: number) => void,
  onstopped: () => void,
): Promise<() => void> {
  let stream: MediaStream;
  try {
    // The recogniser does better with the noise than with what suppressing it leaves. But Android
    // uses a Bluetooth headset's microphone only with echo cancellation.
    const audio = { channelCount: 1, echoCancellation: isAndroid, noiseSuppression: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
  } catch (cause) {
    throw new Error(TROUBLES[cause instanceof Error ? cause.name : ''] ?? NO_MICROPHONE, { cause });
  }
  const context = new AudioContext();
  let lastTime = -1;
  const watch = setInterval(() => {
    const isMuted = stream.getTracks().some((track) => track.muted);
    if (!document.hidden && (isMuted || context.currentTime === lastTime)) onstopped();
    lastTime = context.currentTime;
  }, STALLED_MS);
  const close = () => {
    clearInterval(watch);
    onblock = () => {};
    for (const track of stream.getTracks()) track.stop();
    void context.close();
  };
  try {
    await context.audioWorklet.addModule(tapUrl);
    const tap = new AudioWorkletNode(context, 'tap');
    tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) =>
      onblock(data, context.sampleRate);
    // A node that leads nowhere is not run. This one gives out silence.
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
    void context.resume();
  } catch (cause) {
    close();
    throw new Error('Sound cannot be recorded on this device.', { cause });
  }
  for (const track of stream.getTracks()) track.onended = onstopped;
  return close;
}
