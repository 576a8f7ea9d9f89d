import { element } from '../../engine/player/element.ts';
import type { Workpiece } from '../scene/workpiece.ts';
import { button, setPressed } from '../ui/buttons.ts';
import type { Stamp, ToolSettings } from '../viewport/tool-settings.ts';

const THUMBNAIL = 96;

/** The game's kinds and the scene's prefabs, with pictures. Click one to place it with the mouse, or drag it into the viewport. */
export class Palette {
  readonly root = element('section', { class: 'ef-palette', 'aria-label': 'Palette' });
  private tiles: { stamp: Stamp; tile: HTMLElement }[] = [];
  private builtFor?: unknown;

  constructor(
    private readonly work: Workpiece,
    private readonly settings: ToolSettings,
    viewport: HTMLElement,
    drop: (stamp: Stamp, event: DragEvent) => void,
  ) {
    let dragged: Stamp | undefined;
    this.root.addEventListener('dragstart', (event) => {
      dragged = this.tiles.find(({ tile }) => tile === event.target)?.stamp;
      event.dataTransfer?.setData('application/x-emberfield-stamp', '');
    });
    this.root.addEventListener('dragend', () => (dragged = undefined));
    viewport.ondragover = (event) => dragged && event.preventDefault();
    viewport.ondrop = (event) => dragged && drop(dragged, event);
  }

  refresh(): void {
    const { work, settings } = this;
    if (this.builtFor !== work.document.scene.prefabs) this.build();
    for (const { stamp, tile } of this.tiles)
      setPressed(
        tile,
        settings.tool !== 'select' &&
          settings.tool !== 'game' &&
          JSON.stringify(stamp) === JSON.stringify(settings.stamp),
      );
  }

  private build(): void {
    const { work, settings } = this;
    const { prefabs } = work.document.scene;
    const stamps: Stamp[] = [
      ...[...work.player.game.kinds.keys()].map((kind) => ({ kind })),
      ...[...prefabs.keys()].map((prefab) => ({ prefab })),
    ];
    this.builtFor = prefabs;
    if (!stamps.some((stamp) => JSON.stringify(stamp) === JSON.stringify(settings.stamp))) settings.stamp = stamps[0];
    this.tiles = stamps.map((stamp) => {
      const name = 'kind' in stamp ? stamp.kind : stamp.prefab;
      const choose = () =>
        settings.change({
          stamp,
          tool: settings.tool === 'brush' || settings.tool === 'spawner' ? settings.tool : 'place',
        });
      const tile = button(
        '',
        choose,
        'kind' in stamp ? `Place a ${name}` : `Place the prefab ${name}. Double-click to edit it.`,
      );
      tile.draggable = true;
      tile.classList.toggle('ef-prefab', 'prefab' in stamp);
      tile.append(this.thumbnail(stamp), element('span', {}, name));
      tile.addEventListener('dblclick', () => {
        if (!('prefab' in stamp)) return;
        work.select([], stamp.prefab);
        settings.change({ tool: 'select' });
      });
      return { stamp, tile };
    });
    this.root.replaceChildren(...this.tiles.map(({ tile }) => tile));
  }

  private thumbnail(stamp: Stamp): HTMLCanvasElement {
    const canvas = element('canvas', { width: String(THUMBNAIL), height: String(THUMBNAIL) });
    const figure = this.work.figureOfStamp(stamp);
    const scale = (THUMBNAIL * (figure.frame === 0 ? 0.7 : 1)) / Math.max(figure.width, figure.height, 1e-6);
    const fitted = { x: THUMBNAIL / 2, y: THUMBNAIL / 2, width: figure.width * scale, height: figure.height * scale };
    this.work.pictures.draw(canvas.getContext('2d')!, { ...figure, ...fitted });
    return canvas;
  }
}
