// Random work on one scene, edited and played, beside a plain list of what the person meant its entities to be.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { move } from 'emberfield/sim';
import { fieldRows } from '../../../editor/panels/entity-fields.ts';
import { judgeRepeats } from '../../../editor/profiler/verdicts.ts';
import { copy, duplicate, paste, remove } from '../../../editor/scene/commands.ts';
import { flagItems } from '../../../editor/scene/item-flags.ts';
import { makePrefab } from '../../../editor/scene/prefabs.ts';
import { dabs } from '../../../editor/scene/tile-areas.ts';
import { paint } from '../../../editor/scene/tile-edits.ts';
import { transformSelection } from '../../../editor/scene/transforms.ts';
import { Picker, SLACK } from '../../../editor/viewport/picking.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { ball, gameWith, newProject, openPage, parse, pathOf, sceneText, SETTINGS } from './headless.js';

/** The profiler's clock. Only the game moves it: a tick takes as many milliseconds as the config's `drag` says. */
const clock = vi.hoisted(() => {
  const time = { ms: 0 };
  performance.now = () => time.ms;
  return time;
});
const GAME = gameWith(SETTINGS, [({ config }) => void (clock.ms += config.drag), move]);
const BUDGET = 1000 / 60;

const pick = (list, index) => list[index % list.length];
const ENTITIES = [
  ball('hero', 'speed', { y: 40, size: 'count' }),
  ball('lantern', 100, { y: 90, attachTo: 'hero' }),
  { id: 'oak', kind: 'tree', x: 150, y: 90 },
  { id: 'cloud', kind: 'cloud', x: 60, y: 150 },
  { id: 'lamp', kind: 'lamp', x: 400, y: 300 },
];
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
const pictures = { covers: ({ width, height }, { x, y }) => x < 0 && -x < width / 2 && Math.abs(y) < height / 2 };

function shifted(amount = 0, by) {
  if (typeof amount === 'number') return amount + by;
  const { path = amount, plus = 0 } = amount;
  return plus + by === 0 ? path : { path, plus: plus + by };
}

class Designer {
  /** The scene as it should be: its entities with their prefabs written out, and the cells of each layer that have a tile. */
  scene = { entities: ENTITIES, floor: [], walls: [] };
  done = [];
  undone = [];
  /** For each live entity, by its handle: what was changed of it, and its id once Keep has added it. */
  live = new Map();

  static async arrive() {
    const project = newProject({ [pathOf('classic')]: sceneText({ entities: ENTITIES }) });
    return Object.assign(new Designer(), { project, page: await openPage(project, { edits: true, game: GAME }) });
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

  expectStep(changes) {
    const next = { ...this.scene, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.scene) && !changes.isStep) return;
    [this.scene, this.undone] = [(this.done.push(this.scene), { ...next, isStep: undefined }), []];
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
    const [kind, place] = [pick(['ball', 'tree', 'beast'], a), { x: b * 3, y: c * 3 }];
    await this.page.do(() => this.work.place('place', { kind }, 'entities', [place]));
    const { id } = this.entitiesIn().at(-1);
    this.expectStep({ entities: [...this.scene.entities, { id, kind, ...place, ...this.pinsOf({ id, kind }) }] });
  }

  async nudge(a, b) {
    const by = pick([1, -1, 10], b);
    const chosen = this.select(a).filter(({ editor }) => !editor);
    await this.page.do(() => transformSelection(this.work, 'nudge', { by: { x: by, y: 0 } }));
    this.change(chosen, ({ x }) => ({ x: shifted(x, by) }));
  }

  async lock(a) {
    const chosen = this.select(1 << (a % 7));
    const isOn = !chosen[0]?.editor;
    await this.page.do(() => flagItems(this.work.document, this.work.selection, 'locked', isOn));
    this.change(chosen, () => ({ editor: isOn ? { locked: true } : undefined }));
  }

  async remove(a, b) {
    const gone = this.select(a & b).filter(({ editor }) => !editor);
    const freed = (each) => (gone.some(({ id }) => id === each.attachTo) ? { ...each, attachTo: undefined } : each);
    await this.page.do(() => remove(this.work));
    this.expectStep({ entities: this.scene.entities.filter((each) => !gone.includes(each)).map(freed) });
  }

  async cutAndPaste(a) {
    const chosen = this.select(a, ({ editor }) => !editor);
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
    const chosen = this.select(a & b);
    const pinned = chosen.map((each) => ({ ...each, ...this.pinsOf(each) }));
    await this.page.do(() => duplicate(this.work));
    const ids = this.entitiesIn().slice(this.scene.entities.length);
    const copyOf = (id) => ids[chosen.findIndex((each) => each.id === id)]?.id ?? id;
    const copies = pinned.map(({ id, attachTo, x, y, ...rest }) => ({
      ...{ ...rest, id: copyOf(id), attachTo: copyOf(attachTo) },
      ...{ x: shifted(x, 16), y: shifted(y, 16) },
    }));
    this.expectStep({ entities: [...this.scene.entities, ...copies] });
  }

  async makePrefab(a, b) {
    const { work } = this;
    const chosen = this.select(a, ({ kind }) => kind === pick(['tree', 'beast', 'ball'], b));
    const entities = this.scene.entities.map((each) => ({ ...each, ...(chosen.includes(each) && this.pinsOf(each)) }));
    const name = `prefab-${(this.prefabs = (this.prefabs ?? 0) + 1)}`;
    if (chosen.length === 0) return;
    await this.page.do(() => makePrefab(work.document, work.selection, name, ['breed'], (item) => work.pinsOf(item)));
    this.expectStep({ entities, isStep: true });
  }

