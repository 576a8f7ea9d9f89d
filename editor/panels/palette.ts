import { element } from '../../engine/page/element.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { button, setPressed } from '../ui/buttons.ts';
import { inkOf, type Ink } from '../scene/ink.ts';
import type { Stamp } from '../scene/prefabs.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import type { Pictures } from '../viewport/pictures.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';

const THUMBNAIL = 96;

const keyOf = (stamp?: Stamp) => stamp && ('kind' in stamp ? `kind ${stamp.kind}` : `prefab ${stamp.prefab}`);

/** The game's kinds and prefabs, with pictures. Click one to place it with the mouse, or drag it into the viewport. */
export class Palette {
  readonly root = element('section', { class: 'ef-palette', 'aria-label': 'Palette' });
  private stamps: { stamp: Stamp; card: HTMLElement }[] = [];
  private swatches = new Map<string, HTMLElement>();
  private builtFor?: unknown;

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly settings: ToolSettings,
    viewport: HTMLElement,
    drop: (stamp: Stamp, event: DragEvent) => void,
  ) {
    let dragged: Stamp | undefined;
    this.root.addEventListener('dragstart', (event) => {
      dragged = this.stamps.find(({ card }) => card === event.target)?.stamp;
      event.dataTransfer?.setData('application/x-emberfield-stamp', '');
    });
    this.root.addEventListener('dragend', () => (dragged = undefined));
    viewport.ondragover = (event) => dragged && event.preventDefault();
    viewport.ondrop = (event) => dragged && drop(dragged, event);
  }

  refresh(): void {
    const { work, settings } = this;
    if (this.builtFor !== work.document.scene.prefabs) this.build();
    const [first] = this.swatches.keys();
    for (const [name, swatch] of this.swatches)
      setPressed(swatch, settings.tool === 'tiles' && name === (settings.tile ?? first));
    for (const { stamp, card } of this.stamps)
      setPressed(card, ['place', 'brush', 'spawner'].includes(settings.tool) && keyOf(stamp) === keyOf(settings.stamp));
  }

  private build(): void {
    const { work, settings } = this;
    const { prefabs } = work.document.scene;
    const stamps = work.stamps();
    this.builtFor = prefabs;
    settings.stamp = stamps.find((stamp) => keyOf(stamp) === keyOf(settings.stamp)) ?? stamps[0];
    this.stamps = stamps.map((stamp) => {
      const name = 'kind' in stamp ? stamp.kind : stamp.prefab;
      const choose = () =>
        settings.change({
          stamp,
          tool: settings.tool === 'brush' || settings.tool === 'spawner' ? settings.tool : 'place',
        });
      const card = button(
        '',
        choose,
        'kind' in stamp
          ? `Place a ${name}`
          : `Place the prefab ${name}. ${stamp.borrowed ? 'It comes from another scene.' : 'Double-click to edit it.'}`,
      );
      card.draggable = true;
      card.classList.toggle('ef-prefab', 'prefab' in stamp);
      const figure = work.figureOfStamp(stamp);
      card.append(this.thumbnail(figure, inkOf(work, work.dataOfStamp(stamp), figure)), element('span', {}, name));
      card.addEventListener('dblclick', () => {
        if (!('prefab' in stamp) || stamp.borrowed) return;
        work.select([], stamp.prefab);
        settings.change({ tool: 'select' });
      });
      return { stamp, card };
    });
    this.swatches = new Map(
      [...work.game.vocabulary.tiles].map(([name, { sprite, solid }]) => {
        const swatch = button(
          '',
          () => settings.change({ tool: 'tiles', tile: name, erases: false }),
          `Paint the ${solid ? 'solid ' : ''}tile ${name}`,
        );
        swatch.dataset.mode = 'edit';
        swatch.append(this.thumbnail(figureOfSprite(work.run.files.manifest, sprite)), element('span', {}, name));
        return [name, swatch];
      }),
    );
    this.root.replaceChildren(...this.stamps.map(({ card }) => card), ...this.swatches.values());
  }

  private thumbnail(figure: Figure, ink?: Ink): HTMLCanvasElement {
    const canvas = element('canvas', { width: String(THUMBNAIL), height: String(THUMBNAIL) });
    const scale = (THUMBNAIL * (figure.frame === 0 ? 0.7 : 1)) / Math.max(figure.width, figure.height, 1e-6);
    const fitted = { x: THUMBNAIL / 2, y: THUMBNAIL / 2, width: figure.width * scale, height: figure.height * scale };
    this.pictures.draw(canvas.getContext('2d')!, { ...figure, ...fitted, pivotX: 0.5, pivotY: 0.5 }, ink);
    return canvas;
  }
}
