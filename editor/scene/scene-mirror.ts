import type { GameFiles } from '../../engine/assets/game-files.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import type { Player } from '../../engine/player/index.ts';
import { centred, FIGURE_KEYS, type Figure, type Placed, type Placement } from '../../engine/protocol/editing.ts';
import { SpatialIndex } from './spatial-index.ts';
import { hasFlag } from './item-flags.ts';
import type { Edit, SceneDocument } from './scene-document.ts';

export interface MirrorHost {
  player: Player;
  files(): GameFiles;
  name(): string;
  overrides(): ConfigValues;
  /** Runs when figures have changed. */
  updated(): void;
  fail(error: unknown): void;
}

/** Keeps the worker's preview in step with the document, and knows how each entity looks there, and where. */
export class SceneMirror {
  index = new SpatialIndex();
  private figures: (Figure | undefined)[] = [];
  /** The items that an overlay draws for now, so the worker must not. */
  private lifted: ReadonlySet<number> = new Set();
  private stale: Set<number> | 'all' = 'all';
  private sending?: Promise<void>;
  private isActive = false;

  constructor(
    private readonly document: SceneDocument,
    private readonly host: MirrorHost,
  ) {
    document.listeners.add((edit) => this.follow(edit));
  }

  figureOf(itemIndex: number): Figure | undefined {
    return this.document.items[itemIndex] && this.figures[itemIndex];
  }

  /** While it is not active, the worker is free to play. */
  setActive(isActive: boolean): Promise<void> {
    this.isActive = isActive;
    return this.refresh();
  }

  /** For a change that may touch every entity, such as one of config. */
  refresh(): Promise<void> {
    this.stale = 'all';
    return this.settled();
  }

  lift(itemIndexes: ReadonlySet<number>): void {
    this.touch(this.lifted);
    this.touch((this.lifted = itemIndexes));
  }

  /** Resolves when the screen shows the document as it is. Changes that come meanwhile go together. */
  settled(): Promise<void> {
    const { root } = this.host.player.parts.stage;
    root.ariaBusy = 'true';
    return (this.sending ??= Promise.resolve()
      .then(() => this.send())
      .catch(this.host.fail)
      .finally(() => ([this.sending, root.ariaBusy] = [undefined, 'false'])));
  }

  private follow({ items, settings }: Edit): void {
    if (settings) this.stale = 'all';
    this.touch(items.keys());
  }

  private touch(itemIndexes: Iterable<number>): void {
    if (this.stale !== 'all') for (const itemIndex of itemIndexes) this.stale.add(itemIndex);
    void this.settled();
  }

  private async send(): Promise<void> {
    const { document, host } = this;
    const { client } = host.player.parts;
    while (this.isActive && (this.stale === 'all' || this.stale.size > 0)) {
      const { stale } = this;
      this.stale = new Set();
      const placements = [...(stale === 'all' ? document.items.keys() : stale)].map((itemIndex) =>
        this.placementOf(itemIndex),
      );
      const whole = () => ({ name: host.name(), settings: document.settings, placements, overrides: host.overrides() });
      const placed = await (stale === 'all'
        ? client.call('preview', { ...host.files(), scenes: new Map() }, whole())
        : client.call('place', placements));
      if (stale === 'all') [this.figures, this.index] = [[], new SpatialIndex()];
      if (!placed.figures && stale === 'all')
        throw new Error("The scene's spawn hooks make more entities than its pools hold.");
      if (placed.figures) this.store(placements, placed);
      else this.stale = 'all';
      await host.player.loop.shown(placed.revision);
    }
  }

  private placementOf(itemIndex: number): Placement {
    const item = this.document.items[itemIndex];
    if (item?.list !== 'entities') return { itemIndex };
    return { itemIndex, data: item.data, hidden: this.lifted.has(itemIndex) || hasFlag(this.document, item, 'hidden') };
  }

  private store(placements: Placement[], { figures }: Placed): void {
    placements.forEach(({ itemIndex, data }, index) => {
      this.figures[itemIndex] = undefined;
      if (!data) return this.index.delete(itemIndex);
      const figure = (this.figures[itemIndex] = {} as Figure);
      FIGURE_KEYS.forEach((key, offset) => (figure[key] = figures![index * FIGURE_KEYS.length + offset]));
      const { x, y } = centred(figure);
      this.index.set(itemIndex, x, y, Math.hypot(figure.width, figure.height) / 2);
    });
    this.host.updated();
  }
}
