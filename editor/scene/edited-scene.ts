import { resolveAmount, type Amount } from '../../engine/config/amount.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Item, ListName } from '../../engine/formats/scene-text.ts';
import type { Blueprint } from '../../engine/formats/scene.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { centred, NO_FRAME, type Figure } from '../../engine/protocol/editing.ts';
import type { GameDescription, KindDescription } from '../../engine/protocol/service.ts';
import type { Edit } from '../documents/document.ts';
import { asWritten } from './field-values.ts';
import { boxOf, unionOf, type Point, type TurnedBox } from './geometry.ts';
import { hasFlag } from './item-flags.ts';
import { relinked } from './links.ts';
import { adopt, dataOf, flattened, type Stamp } from './prefabs.ts';
import type { SceneDocument } from './scene-document.ts';
import type { SceneMirror } from './scene-mirror.ts';
import { boxAround } from './solids.ts';
import type { Box } from './spatial-index.ts';
import { figureOfSprite } from './sprite-figure.ts';

/** What the open scene knows of the project. */
interface SceneHost {
  name(): string;
  sceneNames(): string[];
  otherPrefabs(): Map<string, Blueprint>;
}

/** The open scene as things in space: what is where, and what is selected. */
export class EditedScene {
  selection: ReadonlySet<number> = new Set();
  /** The prefab that the inspector shows in place of the selection. */
  prefab?: string;
  readonly onSelect = new Listeners();
  /** The selection, the document or a figure changed. */
  readonly onChange = new Listeners();
  /** There are few, so they are in no index. */
  readonly spawners = new Set<number>();
  readonly solids = new Set<number>();
  private readonly lifetime = new AbortController();
  private selectedBox?: { box?: Box };
  private pinning?: Promise<unknown>;

  constructor(
    readonly run: RunPort,
    readonly document: SceneDocument,
    readonly mirror: SceneMirror,
    private readonly host: SceneHost,
  ) {
    document.items.forEach((item, itemIndex) => this.note(itemIndex, item));
    document.onEdit.add((edit) => this.follow(edit), this.signal);
    mirror.onUpdate.add(() => this.changed());
  }

  get game(): GameDescription {
    return this.run.game;
  }

  get sceneNames(): string[] {
    return this.host.sceneNames();
  }

  /** What tells it from every other scene, of this game or another. */
  get address(): string {
    return `${this.game.name}/${this.host.name()}`;
  }

  /** It aborts when another takes this one's place. */
  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  close(): void {
    this.lifetime.abort();
    void this.mirror.setActive(false);
  }

  /** Resolves when the screen shows the document, and what was placed has its pins. */
  async settled(): Promise<void> {
    await this.pinning;
    await this.mirror.settled();
  }

  get world(): Box {
    const { width, height } = this.mirror.generated?.world ?? this.document.scene.world ?? this.game.view;
    return { left: 0, top: 0, right: this.resolve(width), bottom: this.resolve(height) };
  }

  select(itemIndexes: Iterable<number>, prefab?: string): void {
    this.selection = new Set(itemIndexes);
    this.prefab = prefab;
    this.changed();
    this.onSelect.tell();
  }

  selectionBox(): Box | undefined {
    return (this.selectedBox ??= {
      box: unionOf([...this.selection].flatMap((itemIndex) => this.boxOf(itemIndex) ?? [])),
    }).box;
  }

  resolve(amount: unknown): number {
    return resolveAmount(amount as Amount, (path) => this.run.get(path));
  }

  kindOf(data: JsonObject): KindDescription {
    return this.game.kinds.get(this.document.kindOf(data))!;
  }

  /** Where an entity stands. Its own numbers come before its figure's, which may be a moment behind or moved by a hook. */
  placeOf(data: JsonObject, figure: Point = { x: 0, y: 0 }): Point {
    const inherited = this.document.scene.prefabs.get(String(data.prefab))?.values;
    return { x: this.resolve(data.x ?? inherited?.x ?? figure.x), y: this.resolve(data.y ?? inherited?.y ?? figure.y) };
  }

