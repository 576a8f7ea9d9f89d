// What a person expects of their work, as plainly as it can be said. A file is a flat object: `config:speed`, `x:a`, `capacity`.
import { ball, parse, pathOf, sceneText, TUNING, tuningText } from './headless.js';

export const DEFAULTS = { speed: 360, drag: 1, count: 5 };

const under = (flat, prefix) =>
  Object.entries(flat).flatMap(([key, value]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : []));

export function flatten(text) {
  const { config = {}, entities = [], capacity } = parse(text);
  return Object.fromEntries([
    ...Object.entries(config).map(([path, value]) => [`config:${path}`, value]),
    ...entities.map(({ id, x }) => [`x:${id}`, x]),
    ...(capacity ? [['capacity', capacity.ball]] : []),
  ]);
}

export function textOf(path, flat) {
  const config = Object.fromEntries(under(flat, 'config:'));
  const entities = under(flat, 'x:').map(([id, x]) => ball(id, x));
  if (path === TUNING) return tuningText(config);
  return sceneText({ config, entities, ...(flat.capacity !== undefined && { capacity: { ball: flat.capacity } }) });
}

export const idsIn = (flat) => under(flat, 'x:').map(([id]) => id);
export const loads = (flat) => idsIn(flat).length <= (flat.capacity ?? Infinity);

export function withKey(flat, key, value) {
  const { [key]: _, ...others } = flat;
  return value === undefined ? others : { ...flat, [key]: value };
}

const differing = (a, b) => Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key]);

/** One file: what the editor last saw on disk, and what the person has made of that. */
class FileModel {
  disputed = [];

  constructor(path, text) {
    Object.assign(this, { path, seen: text, base: flatten(text), mine: flatten(text) });
  }

  get isChanged() {
    return differing(this.base, this.mine).length > 0;
  }

  get isUnsaved() {
    return this.isChanged || this.seen === undefined;
  }

  get isBroken() {
    return this.seen?.startsWith('broken') ?? false;
  }

  get conflicts() {
    return this.disputed.filter((key) => this.mine[key] !== this.base[key]);
  }

  /** Returns whether the document was read anew. */
  see(text) {
    if (this.seen !== undefined && !this.isBroken) this.lastGood = this.seen;
    const isBack = text === this.lastGood;
    this.seen = text;
    if (text === undefined || this.isBroken || isBack) return false;
    const theirs = flatten(text);
    const own = differing(this.base, this.mine);
    if (own.length === 0) this.disputed = [];
    this.disputed.push(...own.filter((key) => theirs[key] !== this.base[key] && theirs[key] !== this.mine[key]));
    this.mine = own.reduce((all, key) => withKey(all, key, this.mine[key]), theirs);
    this.base = theirs;
    return true;
  }
}

export class ProjectModel {
  files = new Map();
  /** Undo steps: `{ sort, changes: [{ file, key, from, to }] }`. */
  done = [];
  undone = [];

  constructor(disk, scene) {
    this.disk = disk;
    this.tuning = this.hold(TUNING);
    this.scene = this.hold(pathOf(scene));
  }

  hold(path) {
    if (!this.files.has(path)) this.files.set(path, new FileModel(path, this.disk.get(path)));
    return this.files.get(path);
  }

  /** A scene that was edited stays, with its undo steps. */
  open(path) {
    const { scene } = this;
    if (scene.path !== path && !scene.isUnsaved && !scene.wasEdited) this.files.delete(scene.path);
    this.scene = this.hold(path);
  }

  valueAt(path, scene = this.scene) {
    return scene.mine[`config:${path}`] ?? this.tuning.mine[`config:${path}`] ?? DEFAULTS[path];
  }

  /** What setting a value changes: the file that decides it, which goes back to its saved text where it can. */
  changesFor(path, value) {
    if (value === this.valueAt(path)) return [];
    const key = `config:${path}`;
    const file = key in this.scene.mine ? this.scene : this.tuning;
    const saved = file.base[key] ?? (file === this.tuning ? DEFAULTS[path] : undefined);
    return [{ file, key, from: file.mine[key], to: value === saved ? file.base[key] : value }];
  }

  write(changes, side) {
    for (const change of side === 'to' ? changes : changes.toReversed())
      Object.assign(change.file, { mine: withKey(change.file.mine, change.key, change[side]), wasEdited: true });
  }

  add(sort, changes) {
    this.write(changes, 'to');
    this.done.push({ sort, changes });
    this.undone = [];
    return this.done.at(-1);
  }

  move(way) {
    const [from, to] = way === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (!step) return undefined;
    to.push(step);
    this.write(step.changes, way === 'undo' ? 'from' : 'to');
    return step;
  }

  forget(isGone) {
    [this.done, this.undone] = [this.done, this.undone].map((steps) => steps.filter((step) => !isGone(step)));
  }

  /** The editor hears of a file. A scene that is read anew loses its own undo steps, and no step takes back what the disk changed. */
  see(path) {
    const file = this.files.get(path);
    const before = file?.mine;
    if (file && !this.disk.has(path) && !file.isUnsaved && ![this.tuning, this.scene].includes(file)) {
      this.files.delete(path);
      return this.forget(({ sort, changes }) => sort === 'edit' && changes[0].file === file);
    }
    if (!file?.see(this.disk.get(path))) return;
    this.forget(({ sort, changes }) => sort === 'edit' && changes[0].file === file);
    for (const step of [...this.done, ...this.undone])
      step.changes = step.changes.filter(
        (change) => change.file !== file || before[change.key] === file.mine[change.key],
      );
    this.forget(({ sort, changes }) => sort === 'tune' && changes.length === 0);
  }
}
