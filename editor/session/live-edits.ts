import type { CellStroke } from '../../engine/formats/cells.ts';
import type { ChangeEvent, DataChange, EditEvent, Grip } from '../../engine/formats/events.ts';
import { splitCompounds, type CompoundDescription, type LiveValue } from '../../engine/formats/field-values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { checkCompoundValue } from '../../engine/formats/level-shapes.ts';
import { walkData } from '../../engine/formats/plain-data.ts';
import { nameOfRoot } from '../../engine/protocol/data-nodes.ts';
import type { WatchedEntity } from '../../engine/protocol/editing.ts';
import { roomIn } from '../../engine/protocol/room.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import { isSame } from '../documents/json-values.ts';
import type { SceneFile } from '../documents/project.ts';
import { asWritten } from '../scene/field-values.ts';
import { tidy, type Point } from '../scene/geometry.ts';
import { adopt, type Stamp } from '../scene/prefabs.ts';
import type { Session } from './session.ts';

/** The fields that every entity has, and that say how it looks and not where it goes. */
const LOOK_FIELDS = ['size', 'radius', 'stretch', 'angle', 'tint', 'flipX', 'flipY'];

type SetEdit = EditEvent & { action: 'set' };

/** What the editor knows of an entity that the scene did not place. */
interface Stranger {
  /** The tick at which it was first met. */
  since: number;
  stamp?: Stamp;
  /** Its id in the scene, once it was kept. */
  id?: string;
}

/** A value as a scene would hold it, or nothing if none can. */
function jsonOf(name: string, field: CompoundDescription, value: unknown): unknown {
  try {
    return JSON.parse(checkCompoundValue(name, field, value));
  } catch {
    return undefined; // as for a cycle or a big integer
  }
}

/** Changes to the entities of a running game, and keeping them in the scene. The run's log remembers what was changed. */
export class LiveEdits {
  private readonly strangers = new Map<number, Stranger>();
  /** The edits from before the last hot reload, and those since as they were last seen, for the next one. */
  private carried: SetEdit[] = [];
  private logged: SetEdit[] = [];
  private hasEdits = false;

  constructor(
    private readonly session: Session,
    signal?: AbortSignal,
  ) {
    session.run.onSnapshot.add((snapshot) => this.follow(snapshot), signal);
    session.run.onOpened.add(() => (this.strangers.clear(), (this.carried = [])), signal);
  }

  /** Changes of one gesture are one undo step. */
  async change(handle: number, values: Record<string, LiveValue>, sprite?: string, gesture?: unknown): Promise<void> {
    const fields = [...Object.keys(values), ...(sprite === undefined ? [] : ['sprite'])].join(' and ');
    await this.edit(`change ${fields}`, { type: 'edit', action: 'set', handle, values, sprite }, gesture);
    [this.logged, this.hasEdits] = [this.appliedEdits(), true];
  }

  /** With no grip, it lets go. */
  drag(handle: number, grip: Grip | undefined, gesture: unknown): Promise<number> {
    return this.edit('drag', { type: 'edit', action: 'drag', handle, ...(grip && { grip }) }, gesture);
  }

  paint(grid: string, stroke: CellStroke, gesture: unknown): Promise<number> {
    return this.edit(`paint ${grid}`, { type: 'edit', action: 'paint', grid, ...stroke }, gesture);
  }

  changeData(change: DataChange): Promise<number> {
    return this.edit(`change the ${nameOfRoot(change.root)}`, { type: 'edit', action: 'data', ...change });
  }

  destroy(handle: number): Promise<number> {
    return this.edit('delete', { type: 'edit', action: 'destroy', handle });
  }

  /** Resolves with the new entity's handle. */
  async spawn(stamp: Stamp, place: Point): Promise<number> {
    const { run, scene } = this.session;
    const { kind, sprite, ...given } = scene.dataOfStamp(stamp) as { kind: string; sprite?: string };
    const { values, json } = splitCompounds(given, scene.game.vocabulary.compounds.get(kind)!);
    const handle = await this.edit(`place a ${kind}`, {
      type: 'edit',
      action: 'spawn',
      kind,
      sprite,
      values: { ...values, ...place },
      ...(json && { json }),
    });
    if (handle === 0) throw new Error(`There is no room for another ${kind}.`);
    this.strangers.set(handle, { since: run.snapshot.tick, stamp });
    return handle;
  }

