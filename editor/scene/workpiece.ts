import { resolveAmount, type Amount } from '../../engine/config/amount.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Item } from '../../engine/formats/scene-text.ts';
import type { Player } from '../../engine/player/index.ts';
import { centred, type Figure } from '../../engine/protocol/editing.ts';
import type { KindDescription } from '../../engine/protocol/service.ts';
import type { Pictures } from '../viewport/pictures.ts';
import { boxOf, grown, overlaps, tidy, turn, unionOf, type Point } from './geometry.ts';
import { isMarked } from './marks.ts';
import { flattened } from './prefabs.ts';
import type { SceneDocument } from './scene-document.ts';
import type { SceneMirror } from './scene-mirror.ts';
import type { Box } from './spatial-index.ts';

/** Moves things by `by`, after turning and scaling them about `pivot`. */
export interface Transform {
  by?: Point;
  pivot?: Point;
  angle?: number;
  scale?: number;
  /** Scales only the height. */
  stretch?: number;
  /** The angle of the figure that is stretched. */
  tilt?: number;
}

/** The open scene as things in space: what is where, what is selected, and moving it. */
export class Workpiece {
  selection: ReadonlySet<number> = new Set();
  /** The prefab that the inspector shows in place of the selection. */
  prefab?: string;
  readonly selectionListeners = new Set<() => void>();
  /** There are few, so they are in no index. */
  readonly spawners = new Set<number>();
  private selectedBox?: { box?: Box };

  constructor(
    readonly player: Player,
    readonly document: SceneDocument,
    readonly mirror: SceneMirror,
    readonly pictures: Pictures,
  ) {
    document.items.forEach((item, slot) => item?.list === 'spawners' && this.spawners.add(slot));
    document.listeners.add(({ items }) => {
      for (const [slot, item] of items) this.spawners[item?.list === 'spawners' ? 'add' : 'delete'](slot);
      this.forgetBox();
      if (this.prefab !== undefined && !document.scene.prefabs.has(this.prefab)) this.select([]);
      if ([...items].some(([slot, item]) => !item && this.selection.has(slot)))
        this.select([...this.selection].filter((slot) => document.items[slot]));
    });
  }

  get world(): Box {
    const { width, height } = this.document.scene.world ?? this.player.game.view;
    return { left: 0, top: 0, right: this.resolve(width), bottom: this.resolve(height) };
  }

  select(slots: Iterable<number>, prefab?: string): void {
    this.selection = new Set(slots);
    this.prefab = prefab;
    this.forgetBox();
    for (const listener of this.selectionListeners) listener();
  }

  forgetBox(): void {
    this.selectedBox = undefined;
  }

  selectionBox(): Box | undefined {
    return (this.selectedBox ??= { box: unionOf([...this.selection].flatMap((slot) => this.boxOf(slot) ?? [])) }).box;
  }

  resolve(amount: unknown): number {
    return resolveAmount(amount as Amount, (path) => this.player.get(path));
  }

  kindOf(data: JsonObject): KindDescription {
    return this.player.game.kinds.get(this.document.kindOf(data))!;
  }

  boxOf(slot: number): Box | undefined {
    const item = this.document.items[slot];
    if (item?.list === 'spawners') return this.areaOf(item.data);
    const figure = this.mirror.figureOf(slot);
    return figure && boxOf(centred(figure));
  }

  areaOf({ area }: JsonObject): Box {
    if (!area) return this.world;
    const [left, top, width, height] = ['x', 'y', 'width', 'height'].map((key) =>
      this.resolve((area as JsonObject)[key]),
    );
    return { left, top, right: left + width, bottom: top + height };
  }

  /** What the camera shows at the start, unless that is simply the whole world. */
  cameraBox(): Box | undefined {
    const { world } = this;
    const { x = world.right / 2, y = world.bottom / 2, zoom = 1 } = this.document.scene.camera;
    const [across, down] = [this.player.game.view.width, this.player.game.view.height].map(
      (side) => side / this.resolve(zoom) / 2,
    );
    const box = {
      left: this.resolve(x) - across,
      top: this.resolve(y) - down,
      right: this.resolve(x) + across,
      bottom: this.resolve(y) + down,
    };
    return JSON.stringify(box) === JSON.stringify(world) ? undefined : box;
  }

  /** The whole world, or the start of one that is too long to see anything of at once. */
  firstView(): Box {
    const { world } = this;
    return {
      ...world,
      right: Math.min(world.right, world.bottom * 2.2),
      bottom: Math.min(world.bottom, world.right * 2.2),
    };
  }

  /** An entity's body: its centre, a box's half sides, and a circle's radius. */
  shapeOf(data: JsonObject, figure: Figure): [number, number, number, number, number] | undefined {
    const declared = this.kindOf(data).body;
    if (!declared) return undefined;
    const {
      x = 0,
      y = 0,
      width = 1,
      height = 1,
      diameter = 1,
    } = { ...declared, ...this.document.scene.bodies[this.document.kindOf(data)] };
    const [across, down, wide, high, round] = [x, y, width, height, diameter].map(
      (share) => this.resolve(share) * Math.abs(figure.width),
    );
    return declared.shape === 'box'
      ? [figure.x + across, figure.y + down, wide / 2, high / 2, 0]
      : [figure.x + across, figure.y + down, 0, 0, round / 2];
  }

