import type { GameFiles } from '../../engine/assets/game-files.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import type { Player } from '../../engine/player/index.ts';
import { centred, FIGURE_KEYS, type Figure, type Placed, type Placement } from '../../engine/protocol/editing.ts';
import { SpatialIndex } from './spatial-index.ts';
import { isMarked } from './marks.ts';
import type { Edit, SceneDocument } from './scene-document.ts';

export interface MirrorHost {
  player: Player;
  files(): GameFiles;
  name(): string;
  overrides(): ConfigValues;
  /** Figures changed. */
  updated(): void;
  fail(error: unknown): void;
}

/** Keeps the worker's preview in step with the document, and knows how each entity looks there, and where. */
export class SceneMirror {
  index = new SpatialIndex();
  private figures: (Figure | undefined)[] = [];
  /** Slots that an overlay draws for now, so the worker must not. */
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

  figureOf(slot: number): Figure | undefined {
    return this.document.items[slot] && this.figures[slot];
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

  lift(slots: ReadonlySet<number>): void {
    this.touch(this.lifted);
    this.touch((this.lifted = slots));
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

  private touch(slots: Iterable<number>): void {
    if (this.stale !== 'all') for (const slot of slots) this.stale.add(slot);
    void this.settled();
  }

  private async send(): Promise<void> {
    const { document, host } = this;
    const { client } = host.player.parts;
    while (this.isActive && (this.stale === 'all' || this.stale.size > 0)) {
      const { stale } = this;
      this.stale = new Set();
      const placements = [...(stale === 'all' ? document.items.keys() : stale)].map((slot) => this.placementOf(slot));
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

  private placementOf(slot: number): Placement {
    const item = this.document.items[slot];
    if (item?.list !== 'entities') return { slot };
    return { slot, data: item.data, hidden: this.lifted.has(slot) || isMarked(this.document, item, 'hidden') };
  }

  private store(placements: Placement[], { figures }: Placed): void {
    placements.forEach(({ slot, data }, index) => {
      this.figures[slot] = undefined;
      if (!data) return this.index.delete(slot);
      const figure = (this.figures[slot] = {} as Figure);
      FIGURE_KEYS.forEach((key, offset) => (figure[key] = figures![index * FIGURE_KEYS.length + offset]));
      const { x, y } = centred(figure);
      this.index.set(slot, x, y, Math.hypot(figure.width, figure.height) / 2);
    });
    this.host.updated();
  }
}