  async type(a, b) {
    const [key, typed, value] = pick(TYPED, b);
    const { document, run } = this.work;
    const chosen = this.select(a, ({ kind }) => kind === 'ball');
    const read = () =>
      fieldRows(run, ['ball'], true)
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

  async undo(a) {
    const [way, from, to] = a % 3 ? ['undo', this.done, this.undone] : ['redo', this.undone, this.done];
    if (from.length === 0) return;
    await this.page.do(() => this.page.session[way]());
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
      : picker.among(await run.pick({ ...point, slack: SLACK, sight }), point);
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

  async toggleMode() {
    await this.page.do(() => this.page.session.setEditing(!this.isEditing, true));
    this.live.clear();
  }

  async summon() {
    this.page.run.queue({ type: 'command', name: 'summon' });
    await this.page.do(() => this.page.run.step());
  }

  /** One of the last live balls or beasts, with what the model knows of it. */
  async chooseLive(a) {
    const all = [...(await this.page.run.entities('ball')).slice(0, 2), ...(await this.page.run.entities('beast'))];
    const entity = pick(all, a);
    if (entity && !this.live.has(entity.id)) this.live.set(entity.id, { changes: {} });
    return entity && { entity, known: this.live.get(entity.id), watched: await this.page.watch(entity.id) };
  }

  async changeLive(a, b) {
    const { entity, known, watched } = (await this.chooseLive(a)) ?? {};
    if (!entity) return;
    const values = b % 2 ? { y: b } : { [watched.kind === 'ball' ? 'size' : 'radius']: 101 + b };
    await this.page.do(() => this.page.live.change(entity.id, values));
    Object.assign(known.changes, values);
  }

  async keep(a) {
    const { entity, known, watched } = (await this.chooseLive(a)) ?? {};
    if (!entity) return;
    const { radius, ...changes } = known.changes;
    const placed = this.scene.entities.find(({ id }) => id === (known.id ?? watched.id));
    if (!placed && watched.id !== undefined) return;
    await this.page.do(() => this.page.live.keep(watched));
    if (radius) expect(this.page.session.notices.current.message).toMatch(/^Not kept: radius/);
    if (watched.id !== undefined) return this.change([placed], () => changes);
    const state = { breed: entity.breed, x: entity.x, y: entity.y, radius: radius ? undefined : entity.radius };
    if (placed) return this.change([placed], () => state);
    known.id = this.entitiesIn().at(-1).id;
    this.expectStep({ entities: [...this.scene.entities, { id: known.id, kind: 'beast', ...state }] });
  }

  /** A tick costs the same every time, so the verdict must never blame anything else. */
  async measure(a, b) {
    const { page } = this;
    const cost = pick([2, 66], a);
    await page.do(() => page.run.set('drag', cost));
    await page.do(() => page.run.step());
    const { tick, timings } = page.run.snapshot;
    const repeats = await page.do(() => page.run.measure(tick));
    const verdict = judgeRepeats(b % 2 ? timings.at(-1) : undefined, repeats, BUDGET);
    expect(verdict).toMatch(
      new RegExp(`\\b${cost}\\.0+ ms in ${repeats.length} .*${cost > BUDGET ? 'over' : 'within'}`),
    );
    expect(verdict).not.toMatch(/garbage|\b0\.0+ ms/);
  }

  async save() {
    expect(await this.page.save()).toBe(true);
    expect(this.entitiesIn(this.project.disk.get(pathOf('classic')))).toEqual(this.scene.entities);
  }

  check() {
    const { entities, floor, walls } = this.scene;
    const columnsOf = (name) => {
      const layer = this.work.document.scene.tiles?.layers.find((each) => each.name === name);
      return [0, 1].filter((column) => layer?.cells[column]);
    };
    expect([this.entitiesIn(), columnsOf('floor'), columnsOf('walls')]).toEqual([entities, floor, walls]);
    if (!this.isEditing) return;
    const played = Runner.start(GAME, this.page.session.project.edited(), { scene: 'classic', seed: entities.length });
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

const EDITING = { place: 4, nudge: 3, lock: 2, remove: 2, cutAndPaste: 2, duplicate: 2, makePrefab: 1, type: 2 };
const EDITS = { ...EDITING, attach: 2, paint: 4, undo: 4, click: 4, save: 1, toggleMode: 2 };
const PLAYS = { summon: 2, changeLive: 5, keep: 5, click: 3, measure: 1, undo: 1, save: 1, toggleMode: 2 };
const listed = (weights) => Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
const action = fc.noBias(fc.tuple(fc.nat(699), fc.nat(127), fc.nat(127), fc.nat(127)));

test('an edit changes only what it edits, plays as it is shown, and is kept once', { timeout: 240_000 }, () =>
  fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 1, maxLength: 50, size: 'max' }), async (actions) => {
      const designer = await Designer.arrive();
      for (const [choice, ...numbers] of actions) {
        await designer[pick(listed(designer.isEditing ? EDITS : PLAYS), choice)](...numbers);
        designer.check();
      }
      await designer.save();
    }),
    { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.RUNS ?? 200) },
  ),
);
