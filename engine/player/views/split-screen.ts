import { element } from '../../page/element.ts';
import { zoomForAll } from '../../protocol/view.ts';
import type { Player } from '../player.ts';
import type { ExtraView } from './extra-view.ts';
import { addPart } from './extra-views.ts';

/** What `splitScreen` takes. */
export interface SplitOptions {
  /** Default 1, the game's own scale. */
  zoom?: number;
  /** Builds one player's HUD in their part. The function that it returns gets what the game's `hud` gave for them. */
  hud?(root: HTMLElement, number: number): (data: never) => void;
}

const GRID = 'position: absolute; inset: 0; display: grid; grid-template-columns: 1fr 1fr; grid-auto-rows: 1fr';
const PANE = 'position: relative; overflow: hidden; outline: 2px solid #000';

/**
 * Gives each player at this screen a part of it, which follows their `focus`. It does so while there are several and the world is
 * larger than the view, and else they share the picture. Returns the function that says whether it is split.
 */
export function splitScreen(player: Player, root: HTMLElement, { zoom = 1, hud }: SplitOptions = {}): () => boolean {
  const grid = element('div', { class: 'ef-split', style: GRID });
  const { viewpoint } = player.screen;
  let panes: { view: ExtraView; update?: (data: never) => void }[] = [];
  let mainLayers = viewpoint.layers;
  root.prepend(grid);

  function layOut(numbers: number[]): void {
    // The main view lies under the parts, so it need show nothing.
    if (panes.length === 0) mainLayers = viewpoint.layers;
    viewpoint.layers = numbers.length > 0 ? [] : mainLayers;
    for (const { view } of panes) view.remove();
    grid.replaceChildren();
    panes = numbers.map((number, index) => {
      const isAlone = index === numbers.length - 1 && index % 2 === 0;
      const pane = grid.appendChild(element('div', { style: `${PANE}; grid-column: span ${isAlone ? 2 : 1}` }));
      return { view: addPart(player, pane, { player: number, camera: { zoom } }), update: hud?.(pane, number) };
    });
  }

  player.onFrame(({ snapshot: { players, world, camera, isPreview, fault }, isNew }) => {
    if (fault) return;
    const { view: size } = player.game;
    const isSplit =
      players.length > 1 && !player.room && !isPreview && !viewpoint.isInspected && zoomForAll(size, world) < 1;
    const numbers = isSplit ? players.map(({ number }) => number) : [];
    if (String(numbers) !== String(panes.map(({ view }) => view.player))) layOut(numbers);
    panes.forEach(({ view, update }, index) => {
      if (!isNew && view.hud !== undefined) return;
      view.camera = { x: camera.x, y: camera.y, zoom, follow: players[index].focus };
      if (view.hud !== undefined) update?.(view.hud as never);
    });
  });
  return () => panes.length > 0;
}