  /** An entity that the scene placed gets the fields that were changed. Any other is added to the scene, as it is now. */
  async keep(watched: WatchedEntity): Promise<void> {
    const { project, notices, runningScene } = this.session;
    const file = project.scene(runningScene);
    const stranger = this.strangers.get(watched.handle) ?? { since: this.session.run.snapshot.tick };
    const find = () => file.document.indexOf(stranger.id ?? watched.id ?? '');
    const isPlaced = watched.id !== undefined && stranger.id === undefined && find() !== undefined;
    const placed = isPlaced ? file.document.items[find()!]!.data : { x: watched.figure.x, y: watched.figure.y };
    const { compounds, unwritable } = await this.compoundsOf(watched, !isPlaced && !stranger.stamp);
    const changes = { ...this.changesOf(watched, placed), ...compounds };
    const left = unwritable.length > 0 ? `Not kept: ${unwritable.join(', ')}, of which JSON can't hold all.` : '';
    const { data: base, settings } = isPlaced
      ? { data: file.document.items[find()!]!.data }
      : adopt(file.document, stranger.stamp ?? { kind: watched.kind });
    const wanted = isPlaced
      ? changes
      : { ...this.stateOf(watched, stranger), ...changes, x: tidy(watched.figure.x), y: tidy(watched.figure.y) };
    if (Object.keys(wanted).length === 0) return left ? notices.warn(left) : notices.tell('Nothing of it was changed.');

    const { overwritten, pins } = await this.tryOut(file.name, settings ?? file.document.settings, {
      ...base,
      ...wanted,
    });
    const shown: Record<string, LiveValue> = { ...watched.values, sprite: watched.sprite };
    const pinned = isPlaced
      ? {}
      : asWritten(Object.fromEntries(Object.keys(pins).map((field) => [field, shown[field]])));
    const kept = Object.fromEntries(
      Object.entries({ ...pinned, ...wanted }).filter(
        ([field]) => !(field in overwritten) || field === 'x' || field === 'y',
      ),
    );
    const refused = Object.keys(changes).filter((field) => !(field in kept));
    const outcome = this.write(file, find(), base, kept, stranger, isPlaced);
    if (!isPlaced) this.strangers.set(watched.handle, stranger);
    const overruled =
      refused.length > 0
        ? `Not kept: ${refused.join(', ')}, which the game sets itself for each new ${watched.kind}.`
        : '';
    notices[overruled || left ? 'warn' : 'tell']([overruled, left, outcome].filter(Boolean).join(' '));
  }

  private edit(label: string, event: EditEvent, gesture?: unknown): Promise<number> {
    const { run, tuner } = this.session;
    const isRefused = roomIn(run.snapshot) || run.snapshot.fault;
    return run.edit(event, isRefused ? undefined : tuner.branchFor(`${label} in the running game`, gesture));
  }

  /** Writes kept values into the scene's item, or into a new one. Returns a sentence that says what it did. */
  private write(
    { document, name }: SceneFile,
    itemIndex: number | undefined,
    base: JsonObject,
    kept: JsonObject,
    stranger: Stranger,
    isPlaced: boolean,
  ): string {
    const fields = Object.keys(kept).join(', ');
    if (itemIndex === undefined) {
      const { settings } = adopt(document, stranger.stamp ?? { kind: '' });
      const [added] = document.add('write to scene', [{ list: 'entities', data: { ...base, ...kept } }], { settings });
      stranger.id = document.items[added]!.data.id;
      return `Added it to "${name}" as ${stranger.id}, with its ${fields}.`;
    }
    const { data } = document.items[itemIndex]!;
    const next = { ...(isPlaced ? data : { id: data.id, ...base }), ...kept };
    if (isSame(next, data)) return fields && `The scene has its ${fields} already.`;
    document.update('write to scene', [itemIndex], () => next);
    return `Kept ${fields} of ${data.id} in "${name}".`;
  }

  /** `placed` has where its scene will put it, unless it was moved. A link's handle means nothing in another run. */
  private changesOf({ handle, kind }: WatchedEntity, placed: JsonObject): JsonObject {
    const { scene } = this.session;
    const own = [...this.carried, ...this.appliedEdits()].filter((edit) => edit.handle === handle);
    const changed = own.reduce<Record<string, LiveValue>>(
      (all, { values, sprite }) => ({ ...all, ...values, ...(sprite && { sprite }) }),
      {},
    );
    for (const key of scene.document.linkKeysOf({ kind })) delete changed[key];
    const [x, y] = ['x', 'y'].map((axis) => scene.resolve(changed[axis] ?? placed[axis] ?? 0));
    return asWritten(changed, { x, y });
  }

