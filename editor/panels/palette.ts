import { element } from '../../engine/page/element.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { button, setPressed } from '../ui/buttons.ts';
import { inkOf } from '../scene/ink.ts';
import { keyOf, type Stamp } from '../scene/prefabs.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import { usualLayerOf } from '../scene/tile-edits.ts';
import type { Pictures } from '../viewport/pictures.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';
import type { NextFigures } from '../scene/next-figures.ts';

/** The game's kinds and prefabs, with pictures. Click one to place it with the mouse, or drag it into the viewport. */
export class Palette {
  readonly root = element('section', { class: 'ef-palette', 'aria-label': 'Palette' });
  private stamps: { stamp: Stamp; card: HTMLElement; shows?: string }[] = [];
  private swatches: { terrain?: string; tile?: string; swatch: HTMLElement }[] = [];
  private builtFor?: unknown;

  constructor(
    private readonly work: EditedScene,
    private readonly next: NextFigures,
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
    const chosen = settings.paintIn(work.game.vocabulary);
    for (const { terrain, tile, swatch } of this.swatches)
      setPressed(swatch, settings.tool === 'tiles' && terrain === chosen.terrain && tile === chosen.tile);
    for (const entry of this.stamps) {
      const { stamp, card } = entry;
      setPressed(card, ['place', 'brush', 'spawner'].includes(settings.tool) && this.isChosen(stamp));
      const figure = { ...this.next.of(stamp), alpha: 1 };
      if (entry.shows === JSON.stringify(figure)) continue;
      entry.shows = JSON.stringify(figure);
      card.querySelector('canvas')?.remove();
      card.prepend(this.pictures.thumbnail(figure, inkOf(work, work.dataOfStamp(stamp), figure)));
    }
  }

  private isChosen(stamp: Stamp): boolean {
    return this.settings.stamp !== undefined && keyOf(stamp) === keyOf(this.settings.stamp);
  }

  private build(): void {
    const { work, settings } = this;
    const { prefabs } = work.document.scene;
    const stamps = work.stamps();
    this.builtFor = prefabs;
    settings.stamp = stamps.find((stamp) => this.isChosen(stamp)) ?? stamps[0];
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
      card.append(element('span', {}, name));
      card.addEventListener('dblclick', () => {
        if (!('prefab' in stamp) || stamp.borrowed) return;
        work.select([], stamp.prefab);
        settings.change({ tool: 'select' });
      });
      return { stamp, card };
    });
    const { terrains, tiles } = work.game.vocabulary;
    const swatchOf = (name: string, hint: string, sprite = 'disc', choose: () => Partial<ToolSettings>) => {
      const swatch = button('', () => settings.choosePaint(choose()), hint);
      swatch.dataset.mode = 'edit';
      swatch.append(
        this.pictures.thumbnail(figureOfSprite(work.run.files.manifest, sprite)),
        element('span', {}, name),
      );
      return swatch;
    };
    this.swatches = [
      ...[...terrains].map(([terrain, { tiles: own }]) => ({
        terrain,
        swatch: swatchOf(terrain, `Paint the terrain ${terrain}`, tiles.get(own[0])?.sprite, () => ({
          paint: { terrain },
          tileLayer: usualLayerOf(work, own[0]) ?? settings.tileLayer,
        })),
      })),
      ...[...tiles].map(([tile, { sprite, solid }]) => ({
        tile,
        swatch: swatchOf(tile, `Paint the ${solid ? 'solid ' : ''}tile ${tile}`, sprite, () => ({
          paint: { tile },
          tileLayer: usualLayerOf(work, tile) ?? settings.tileLayer,
        })),
      })),
    ];
    const swatches = this.swatches.map(({ swatch }) => swatch);
    const titled = (title: string, cards: HTMLElement[]) =>
      cards.length > 0 ? [element('h3', { 'data-mode': 'edit' }, title), ...cards] : [];
    this.root.replaceChildren(
      ...this.stamps.map(({ card }) => card),
      ...titled('Terrains', swatches.slice(0, terrains.size)),
      ...titled('Tiles', swatches.slice(terrains.size)),
    );
  }
}