  boxOf(itemIndex: number): Box | undefined {
    const item = this.document.items[itemIndex];
    if (item?.list === 'spawners') return this.areaOf(item.data);
    if (item?.list === 'solids') return boxAround(item.data);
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

  /** The world's size as the file has it, perhaps as config paths. If the file gives none, it is the view's. */
  get writtenWorld(): JsonObject {
    const { width, height } = this.document.scene.world ?? this.game.view;
    return { width, height };
  }

  /** What the camera shows at the start, unless that is simply the whole world. */
  cameraBox(): TurnedBox | undefined {
    const [{ right, bottom }, { view }] = [this.world, this.game];
    const { x = right / 2, y = bottom / 2, zoom = 1 } = this.document.scene.camera;
    const [width, height] = [view.width, view.height].map((side) => side / this.resolve(zoom));
    const box = { x: this.resolve(x), y: this.resolve(y), width, height, angle: 0, isometric: view.isometric };
    const isWorld = String([box.x, box.y, width, height]) === String([right / 2, bottom / 2, right, bottom]);
    return isWorld && !view.isometric ? undefined : box;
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

  /** How a kind or a prefab looks, before any spawn hook. */
  figureOfStamp(stamp: Stamp | JsonObject): Figure {
    const data = this.dataOfStamp(stamp);
    const kind = this.kindOf(data);
    const values: JsonObject = { ...kind.defaults, ...data };
    const natural = figureOfSprite(this.run.files.manifest, String(values.sprite ?? kind.sprite));
    if (kind.isRegion)
      return { ...natural, frame: NO_FRAME, width: this.resolve(values.width), height: this.resolve(values.height) };
    const measure = values[kind.measure];
    const width = measure === undefined ? natural.width : this.resolve(measure) * (kind.measure === 'radius' ? 2 : 1);
    const [stretch, tint, flipX] = [values.stretch, values.tint, values.flipX ?? 0].map((amount) =>
      this.resolve(amount),
    );
    const team = kind.team && this.numberOf(data, kind.team.field, values[kind.team.field]);
    return {
      ...natural,
      width,
      height: (width * stretch * natural.height) / natural.width,
      tint,
      team,
      flipX,
      ...this.stanceOf(kind, width),
    };
  }

  /** The game's `isometric` if a layer's pictures stand upright in it, and otherwise 0. */
  isometricOn(layer?: string): number {
    const { layers } = this.run.config.look;
    const { flat } = layers.find(({ name }) => name === layer) ?? layers[0];
    return flat ? 0 : (this.game.view.isometric ?? 0);
  }

  /** An upright picture is drawn with its foot on the entity's place. */
  private stanceOf({ layer, foot }: KindDescription, width: number) {
    const isometric = this.isometricOn(layer);
    return isometric ? { isometric, liftX: -foot * width, liftY: -foot * width } : {};
  }

  /** A whole field's value as its column holds it. */
  private numberOf(data: JsonObject, field: string, value: unknown = 0): number {
    const options = this.game.vocabulary.kinds.get(this.document.kindOf(data))!.get(field)?.options;
    return options ? Math.max(options.indexOf(value as string), 0) : this.resolve(value);
  }

  /** Neither hidden nor locked. */
  isPickable(itemIndex: number): boolean {
    const item = this.document.items[itemIndex];
    return item !== undefined && !hasFlag(this.document, item, 'hidden') && !hasFlag(this.document, item, 'locked');
  }

  /** The selection, less what is locked. */
  unlocked(): number[] {
    const { document } = this;
    return [...this.selection].filter((itemIndex) => !hasFlag(document, document.items[itemIndex]!, 'locked'));
  }

  /** The kinds that the game offers, and then by name this scene's prefabs and those of its other scenes. */
  stamps(): Stamp[] {
    const { prefabs } = this.document.scene;
    const others = this.host.otherPrefabs();
    const stampOf = (prefab: string): Stamp => {
      if (prefabs.has(prefab)) return { prefab };
      const data = dataOf(others.get(prefab)!);
      // A link means nothing outside its own scene.
      return { prefab, borrowed: relinked(data, this.document.linkKeysOf(data), () => undefined) };
    };
    return [
      ...[...this.game.kinds].flatMap(([kind, { isInternal }]) => (isInternal ? [] : { kind })),
      ...[...new Set([...prefabs.keys(), ...others.keys()])]
        .sort(new Intl.Collator('en', { numeric: true }).compare)
        .map(stampOf),
    ];
  }

  /** A stamp's kind, sprite and values. */
  dataOfStamp(stamp: Stamp | JsonObject): JsonObject {
    const { borrowed, ...own } = stamp as JsonObject;
    return borrowed && !this.document.scene.prefabs.has(String(own.prefab))
      ? (borrowed as JsonObject)
      : flattened(this.document, own);
  }

  /**
   * Adds items of a stamp, as one step. Whatever of their look the game leaves to chance is then pinned as it is shown. A place
   * may be a list of places, whose items are to look alike.
   */
  place(label: string, stamp: Stamp, list: ListName, places: readonly (JsonObject | JsonObject[])[]): number[] {
    const { document } = this;
    const { data, settings } = adopt(document, stamp);
    const additions = places.flat().map((place) => ({ list, data: { ...data, ...place } }));
    const placed = document.add(label, additions, { settings });
    let first = 0;
    const groups = places.map((place) => placed.slice(first, (first += [place].flat().length)));
    this.pinning = Promise.all([this.pinning, this.mirror.settled().then(() => this.pin(groups))]);
    return placed;
  }

  /** The values that would make an entity look in every run as it is shown now. */
  pinsOf(itemIndex: number): JsonObject {
    const { pins = {}, overwritten = {} } = this.mirror.effectsOf(itemIndex) ?? {};
    const open = Object.entries(pins).filter(
      ([field]) => this.document.items[itemIndex]!.data[field] === undefined || field in overwritten,
    );
    return asWritten(Object.fromEntries(open));
  }

  /** Writes the pins of items that were just placed. That is no undo step of its own: it goes with the step that placed them. */
  private pin(groups: readonly number[][]): void {
    const { document } = this;
    const items: Edit['items'] = new Map();
    for (const group of this.signal.aborted ? [] : groups) {
      const { x: _x, y: _y, ...look } = this.pinsOf(group[0]);
      for (const itemIndex of group) {
        const [item, pins] = [document.items[itemIndex], this.pinsOf(itemIndex)];
        if (item && Object.keys(pins).length > 0)
          items.set(itemIndex, { ...item, data: { ...item.data, ...pins, ...look } });
      }
    }
    if (items.size > 0) document.apply({ items });
  }

  private follow(edit: Edit): void {
    const { document } = this;
    const { items } = edit;
    this.mirror.follow(edit);
    for (const [itemIndex, item] of items) this.note(itemIndex, item);
    if (this.prefab !== undefined && !document.scene.prefabs.has(this.prefab)) this.select([]);
    if ([...items].some(([itemIndex, item]) => !item && this.selection.has(itemIndex)))
      this.select([...this.selection].filter((itemIndex) => document.items[itemIndex]));
    this.changed();
  }

  private note(itemIndex: number, item?: Item): void {
    for (const list of ['spawners', 'solids'] as const) this[list][item?.list === list ? 'add' : 'delete'](itemIndex);
  }

  private changed(): void {
    this.selectedBox = undefined;
    this.onChange.tell();
  }
}
