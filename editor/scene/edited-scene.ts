import { resolveAmount, type Amount } from '../../engine/config/amount.ts';
import { bodyShape } from '../../engine/formats/body.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Item } from '../../engine/formats/scene-text.ts';
import type { Player } from '../../engine/player/index.ts';
import { centred, type Figure } from '../../engine/protocol/editing.ts';
import type { KindDescription } from '../../engine/protocol/service.ts';
import type { Pictures } from '../viewport/pictures.ts';
import { boxOf, grown, overlaps, tidy, turn, unionOf, type Point } from './geometry.ts';
import { hasFlag } from './item-flags.ts';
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
export class EditedScene {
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
    document.items.forEach((item, itemIndex) => item?.list === 'spawners' && this.spawners.add(itemIndex));
    document.listeners.add(({ items }) => {
      for (const [itemIndex, item] of items) this.spawners[item?.list === 'spawners' ? 'add' : 'delete'](itemIndex);
      this.forgetBox();
      if (this.prefab !== undefined && !document.scene.prefabs.has(this.prefab)) this.select([]);
      if ([...items].some(([itemIndex, item]) => !item && this.selection.has(itemIndex)))
        this.select([...this.selection].filter((itemIndex) => document.items[itemIndex]));
    });
  }

  get world(): Box {
    const { width, height } = this.document.scene.world ?? this.player.game.view;
    return { left: 0, top: 0, right: this.resolve(width), bottom: this.resolve(height) };
  }

  select(itemIndexes: Iterable<number>, prefab?: string): void {
    this.selection = new Set(itemIndexes);
    this.prefab = prefab;
    this.forgetBox();
    for (const listener of this.selectionListeners) listener();
  }

  forgetBox(): void {
    this.selectedBox = undefined;
  }

  selectionBox(): Box | undefined {
    return (this.selectedBox ??= {
      box: unionOf([...this.selection].flatMap((itemIndex) => this.boxOf(itemIndex) ?? [])),
    }).box;
  }

  resolve(amount: unknown): number {
    return resolveAmount(amount as Amount, (path) => this.player.get(path));
  }

  kindOf(data: JsonObject): KindDescription {
    return this.player.game.kinds.get(this.document.kindOf(data))!;
  }

  boxOf(itemIndex: number): Box | undefined {
    const item = this.document.items[itemIndex];
    if (item?.list === 'spawners') return this.areaOf(item.data);
    const figure = this.mirror.figureOf(itemIndex);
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
    const body = { ...declared, ...this.document.scene.bodies[this.document.kindOf(data)] };
    const { x, y, halfWidth, halfHeight, radius } = bodyShape(body, figure.width, (share) => this.resolve(share));
    return [figure.x + x, figure.y + y, halfWidth, halfHeight, radius];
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
  isPickable(itemIndex: number): boolean {
    const item = this.document.items[itemIndex];
    return item !== undefined && !hasFlag(this.document, item, 'hidden') && !hasFlag(this.document, item, 'locked');
  }

  /** What a click may mean, likeliest first: what is drawn there from the top down, near misses, then spawners by their outline. */
  pick(point: Point, slack: number): number[] {
    const around = grown({ left: point.x, top: point.y, right: point.x, bottom: point.y }, slack);
    const { layers } = this.player.shown.tuning.look;
    const hits = [];
    for (const itemIndex of this.mirror.index.near(around)) {
      const figure = this.mirror.figureOf(itemIndex);
      if (!figure) continue;
      const centre = centred(figure);
      const local = turn({ x: point.x - centre.x, y: point.y - centre.y }, -figure.angle);
      if (
        Math.abs(local.x) > Math.abs(figure.width) / 2 + slack ||
        Math.abs(local.y) > Math.abs(figure.height) / 2 + slack ||
        !this.isPickable(itemIndex)
      )
        continue;
      const kind = this.kindOf(this.document.items[itemIndex]!.data);
      const layer = layers.findIndex(({ name }) => name === kind.layer);
      const depth = layers[layer].order === 'y' ? figure.y + figure.width * kind.foot : 0;
      hits.push({ itemIndex, layer, depth, isDrawn: Number(this.pictures.covers(figure, local)) });
    }
    hits.sort((a, b) => b.isDrawn - a.isDrawn || b.layer - a.layer || b.depth - a.depth || b.itemIndex - a.itemIndex);
    const spawners = [...this.spawners].filter((itemIndex) => {
      const area = this.boxOf(itemIndex)!;
      const isDeepInside =
        overlaps(around, grown(area, -slack * 3)) &&
        area.right - area.left > slack * 6 &&
        area.bottom - area.top > slack * 6;
      return (
        this.isPickable(itemIndex) &&
        overlaps(around, area) &&
        (!isDeepInside || (this.selection.has(itemIndex) && this.document.items[itemIndex]?.data.area))
      );
    });
    return [...hits.map(({ itemIndex }) => itemIndex), ...spawners];
  }

  /** The entities that touch a box, and the spawners that lie inside it. */
  within(box: Box): number[] {
    const entities = [...this.mirror.index.near(box)].filter(
      (itemIndex) => this.isPickable(itemIndex) && overlaps(box, this.boxOf(itemIndex)!),
    );
    const spawners = [...this.spawners].filter((itemIndex) => {
      const { left, top, right, bottom } = this.boxOf(itemIndex)!;
      return (
        this.isPickable(itemIndex) && left >= box.left && top >= box.top && right <= box.right && bottom <= box.bottom
      );
    });
    return [...entities, ...spawners].sort((a, b) => a - b);
  }

  /** Transforms the selection, less what is locked, as one step. */
  transform(label: string, transform: Transform | ((itemIndex: number) => Transform), gesture?: unknown): void {
    const { document } = this;
    const movable = [...this.selection].filter((itemIndex) => !hasFlag(document, document.items[itemIndex]!, 'locked'));
    const transformOf = typeof transform === 'function' ? transform : () => transform;
    document.update(
      label,
      movable,
      (_, itemIndex) =>
        this.transformed(document.items[itemIndex]!, transformOf(itemIndex), this.mirror.figureOf(itemIndex)),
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
