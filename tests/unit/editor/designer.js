// A person who edits one scene, beside a plain list of what they meant its entities to be.
import { expect } from 'vitest';
import { fieldRows } from '../../../editor/panels/entity-fields.ts';
import { copy, duplicate, paste, remove } from '../../../editor/scene/commands.ts';
import { flagItems } from '../../../editor/scene/item-flags.ts';
import { NextFigures } from '../../../editor/scene/next-figures.ts';
import { makePrefab } from '../../../editor/scene/prefabs.ts';
import { dabs } from '../../../editor/scene/tile-areas.ts';
import { paint, tryMoving } from '../../../editor/scene/tile-edits.ts';
import { transformSelection } from '../../../editor/scene/transforms.ts';
import { Picker, SLACK } from '../../../editor/viewport/picking.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { ball, newProject, openPage, parse, pathOf, sceneText } from './headless.js';

export const pick = (list, index) => list[index % list.length];
const ENTITIES = [
  ball('hero', 'speed', { y: 40, size: 'count' }),
  ball('lantern', 100, { y: 90, attachTo: 'hero' }),
  { id: 'oak', kind: 'tree', x: 150, y: 90 },
  { id: 'cloud', kind: 'cloud', x: 60, y: 150 },
  { id: 'lamp', kind: 'lamp', x: 400, y: 300 },
  { id: 'wolf', kind: 'beast', x: 20, y: 200, breed: 1, prey: 'lantern' },
  { id: 'door', kind: 'door', x: 700, y: 500, width: 60, height: 40, to: 'brawl' },
];
/** Another scene, with other entities under the same ids. */
const OTHERS = [ball('hero'), ball('lantern'), { id: 'wolf', kind: 'beast', breed: 2 }];
const LINKS = ['attachTo', 'prey'];
/** The world is 4 tiles wide at first, or 2 once it has shrunk. */
const TILE = 200;
const LAYERS = { ball: 0, tree: 0, beast: 0, cloud: 1, lamp: 2 };
/** What may be typed into the inspector, and the value that it gives. The rest make no sense. */
const TYPED = [
  ['size', '25', 25],
  ['size', 'drag', 'drag'],
  ['size', '-5'],
  ['size', '1e30'],
  ['size', 'ink'],
  ['tint', 'ink', 'ink'],
  ['tint', 'speed'],
];
/** Every picture is drawn on its left half only. */
export const pictures = {
  covers: ({ width, height }, { x, y }) => x < 0 && -x < width / 2 && Math.abs(y) < height / 2,
};

function shifted(amount = 0, by) {
  if (typeof amount === 'number') return amount + by;
  const { path = amount, plus = 0 } = amount;
  return plus + by === 0 ? path : { path, plus: plus + by };
}

export class Designer {
  /** The scene as it should be: its entities with their prefabs written out, and the cells of each layer that have a tile. */
  scene = { entities: ENTITIES, floor: [], walls: [], columns: 4, other: 'brawl' };
  done = [];
  undone = [];

  static async arrive(game) {
    const project = newProject({
      [pathOf('classic')]: sceneText({ entities: ENTITIES, tiles: { size: TILE, columns: 4, rows: 3 } }),
      [pathOf('brawl')]: sceneText({ entities: OTHERS }),
    });
    return Object.assign(new this(), { project, game, page: await openPage(project, { edits: true, game }) });
  }

  get work() {
    return this.page.session.scene;
  }

  get isEditing() {
    return this.page.session.isEditing;
  }

  /** The entities of a scene's text, with their prefabs written out. */
  entitiesIn(text = this.work.document.text()) {
    const { entities = [], prefabs } = parse(text);
    return entities.map(({ prefab, ...own }) => ({ ...prefabs?.[prefab], ...own }));
  }

