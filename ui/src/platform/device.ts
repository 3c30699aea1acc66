import { onBackButtonPress } from '@tauri-apps/api/app';

export const isAndroid = /Android/.test(navigator.userAgent);

export const isLinuxDesktop = !isAndroid && /Linux/.test(navigator.userAgent);

/** An iPad calls itself a Mac, but has a touch screen. */
export const isIos = /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

export const isPhone = isAndroid || isIos;

/** Takes Android's back button from the history until the returned function is called. */
export function onPhoneBackButton(handler: () => void): () => void {
  if (!isAndroid) return () => {};
  const listener = onBackButtonPress(handler);
  return () => void listener.then((registered) => registered.unregister());
}

/** Keeps the page above a phone's keyboard, where the web view lays the keyboard over it. */
export function fitAboveKeyboard() {
  const viewport = window.visualViewport;
  if (!isPhone || !viewport) return;
  viewport.addEventListener('resize', () => {
    document.documentElement.style.height = `${viewport.height * viewport.scale}px`;
    document.activeElement?.scrollIntoView({ block: 'nearest' });
  });
}
