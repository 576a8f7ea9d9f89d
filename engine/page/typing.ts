const TEXT_ENTRY =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=color], [type=button])';

/** Whether a key event is somebody typing. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(TEXT_ENTRY);
}
