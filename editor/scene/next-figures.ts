import type { Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from './edited-scene.ts';
import { centreOf } from './geometry.ts';
import { keyOf, type Stamp } from './prefabs.ts';

/** How the next entity of each stamp will look. A spawn hook may choose that, by chance that follows from the item's index. */
export class NextFigures {
  private figures = new Map<string, Figure | undefined>();
  private askedFor: unknown[] = [];

  constructor(
    private readonly work: EditedScene,
    onChange: () => void,
  ) {
    // A hook that throws is reported once its entity is placed.
    work.mirror.onUpdate.add(() => void this.update().then(onChange, () => {}));
  }

  of(stamp: Stamp): Figure {
    const figure = this.figures.get(keyOf(stamp));
    return figure ? { ...figure, x: 0, y: 0 } : this.work.figureOfStamp(stamp);
  }

  private async update(): Promise<void> {
    const { work } = this;
    const { items, settings } = work.document;
    const state = [items.length, settings.prefabs];
    if (state.every((part, index) => part === this.askedFor[index])) return;
    this.askedFor = state;
    const [stamps, place] = [work.stamps(), centreOf(work.world)];
    const figures = await work.run.call(
      'foresee',
      stamps.map((stamp) => ({ itemIndex: items.length, data: { ...work.dataOfStamp(stamp), ...place } })),
    );
    this.figures = new Map(stamps.map((stamp, index) => [keyOf(stamp), figures[index]]));
  }
}
