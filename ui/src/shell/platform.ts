import { onBackButtonPress } from '@tauri-apps/api/app';

const isAndroid = /Android/.test(navigator.userAgent);

/** An iPad calls itself a Mac, but has a touch screen. */
export const isPhone =
  isAndroid || (/iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/** Takes Android's back button from the history until the returned function is called. */
export function onPhoneBackButton(handler: () => void): () => void {
  if (!isAndroid) return () => {};
  const listener = onBackButtonPress(handler);
  return () => void listener.then((registered) => registered.unregister());
}
