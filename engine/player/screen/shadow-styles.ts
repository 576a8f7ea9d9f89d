// A bundler puts style sheets into the document, and those reach nothing inside a shadow root.

/** The engine's own rules, and those that a game keeps under its `[data-game]`. The rest of the page's stay out. */
const IS_OURS = /\.ef-|@keyframes ef-|\[data-game/;

/** A sheet from another site can't be read. */
function rulesOf(sheet: CSSStyleSheet): string[] {
  try {
    return Array.from(sheet.cssRules, ({ cssText }) => cssText);
  } catch {
    return [];
  }
}

/** Keeps a copy of those rules in a shadow root, also of sheets that are loaded later. */
export function copyStylesInto(tree: ShadowRoot, signal: AbortSignal): void {
  const copy = new CSSStyleSheet();
  const refresh = () =>
    copy.replaceSync(
      [...document.styleSheets]
        .flatMap(rulesOf)
        .filter((rule) => IS_OURS.test(rule))
        .join('\n'),
    );
  const observer = new MutationObserver(refresh);
  observer.observe(document.head, { childList: true, subtree: true });
  document.head.addEventListener('load', refresh, { capture: true, signal });
  refresh();
  tree.adoptedStyleSheets = [copy, ...tree.adoptedStyleSheets];
  signal.addEventListener('abort', () => {
    observer.disconnect();
    tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((sheet) => sheet !== copy);
  });
}
