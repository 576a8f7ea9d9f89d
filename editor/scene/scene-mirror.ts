import type { GameFiles } from '../../engine/assets/game-files.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { Figure, Generated, HookEffects, Placed, Placement } from '../../engine/protocol/editing.ts';
import { centred, FIGURE_KEYS } from '../../engine/protocol/editing.ts';
import type { Edit } from '../documents/document.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { groupHasFlag, hasFlag, tileGroupOf } from './item-flags.ts';
import type { SceneDocument } from './scene-document.ts';
import { SpatialIndex } from './spatial-index.ts';

export interface MirrorHost {
  files(): GameFiles;
  name(): string;
  overrides(): ConfigValues;
  fail(error: unknown): void;
}

/** Keeps the worker's preview in step with the document, and knows how each entity looks there, and where. */
export class SceneMirror {
  index = new SpatialIndex();
  /** What the game's `start` makes of the scene, if it generates a world. */
  generated?: Generated;
  /** Figures have changed. */
  readonly onUpdate = new Listeners();
  /** Hears when the worker begins to catch up, and when it has. */
  readonly onBusy = new Listeners<[isBusy: boolean]>();
  private figures: (Figure | undefined)[] = [];
  private effects = new Map<number, HookEffects>();
  /** The items that an overlay draws for now, so the worker must not. */
  private lifted: ReadonlySet<number> = new Set();
  private stale: Set<number> | 'all' = 'all';
  private sending?: Promise<void>;
  private isActive = false;

  constructor(
    private readonly document: SceneDocument,
    private readonly run: RunPort,
    private readonly host: MirrorHost,
  ) {}

  figureOf(itemIndex: number): Figure | undefined {
    return this.document.items[itemIndex] && this.figures[itemIndex];
  }

  /** What the game's spawn hook does to an entity, if anything. */
  effectsOf(itemIndex: number): HookEffects | undefined {
    return this.document.items[itemIndex] && this.effects.get(itemIndex);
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

  follow({ items, ranks, settings }: Edit): void {
    if (settings || ranks?.size) this.stale = 'all';
    this.touch(items.keys());
  }

  lift(itemIndexes: ReadonlySet<number>): void {
    this.touch(this.lifted);
    this.touch((this.lifted = itemIndexes));
  }

  /** Resolves when the screen shows the document as it is. Changes that come meanwhile go together. */
  settled(): Promise<void> {
    if (!this.sending) this.onBusy.tell(true);
    return (this.sending ??= Promise.resolve().then(() => this.sendAll()));
  }

  private touch(itemIndexes: Iterable<number>): void {
    if (this.stale !== 'all') for (const itemIndex of itemIndexes) this.stale.add(itemIndex);
    void this.settled();
  }

  private async sendAll(): Promise<void> {
    try {
      while (this.isActive && (this.stale === 'all' || this.stale.size > 0)) await this.send();
    } catch (error) {
      this.host.fail(error);
    }
    this.sending = undefined;
    this.onBusy.tell(false);
  }

  private async send(): Promise<void> {
    const { document, run, host, stale } = this;
    this.stale = new Set();
    const placements = document
      .inOrder(stale === 'all' ? undefined : stale)
      .map((itemIndex) => this.placementOf(itemIndex));
    const whole = () => ({
      name: host.name(),
      settings: this.shownSettings(),
      placements,
      overrides: host.overrides(),
      lists: { spawners: document.listed('spawners'), solids: document.listed('solids') },
    });
    const placed = await (stale === 'all' ? run.call('preview', host.files(), whole()) : run.call('place', placements));
    if (stale === 'all') [this.figures, this.effects, this.index] = [[], new Map(), new SpatialIndex()];
    if (!placed.figures && stale === 'all')
      throw new Error("The scene's spawn hooks make more entities than its pools hold.");
    if (placed.figures) this.store(placements, placed);
    else this.stale = 'all';
    await run.shown(placed.revision);
  }

  private shownSettings(): JsonObject {
    const { document } = this;
    const layers = Object.keys(valueAt(document.settings, ['tiles', 'layers']) ?? {});
    return layers
      .filter((layer) => groupHasFlag(document, tileGroupOf(layer), 'hidden'))
      .reduce((settings, layer) => withValue(settings, ['tiles', 'layers', layer], []), document.settings);
  }

  private placementOf(itemIndex: number): Placement {
    const item = this.document.items[itemIndex];
    if (item?.list !== 'entities') return { itemIndex };
    return { itemIndex, data: item.data, hidden: this.lifted.has(itemIndex) || hasFlag(this.document, item, 'hidden') };
  }

  private store(placements: Placement[], { figures, effects, generated }: Placed): void {
    this.generated = generated;
    placements.forEach(({ itemIndex, data }, index) => {
      this.figures[itemIndex] = undefined;
      this.effects.delete(itemIndex);
      if (!data) return this.index.delete(itemIndex);
      const figure = (this.figures[itemIndex] = {} as Figure);
      FIGURE_KEYS.forEach((key, offset) => (figure[key] = figures![index * FIGURE_KEYS.length + offset]));
      const { x, y } = centred(figure);
      // On the ground, an upright picture reaches further than half its diagonal.
      this.index.set(itemIndex, x, y, Math.hypot(figure.width, figure.height) / (figure.isometric ? Math.SQRT2 : 2));
    });
    for (const [itemIndex, own] of effects ?? []) this.effects.set(itemIndex, own);
    this.onUpdate.tell();
  }
}
