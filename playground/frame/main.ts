// The script of the sandboxed frame.
import { attachEditor } from '../../editor/index.ts';
import { DOWNLOAD_EVENT } from '../../engine/page/download.ts';
import { element } from '../../engine/page/element.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { optionsFromUrl } from '../../engine/player/options.ts';
import { MOST_MESSAGE_LENGTH, type FromFrame, type ToFrame } from '../messages.ts';
import { LiveGame } from './live-game.ts';
import { frameSurroundings } from './surroundings.ts';
import './frame.css';

declare const pagePort: MessagePort;

const container = element('div', { id: 'game' });
const row = document.body.appendChild(element('main', {}, container));
const tell = (message: FromFrame) => pagePort.postMessage(message);
let game: LiveGame | undefined;
let engine: Blob;

async function start({ script, files, search }: ToFrame & { type: 'start' }): Promise<void> {
  game = new LiveGame(() => engine, script, files, tell);
  try {
    const { seed, backend, threads, paused, set } = optionsFromUrl(search);
    const player = await game.mount(container, { seed, backend, threads, paused, set, keys: 'page' });
    await attachEditor(player, { row, surroundings: frameSurroundings(player.run, files, tell) }).open('play');
    Object.assign(window, { emberfield: player });
    tell({ type: 'playing' });
  } catch (error) {
    game.report(error, true);
  }
}

pagePort.onmessage = ({ data }: MessageEvent<ToFrame>) => {
  if (data.type === 'engine') engine = data.engine;
  else if (data.type === 'start') void start(data);
  else if (data.type === 'restart') game?.restart();
  else if (data.type === 'code') game?.takeCode(data.script);
  else game?.takeArt(data.path, data.bytes);
};

// A sandboxed frame may not download, so the page does.
addEventListener(DOWNLOAD_EVENT, (event) => {
  const { path, text } = (event as CustomEvent<SourceFile>).detail;
  event.preventDefault();
  tell({ type: 'download', name: path.split('/').at(-1)!.slice(-MOST_MESSAGE_LENGTH), text });
});

// Replays, saved games and scenes are left to the editor.
addEventListener(
  'drop',
  (event) => {
    const files = [...(event.dataTransfer?.files ?? [])].filter(
      ({ name }) => !/\.(replay|save|scene)\.json$/.test(name),
    );
    if (files.length === 0) return;
    event.preventDefault();
    tell({ type: 'drop', files });
  },
  { capture: true },
);
