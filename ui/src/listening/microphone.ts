import tapUrl from './tap.worklet?worker&url';

const TROUBLES: Record<string, string> = {
  NotAllowedError: "CopyChess may not use the microphone. Allow it in the system's settings.",
  NotReadableError: 'The microphone cannot be opened. Another program may be using it.',
};
export const NO_MICROPHONE = 'No microphone was found.';

/** Passes on blocks of samples until the function that it gives is called, or the microphone is lost. */
export async function openMicrophone(
  onblock: (samples: Float32Array, rate: number) => void,
  onlost: () => void,
): Promise<() => void> {
  let stream: MediaStream;
  try {
    // The recogniser does better with the noise than with what suppressing it leaves.
    const audio = { channelCount: 1, echoCancellation: false, noiseSuppression: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
  } catch (cause) {
    throw new Error(TROUBLES[cause instanceof Error ? cause.name : ''] ?? NO_MICROPHONE, { cause });
  }
  const context = new AudioContext();
  const close = () => {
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
  for (const track of stream.getTracks()) track.onended = onlost;
  return close;
}
