// The frame in which a game runs. It has no origin, so no storage and no way to the page, and its policy allows it no request.
// The game's own code runs only in that frame's workers, which inherit both and have no window to navigate.
import * as parts from 'virtual:playground-parts';
import { element } from '../engine/page/element.ts';
import { checkedMessage, type FromFrame, type ToFrame } from './messages.ts';
import type { Files } from './work.ts';

const policyWith = (nonce: string) =>
  [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    'worker-src blob:',
    ...['img', 'font', 'connect'].map((sort) => `${sort}-src blob: data:`),
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/** A nonce alone would let its script import from any host. A request must pass both policies. */
const NO_SCRIPT_FILES = "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

/** It waits for the frame's script, and for the port that all else goes through. */
const pageWith = (nonce: string) => `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyWith(nonce)}">
<meta http-equiv="Content-Security-Policy" content="${NO_SCRIPT_FILES}">
<body><script nonce="${nonce}">
  onmessage = ({ source, data, ports }) => {
    if (source !== parent) return;
    onmessage = null;
    self.pagePort = ports[0];
    document.head.append(Object.assign(document.createElement('script'), { nonce: '${nonce}', text: data }));
  };
</script>`;

export async function fetchPart(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error('A part of the playground could not be loaded. Reload the page to try again.');
  return response;
}

const fetchEngine = async (url: string) => (await fetchPart(url)).blob();
const frameScript = fetchPart(parts.frame).then((part) => part.text());
const plainEngine = fetchEngine(parts.worker);

// Nor may the frame leave for another address.
document.head.append(element('meta', { 'http-equiv': 'Content-Security-Policy', content: "frame-src 'none'" }));

export class Sandbox {
  readonly frame = element('iframe', {
    title: 'The game',
    sandbox: 'allow-scripts',
    allow: 'cross-origin-isolated *; autoplay *; gamepad *',
    srcdoc: pageWith(crypto.getRandomValues(new Uint32Array(4)).join('')),
  });
  /** Whether it has a game that can take changes. */
  isPlaying = false;
  private readonly channel = new MessageChannel();
  private sent: Promise<unknown>;
  private hasWhole = false;

  constructor(
    script: string,
    files: Files,
    private readonly hear: (message: FromFrame) => void,
  ) {
    const { frame, channel } = this;
    channel.port1.onmessage = ({ data }) => {
      const message = checkedMessage(data);
      this.isPlaying ||= message?.type === 'playing';
      if (message) hear(message);
    };
    this.sent = new Promise((loaded) => frame.addEventListener('load', loaded, { once: true }));
    this.inTurn(async () => frame.contentWindow?.postMessage(await frameScript, '*', [channel.port2]));
    this.tell({ type: 'start', script, files, search: location.search });
  }

  /** Physics and grids are fetched for the first code that names one, and then stay, because earlier code may come back. */
  tell(message: ToFrame): void {
    const post = (each: ToFrame) => this.channel.port1.postMessage(each);
    this.inTurn(async () => {
      if ('script' in message && !this.hasWhole) {
        const needsWhole = /emberfield\/(physics|grids)/.test(message.script);
        post({ type: 'engine', engine: await (needsWhole ? fetchEngine(parts.whole) : plainEngine) });
        this.hasWhole = needsWhole;
      }
      post(message);
    });
  }

  /** Removes the frame. Its workers end with it, also in the middle of a loop. */
  dispose(): void {
    this.channel.port1.close();
    this.frame.remove();
  }

  private inTurn(send: () => Promise<unknown>): void {
    this.sent = this.sent
      .then(send)
      .catch(({ message }) => this.frame.isConnected && this.hear({ type: 'fault', message, hasEnded: true }));
  }
}
