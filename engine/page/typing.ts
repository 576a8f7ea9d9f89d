const TEXT_ENTRY =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=color], [type=button])';

/** The element that an event happened on, also inside an open shadow root. */
export const targetOf = (event: Event) => event.composedPath()[0];

/** The element that has the focus in a node's own tree. */
export const focusedBeside = (node: Node) => (node.getRootNode() as Document | ShadowRoot).activeElement ?? null;

/** Whether a key event is somebody typing. One on an element that can't take the focus comes from a closed shadow root, so it may be. */
export function isTyping(event: KeyboardEvent): boolean {
  const target = targetOf(event);
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  const isOpaque = target === document.activeElement && target.tabIndex < 0 && !target.matches('[tabindex], dialog');
  // A box that scrolls can take the focus, and does not say so.
  return target.matches(TEXT_ENTRY) || (isOpaque && target.scrollHeight <= target.clientHeight);
}
