/** Keeps the screen on until the returned function is called. `onrefused` is told if the system will not. */
export function keepAwake(onrefused?: () => void): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const request = async () => navigator.wakeLock.request('screen');
  // The system lets go of the lock whenever the page is hidden.
  const hold = () => void (document.hidden || (lock = request().catch(() => void onrefused?.())));
  hold();
  document.addEventListener('visibilitychange', hold);
  return () => {
    document.removeEventListener('visibilitychange', hold);
    void lock?.then((held) => held?.release());
  };
}
