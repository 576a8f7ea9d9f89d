// Random work on one scene, edited and played, beside a plain list of what the person meant its entities to be.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { move } from 'emberfield/sim';
import { judgeRange, judgeRepeats } from '../../../editor/profiler/verdicts.ts';
import { Picker, SLACK } from '../../../editor/viewport/picking.ts';
import { Designer, pick, pictures } from './designer.js';
import { gameWith, SETTINGS } from './headless.js';

/** The profiler's clock. Only the game moves it: a tick takes as many milliseconds as the config's `drag` says. */
const clock = vi.hoisted(() => {
  const time = { ms: 0 };
  performance.now = () => time.ms;
  return time;
});
const GAME = gameWith(SETTINGS, [({ config }) => void (clock.ms += config.drag), move]);
const BUDGET = 1000 / 60;

/** A designer who also plays the scene. */
class Playtester extends Designer {
  /** For each live entity, by its handle: what was changed of it, and its id once Keep has added it. */
  live = new Map();

  /** A live edit is a step like any other. */
  async undoLive(way) {
    const { page } = this;
    const [hash, back] = [await page.run.hash(), way === 'undo' ? 'redo' : 'undo'];
    await page.do(() => page.session[way]());
    expect(await page.run.hash()).not.toBe(hash);
    await page.do(() => page.session[back]());
    expect(await page.run.hash()).toBe(hash);
  }

  async clickRegion() {
    const { run } = this.page;
    const [door] = await run.entities('door');
    if (!door) return;
    const [point, sight] = [
      { x: door.x + 20, y: door.y + 10 },
      { x: 400, y: 300, width: 800, height: 600 },
    ];
    expect(
      new Picker(this.work, pictures, 1)
        .among(await run.call('pick', { ...point, slack: SLACK, sight }), point)
        .map(({ handle }) => handle),
    ).toContain(door.id);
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
    if (Object.entries(values).every(([key, value]) => entity[key] === value)) return;
    await this.page.do(() => this.page.live.change(entity.id, values));
    this.undone = [];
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
    const verdict = judgeRepeats(b % 2 ? timings.at(-1) : undefined, repeats, [], BUDGET);
    expect(verdict).toMatch(
      new RegExp(`In ${repeats.length} runs .* ${cost}\\.0+ ms, ${cost > BUDGET ? 'over' : 'within'}`),
    );
    expect(judgeRange(timings.slice(-1), BUDGET)).toMatch(new RegExp(`^Tick ${tick} took ${cost}\\.0+ ms.* 100%\\.$`));
    expect(verdict).not.toMatch(/garbage|\b0\.0+ ms/);
  }
}

const EDITING = { place: 4, nudge: 3, lock: 2, remove: 2, cutAndPaste: 2, duplicate: 2, makePrefab: 1, type: 2 };
const FURTHER = { pasteElsewhere: 2, renameOther: 1, resizeWorld: 1, paintMirrored: 1, moveTiles: 1 };
const EDITS = { ...EDITING, ...FURTHER, attach: 2, paint: 4, undo: 4, click: 4, save: 1, toggleMode: 2 };
const PLAYS = {
  summon: 2,
  changeLive: 5,
  keep: 5,
  click: 3,
  clickRegion: 1,
  measure: 1,
  undo: 2,
  save: 1,
  toggleMode: 2,
};
const listed = (weights) => Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
const action = fc.noBias(fc.tuple(fc.nat(699), fc.nat(127), fc.nat(127), fc.nat(127)));

test('an edit changes only what it edits, plays as it is shown, and is kept once', { timeout: 240_000 }, () =>
  fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 1, maxLength: 50, size: 'max' }), async (actions) => {
      const designer = await Playtester.arrive(GAME);
      for (const [choice, ...numbers] of actions) {
        await designer[pick(listed(designer.isEditing ? EDITS : PLAYS), choice)](...numbers);
        designer.check();
      }
      await designer.save();
    }),
    { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.RUNS ?? 200) },
  ),
);