  expectStep({ isStep, ...changes }) {
    const next = { ...this.scene, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.scene) && !isStep) return;
    [this.scene, this.undone] = [(this.done.push(this.scene), next), []];
  }

  change(chosen, changeOf) {
    const changed = (each) => (chosen.includes(each) ? { ...each, ...changeOf(each) } : each);
    this.expectStep({ entities: this.scene.entities.map(changed) });
  }

  /** Selects the entities whose bits are set. */
  select(bits, isFit = () => true) {
    const chosen = this.scene.entities.filter((each, index) => (bits >> (index % 7)) & 1 && isFit(each));
    this.work.select(chosen.map(({ id }) => this.work.document.indexOf(id)));
    return chosen;
  }

  /** Some entities and all that follow them, in the scene's order. */
  family(chosen) {
    const all = this.scene.entities.filter(
      (each) => chosen.includes(each) || chosen.some(({ id }) => id === each.attachTo),
    );
    return all.length > chosen.length ? this.family(all) : all;
  }

  figureOf({ id }) {
    return this.work.mirror.figureOf(this.work.document.indexOf(id));
  }

  /** What an entity must have written down, to play as it is shown. */
  pinsOf(entity) {
    const { frame, width } = this.figureOf(entity);
    const sprites = ['oak', 'pine', 'stone'];
    if (entity.kind === 'beast') return { breed: width / 20 };
    if (entity.kind !== 'tree') return {};
    return { sprite: sprites.find((sprite) => this.work.figureOfStamp({ kind: 'tree', sprite }).frame === frame) };
  }

  async place(a, b, c) {
    const { work } = this;
    const kind = pick(['ball', 'tree', 'beast'], a);
    // The second comes before the worker has answered for the first.
    const places = [b, c].slice(0, 1 + (c % 2)).map((x) => ({ x: x * 3, y: c * 3 }));
    const next = new NextFigures(work, () => {});
    await this.page.do(() => work.mirror.refresh());
    const { frame, width } = next.of({ kind });
    await this.page.do(() => places.forEach((place) => work.place('place', { kind }, 'entities', [place])));
    const placed = this.entitiesIn().slice(-places.length);
    expect(this.figureOf(placed[0])).toMatchObject({ frame, width });
    for (const [at, { id }] of placed.entries())
      this.expectStep({
        entities: [...this.scene.entities, { id, kind, ...places[at], ...this.pinsOf({ id, kind }) }],
      });
  }

  async nudge(a, b) {
    const by = pick([1, -1, 10], b);
    const chosen = this.select(a).filter(({ editor }) => !editor);
    await this.page.do(() => transformSelection(this.work, 'nudge', { by: { x: by, y: 0 } }));
    this.change(this.family(chosen), ({ x }) => ({ x: shifted(x, by) }));
  }

  async lock(a) {
    const chosen = this.select(1 << (a % 7));
    const isOn = !chosen[0]?.editor;
    await this.page.do(() => flagItems(this.work.document, this.work.selection, 'locked', isOn));
    this.change(chosen, () => ({ editor: isOn ? { locked: true } : undefined }));
  }

  async remove(a, b) {
    const gone = this.family(this.select(a & b).filter(({ editor }) => !editor));
    const freed = (each) => (gone.some(({ id }) => id === each.prey) ? { ...each, prey: undefined } : each);
    await this.page.do(() => remove(this.work));
    this.expectStep({ entities: this.scene.entities.filter((each) => !gone.includes(each)).map(freed) });
  }

  async cutAndPaste(a) {
    const chosen = this.family(this.select(a, ({ editor }) => !editor));
    const pinned = chosen.map((each) => ({ ...each, ...this.pinsOf(each) }));
    const others = this.scene.entities.filter((each) => !chosen.includes(each));
    if (chosen.length === 0) return;
    const text = copy(this.work);
    await this.page.do(() => remove(this.work, 'cut'));
    this.expectStep({ entities: this.entitiesIn() });
    await this.page.do(() => paste(this.work, text));
    this.expectStep({ entities: [...others, ...pinned] });
  }

  async duplicate(a, b) {
    const chosen = this.family(this.select(a & b));
    const pinned = chosen.map((each) => ({ ...each, ...this.pinsOf(each) }));
    await this.page.do(() => duplicate(this.work));
    const ids = this.entitiesIn().slice(this.scene.entities.length);
    const copyOf = (id) => ids[chosen.findIndex((each) => each.id === id)]?.id ?? id;
    const copies = pinned.map(({ id, attachTo, prey, x, y, ...rest }) => ({
      ...{ ...rest, id: copyOf(id), attachTo: copyOf(attachTo), prey: copyOf(prey) },
      ...{ x: shifted(x, 16), y: shifted(y, 16) },
    }));
    this.expectStep({ entities: [...this.scene.entities, ...copies] });
  }

  /** No link leads into or out of the copies. Undo takes them away again, and finds this scene's steps as they were. */
  async pasteElsewhere(a, b) {
    const { page } = this;
    const chosen = this.family(this.select(a & b));
    if (chosen.length === 0) return;
    const text = copy(this.work);
    await page.do(() => page.actions.open(this.scene.other));
    if (b % 2) await page.do(() => this.work.document.remove([this.work.document.indexOf('lantern')]));
    const before = this.entitiesIn();
    await page.do(() => paste(this.work, text));
    const copies = this.entitiesIn().slice(before.length);
    const copyOf = (id) => copies[chosen.findIndex((each) => each.id === id)]?.id;
    expect(this.entitiesIn().slice(0, before.length)).toEqual(before);
    for (const key of LINKS) expect(copies.map((each) => each[key])).toEqual(chosen.map((each) => copyOf(each[key])));
    await page.do(() => page.actions.open('classic'));
    for (let steps = 1 + (b % 2); steps > 0; steps--) await page.do(() => page.session.undo());
    expect([page.session.file.name, this.entitiesIn()]).toEqual([this.scene.other, OTHERS]);
    await page.do(() => page.actions.open('classic'));
    this.undone = [];
  }

  /** The doors follow. */
  async renameOther(a) {
    const { page } = this;
    const [from, other] = [this.scene.other, `level-${(this.renames = (this.renames ?? 0) + 1)}`];
    await page.do(() => page.actions.open(from));
    page.typed = other;
    await page.do(() => page.actions.rename());
    await page.do(() => page.actions.open('classic'));
    const entities = this.scene.entities.map((each) => (each.to === from ? { ...each, to: other } : each));
    this.expectStep({ entities, other });
    if (a % 2) await this.save();
  }

  async resizeWorld() {
    const columns = 6 - this.scene.columns;
    await this.page.do(() => this.work.document.setSetting(['world'], { width: columns * TILE, height: 600 }));
    this.expectStep({ columns });
  }

  async makePrefab(a, b) {
    const { work } = this;
    const chosen = this.select(a, ({ kind }) => kind === pick(['tree', 'beast', 'ball'], b));
    const entities = this.scene.entities.map((each) => ({ ...each, ...(chosen.includes(each) && this.pinsOf(each)) }));
    const name = `prefab-${(this.prefabs = (this.prefabs ?? 0) + 1)}`;
    if (chosen.length === 0) return;
    await this.page.do(() =>
      makePrefab(work.document, work.selection, name, ['breed', 'prey'], (item) => work.pinsOf(item)),
    );
    this.expectStep({ entities, isStep: true });
  }

  async type(a, b) {
    const [key, typed, value] = pick(TYPED, b);
    const { document } = this.work;
    const chosen = this.select(a, ({ kind }) => kind === 'ball');
    const read = () =>
      fieldRows(this.work, ['ball'], true)
        .find((row) => row.key === key)
        .widget.parse(typed);
    if (value === undefined) return void expect(read).toThrow();
    await this.page.do(() => document.update('set', this.work.selection, (data) => ({ ...data, [key]: read() })));
    this.change(chosen, () => ({ [key]: value }));
  }

  async attach(a, b) {
    const { document } = this.work;
    const balls = this.scene.entities.filter(({ kind }) => kind === 'ball');
    const [child, parent] = [pick(balls, a), pick(balls, b)];
    const follows = (one) =>
      one !== undefined && (one === child || follows(balls.find(({ id }) => id === one.attachTo)));
    if (!child) return;
    const check = () => document.checkParent(document.indexOf(child.id), parent.id);
    if (follows(parent)) return void expect(check).toThrow("can't follow itself");
    check();
    await this.page.do(() =>
      document.update('attach', [document.indexOf(child.id)], (data) => ({ ...data, attachTo: parent.id })),
    );
    this.change([child], () => ({ attachTo: parent.id }));
  }

  async paint(a, b) {
    const [layer, tile] = pick([['floor', 'grass'], ['walls', 'wall'], ['floor'], ['floor']], a);
    const column = b % 2;
    await this.page.do(() => paint(this.work, { layer, tile, erases: !tile }, dabs([{ column, row: 0 }])));
    const changed = tile ? layer : this.scene.walls.includes(column) ? 'walls' : 'floor';
    const others = this.scene[changed].filter((each) => each !== column);
    this.expectStep({ [changed]: tile ? [...others, column].sort() : others });
  }

  async paintMirrored(a) {
    const { columns, floor } = this.scene;
    const column = a % columns;
    const ink = { layer: 'floor', tile: 'grass', symmetry: 'across' };
    const before = this.work.document.settings;
    await this.page.do(() => paint(this.work, ink, dabs([{ column, row: 0 }])));
    const isStep = this.work.document.settings !== before; // a tile may only have been flipped
    this.expectStep({ floor: [...new Set([...floor, column, columns - 1 - column])].sort(), isStep });
  }

  /** Both layers move, and a gap in them leaves what it lands on. */
  async moveTiles(a) {
    const [from, to] = a % 2 ? [0, 2] : [1, 0];
    const draft = tryMoving(this.work, { column: from, row: 0, columns: 2, rows: 1 }, { column: to, row: 0 });
    const moved = (cells) =>
      [...new Set(cells.map((at) => (at === from || at === from + 1 ? at + to - from : at)))].sort();
    const { floor, walls } = this.scene;
    const isStep = draft.hasChanged;
    await this.page.do(() => draft.commit('move tiles'));
    this.expectStep({ floor: moved(floor), walls: moved(walls), isStep });
  }

  async undo(a) {
    const [way, from, to] = a % 3 ? ['undo', this.done, this.undone] : ['redo', this.undone, this.done];
    const { session } = this.page;
    const label = () => session.history[way === 'undo' ? 'nextUndo' : 'nextRedo']?.label ?? '';
    if (/running game/.test(label())) return this.undoLive(way);
    if (from.length === 0) return;
    await this.page.do(() => session[way]());
    if (session.file.name !== 'classic') await this.page.do(() => this.page.actions.open('classic'));
    to.push(this.scene);
    this.scene = from.pop();
  }

  /** A click beside an entity's centre takes something that is drawn there, or nearly. Lit ground is not the light. */
  async click(a, b, c) {
    const { run } = this.page;
    const sight = { x: 400 + (c % 3) * 90, y: 300, width: 800, height: 600 };
    const shown = [];
    for (const kind of Object.keys(LAYERS))
      if (this.isEditing)
        for (const each of this.scene.entities.filter((entity) => entity.kind === kind && !entity.editor))
          shown.push({ ...this.figureOf(each), kind, key: this.work.document.indexOf(each.id) });
      else
        for (const { id, x, y, size, radius } of await run.entities(kind)) {
          const behind = kind === 'cloud' ? (sight.x - 400) / 2 : 0;
          shown.push({ x: x + behind, y, width: size ?? radius * 2, kind, key: id });
        }
    if (shown.length === 0) return;
    const point = { x: pick(shown, a).x + (b - 63.5) / 2, y: pick(shown, a).y };
    const picker = new Picker(this.work, pictures, 1);
    const picked = this.isEditing
      ? picker.at(point)
      : picker.among(await run.call('pick', { ...point, slack: SLACK, sight }), point).map(({ handle }) => handle);
    const isDrawn = ({ kind, x, y, width }) =>
      kind !== 'lamp' && y === point.y && point.x < x && point.x > x - width / 2;
    const isFar = ({ kind, x, y, width }) =>
      Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) > (kind === 'lamp' ? 7 : width / 2) + SLACK;
    const isBlank = ({ kind, x, width }) => kind !== 'lamp' && width > SLACK * 4 && point.x > x + SLACK * 2;
    const top = Math.max(...shown.filter(isDrawn).map(({ kind }) => LAYERS[kind]));
    for (const each of shown) if (isDrawn(each)) expect(picked).toContain(each.key);
    for (const each of shown) if (isFar(each) || isBlank(each)) expect(picked).not.toContain(each.key);
    if (top >= 0) expect(LAYERS[shown.find(({ key }) => key === picked[0]).kind]).toBeGreaterThanOrEqual(top);
  }

  async save() {
    expect(await this.page.save()).toBe(true);
    expect(this.entitiesIn(this.project.disk.get(pathOf('classic')))).toEqual(this.scene.entities);
    expect([...this.project.disk.keys()].sort()).toEqual(
      [pathOf('classic'), pathOf(this.scene.other), 'tuning.json'].sort(),
    );
  }

  check() {
    const { entities, floor, walls } = this.scene;
    const columnsOf = (name) => {
      const layer = this.work.document.scene.tiles?.layers.find((each) => each.name === name);
      return [0, 1, 2, 3].filter((column) => layer?.cells[column]);
    };
    expect([this.entitiesIn(), columnsOf('floor'), columnsOf('walls')]).toEqual([entities, floor, walls]);
    if (!this.isEditing) return;
    const played = Runner.start(this.game, this.page.session.project.edited(), {
      scene: 'classic',
      seed: entities.length,
    });
    for (const kind of ['tree', 'beast']) {
      const { sprite, radius } = played.simulation.world.entities.named(kind).storage.columns;
      entities
        .filter((each) => each.kind === kind)
        .forEach((each, row) => {
          const { frame, width } = this.figureOf(each);
          if (kind === 'beast') expect(radius[row] * 2).toBe(width);
          else if (each.sprite) expect(sprite[row]).toBe(frame);
        });
    }
  }
}
