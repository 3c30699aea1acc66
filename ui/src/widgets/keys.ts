/** Whether a key is meant for something other than the board: a field or a dialog. */
export function isTaken(event: KeyboardEvent): boolean {
  const focus = event.target instanceof Element ? event.target : undefined;
  const isTyping = focus instanceof HTMLInputElement && focus.value !== '';
  const isElsewhere = focus?.closest('dialog, select, textarea');
  return event.defaultPrevented || event.altKey || isTyping || Boolean(isElsewhere);
}