  /** How a kind or a prefab looks, before any spawn hook. */
  figureOfStamp(stamp: JsonObject): Figure {
    const kind = this.kindOf(stamp);
    const values: JsonObject = { ...kind.defaults, ...flattened(this.document, stamp) };
    const natural = this.pictures.figureOf(String(values.sprite ?? kind.sprite));
    const measure = values[kind.measure];
    const width = measure === undefined ? natural.width : this.resolve(measure) * (kind.measure === 'radius' ? 2 : 1);
    const [stretch, tint, flipX] = [values.stretch, values.tint, values.flipX ?? 0].map((amount) =>
      this.resolve(amount),
    );
    return { ...natural, width, height: (width * stretch * natural.height) / natural.width, tint, flipX };
  }

  /** Neither hidden nor locked. */
  isPickable(slot: number): boolean {
    const item = this.document.items[slot];
    return item !== undefined && !isMarked(this.document, item, 'hidden') && !isMarked(this.document, item, 'locked');
  }

  /** What a click may mean, likeliest first: what is drawn there from the top down, near misses, then spawners by their outline. */
  pick(point: Point, slack: number): number[] {
    const around = grown({ left: point.x, top: point.y, right: point.x, bottom: point.y }, slack);
    const { layers } = this.player.shown.tuning.look;
    const hits = [];
    for (const slot of this.mirror.index.near(around)) {
      const figure = this.mirror.figureOf(slot);
      if (!figure) continue;
      const centre = centred(figure);
      const local = turn({ x: point.x - centre.x, y: point.y - centre.y }, -figure.angle);
      if (
        Math.abs(local.x) > Math.abs(figure.width) / 2 + slack ||
        Math.abs(local.y) > Math.abs(figure.height) / 2 + slack ||
        !this.isPickable(slot)
      )
        continue;
      const kind = this.kindOf(this.document.items[slot]!.data);
      const layer = layers.findIndex(({ name }) => name === kind.layer);
      const depth = layers[layer].order === 'y' ? figure.y + figure.width * kind.foot : 0;
      hits.push({ slot, layer, depth, isDrawn: Number(this.pictures.covers(figure, local)) });
    }
    hits.sort((a, b) => b.isDrawn - a.isDrawn || b.layer - a.layer || b.depth - a.depth || b.slot - a.slot);
    const spawners = [...this.spawners].filter((slot) => {
      const area = this.boxOf(slot)!;
      const isDeepInside =
        overlaps(around, grown(area, -slack * 3)) &&
        area.right - area.left > slack * 6 &&
        area.bottom - area.top > slack * 6;
      return (
        this.isPickable(slot) &&
        overlaps(around, area) &&
        (!isDeepInside || (this.selection.has(slot) && this.document.items[slot]?.data.area))
      );
    });
    return [...hits.map(({ slot }) => slot), ...spawners];
  }

  /** The entities that touch a box, and the spawners that lie inside it. */
  within(box: Box): number[] {
    const entities = [...this.mirror.index.near(box)].filter(
      (slot) => this.isPickable(slot) && overlaps(box, this.boxOf(slot)!),
    );
    const spawners = [...this.spawners].filter((slot) => {
      const { left, top, right, bottom } = this.boxOf(slot)!;
      return this.isPickable(slot) && left >= box.left && top >= box.top && right <= box.right && bottom <= box.bottom;
    });
    return [...entities, ...spawners].sort((a, b) => a - b);
  }

  /** Transforms the selection, less what is locked, as one step. */
  transform(label: string, transform: Transform | ((slot: number) => Transform), gesture?: unknown): void {
    const { document } = this;
    const movable = [...this.selection].filter((slot) => !isMarked(document, document.items[slot]!, 'locked'));
    const transformOf = typeof transform === 'function' ? transform : () => transform;
    document.update(
      label,
      movable,
      (_, slot) => this.transformed(document.items[slot]!, transformOf(slot), this.mirror.figureOf(slot)),
      gesture,
    );
  }

  /** An item's own numbers come before its figure's, which may be a moment behind. */
  transformed(
    { list, data }: Item,
    { by = { x: 0, y: 0 }, pivot = by, angle = 0, scale = 1, stretch = 1 }: Transform,
    figure?: Figure,
  ): JsonObject {
    const moved = ({ x, y }: Point) => {
      const arm = turn({ x: (x - pivot.x) * scale, y: (y - pivot.y) * scale }, angle);
      return { x: tidy(pivot.x + arm.x + by.x), y: tidy(pivot.y + arm.y + by.y) };
    };
    if (list === 'spawners') {
      const { left, top, right, bottom } = this.areaOf(data);
      const [width, height] = [tidy((right - left) * scale), tidy((bottom - top) * scale)];
      const centre = moved({ x: (left + right) / 2, y: (top + bottom) / 2 });
      return { ...data, area: { x: tidy(centre.x - width / 2), y: tidy(centre.y - height / 2), width, height } };
    }
    const { measure } = this.kindOf(data);
    const parent = this.document.scene.prefabs.get(String(data.prefab))?.values;
    const own = (key: string, otherwise = 0) =>
      (data[key] ?? parent?.[key]) === undefined ? otherwise : this.resolve(data[key] ?? parent?.[key]);
    return {
      ...data,
      ...moved({ x: own('x', figure?.x), y: own('y', figure?.y) }),
      ...(angle !== 0 && { angle: Number(((own('angle', figure?.angle) + angle) % (2 * Math.PI)).toFixed(4)) }),
      ...(scale !== 1 && {
        [measure]: tidy(own(measure, (figure?.width ?? 0) / (measure === 'radius' ? 2 : 1)) * scale),
      }),
      ...(stretch !== 1 && {
        stretch: Number((own('stretch', this.resolve(this.kindOf(data).defaults.stretch)) * stretch).toFixed(3)),
      }),
    };
  }
}