  /** Its arrays and data as they are now: those that were changed, and with `takesAll` any that are not as a new entity has them. */
  private async compoundsOf({ handle, kind }: WatchedEntity, takesAll: boolean) {
    const { run } = this.session;
    const changed = this.appliedChanges().flatMap((change) =>
      change.type === 'edit' && change.action === 'data' && 'field' in change.root && change.root.handle === handle
        ? change.root.field
        : [],
    );
    const declared = [...run.game.vocabulary.compounds.get(kind)!].filter(
      ([name]) => takesAll || changed.includes(name),
    );
    const fields = declared.length > 0 ? await run.call('fieldsOf', handle) : undefined;
    const [compounds, unwritable]: [JsonObject, string[]] = [{}, []];
    for (const [name, field] of fields ? declared : []) {
      const value = 'length' in field ? Array.from(fields![name]) : fields![name];
      const { digest } = walkData(name, value);
      const isUsual = 'length' in field ? !value.some(Boolean) : digest === field.initialDigest;
      if (isUsual && !changed.includes(name)) continue;
      const json = jsonOf(name, field, value);
      if (json !== undefined && walkData(name, json).digest === digest) compounds[name] = json;
      else unwritable.push(name);
    }
    return { compounds, unwritable };
  }

  /** The look and the own fields of an entity that the game spawned, where they are not its kind's. A handle means nothing in another run. */
  private stateOf({ kind, sprite, values, figure }: WatchedEntity, { stamp }: Stranger): JsonObject {
    if (stamp) return {};
    const { scene } = this.session;
    const { ownFields, defaults, measure, sprite: usual } = scene.game.kinds.get(kind)!;
    const natural = scene.figureOfStamp({ kind, sprite }).width / (measure === 'radius' ? 2 : 1);
    const types = scene.game.vocabulary.kinds.get(kind)!;
    const isUsual = (field: string) => {
      const value = values[field];
      if (typeof value === 'object') return value.length === 0;
      if (typeof value === 'string') return value === (defaults[field] ?? types.get(field)!.options?.[0] ?? '');
      return Math.fround(value) === Math.fround(field === measure ? natural : scene.resolve(defaults[field] ?? 0));
    };
    const fields = [...LOOK_FIELDS, ...ownFields].filter(
      (field) =>
        field in values && types.get(field)!.name !== 'handle' && !types.get(field)!.notes?.hidden && !isUsual(field),
    );
    return asWritten(
      {
        ...(sprite !== usual && { sprite }),
        ...Object.fromEntries(fields.map((field) => [field, values[field]])),
      },
      figure,
    );
  }

  private async tryOut(name: string, settings: JsonObject, data: JsonObject) {
    const { run, project, tuner } = this.session;
    const request = { name, settings, placements: [{ itemIndex: 0, data }], overrides: tuner.overrides };
    return (await run.call('tryPlacement', project.forPreview(), request)) ?? { overwritten: {}, pins: {} };
  }

  /** What the editor has set of all entities in this run, up to what is on screen. */
  private appliedEdits(): SetEdit[] {
    return this.appliedChanges().flatMap((change) =>
      change.type === 'edit' && change.action === 'set' ? [change] : [],
    );
  }

  private appliedChanges(): ChangeEvent[] {
    const { run } = this.session;
    const { tick, history } = run.snapshot;
    return [...run.changes(0, tick - 1), ...run.changes(tick, tick).slice(0, history.applied)];
  }

  /** A handle names an entity only in one course of one world. A hot reload begins a new log, and keeps the world. */
  private follow({ journal: { run, keptUntil }, history, running }: TimedSnapshot): void {
    if (run) this.carried = run.origin ? [...this.carried, ...this.logged] : [];
    const lastShared = run ? (run.origin ? history.first : -1) : keptUntil;
    for (const [handle, { since }] of this.strangers) if (since > lastShared) this.strangers.delete(handle);
    if (this.hasEdits && (run || !running || keptUntil < Infinity)) this.logged = this.appliedEdits();
  }
}
