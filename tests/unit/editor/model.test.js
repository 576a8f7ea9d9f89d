// Random sessions in the editor, beside a model of what the person meant.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Runner } from '../../../engine/runner/runner.ts';
import { replayOf } from '../../../engine/runner/recordings.ts';
import { filesOn, GAME, newProject, openPage, pathOf, TUNING } from './headless.js';
import { DEFAULTS, flatten, idsIn, loads, ProjectModel, textOf, withKey } from './project-model.js';

const PATHS = Object.keys(DEFAULTS);
const VALUES = [1, 5, 7, 200, 360, 900];
const FILES = [TUNING, pathOf('classic'), pathOf('brawl')];
const pick = (list, index) => list[index % list.length];

const recorded = Runner.start(GAME, filesOn(newProject().disk), { scene: 'brawl', seed: 77 }, { speed: 11 });
for (let tick = 0; tick < 12; tick++) recorded.tick();
const REPLAY = { path: 'brawl.replay.json', text: replayOf(recorded) };

/** A person at a page. Each method is one thing that they may do, to the editor and to the model alike. */
class Person {
  /** The config paths in which this run may differ from the project, because somebody other than the editor set them. */
  foreign = new Set();
  /** Whether a key was pressed since the run last moved to another tick. */
  hasPressed = false;

  static async arrive() {
    const project = newProject();
    const person = Object.assign(new Person(), { project, disk: project.disk, page: await openPage(project) });
    person.model = new ProjectModel(project.disk, 'classic');
    person.look();
    return person;
  }

  get session() {
    return this.page.session;
  }

  get time() {
    const { tick, history } = this.page.run.snapshot;
    return { tick, ...history, isInPast: tick < history.end };
  }

  get isPlaying() {
    return !this.session.isEditing;
  }

  /** The past is retuned while it plays, too. */
  async tuneWhileRunning(a, b) {
    if (!this.isPlaying || !this.time.isInPast) return;
    await this.page.do(() => this.page.run.resume());
    await this.tune(a, b);
    await this.page.do(() => this.page.run.pause());
  }

  async tune(a, b) {
    const { model, time } = this;
    const [path, value] = [pick(PATHS, a), pick(VALUES, b)];
    const changes = model.changesFor(path, value);
    if (changes.length === 0 && this.page.run.get(path) === value) return;
    const isRetune = this.isPlaying && path !== 'count' && (time.isInPast || this.retune);
    if (isRetune) this.retune ??= model.add('retune', []);
    if (this.retune) {
      model.write(changes, 'to');
      this.retune.changes.push(...changes);
    } else if (changes.length > 0) model.add('tune', changes);
    await this.page.tune(path, value);
    if (isRetune) this.hasPressed &&= !time.isInPast && this.time.retunedAt === time.tick;
    if (isRetune && time.isInPast) expect([this.time.retunedAt, this.time.tick]).toEqual([time.tick, time.end]);
  }

  async edit(a, b) {
    const { model, page } = this;
    const { document } = this.session.scene;
    const file = model.scene;
    const id = pick(idsIn(file.mine), b);
    const change = (key, to) => to !== file.mine[key] && model.add('edit', [{ file, key, from: file.mine[key], to }]);
    if (this.isPlaying) return;
    if (a % 4 === 0 || id === undefined) {
      const [added] = await page.do(() => this.session.scene.place('place', { kind: 'ball' }, 'entities', [{ x: b }]));
      change(`x:${document.items[added].data.id}`, b);
    } else if (a % 4 === 1) {
      await page.do(() => document.update('move', [document.indexOf(id)], (data) => ({ ...data, x: b })));
      change(`x:${id}`, b);
    } else if (a % 4 === 2) {
      await page.do(() => document.remove([document.indexOf(id)]));
      change(`x:${id}`, undefined);
    } else {
      await page.do(() => document.setSetting(['capacity', 'ball'], 2 + (b % 3)));
      change('capacity', 2 + (b % 3));
    }
  }

  undo() {
    return this.move('undo');
  }

  redo() {
    return this.move('redo');
  }

  async move(way) {
    const step = this.model.move(way);
    const { end } = this.time;
    if (step?.sort === 'retune' || step?.sort === 'future') [this.retune, this.mayShorten] = [undefined, true];
    await this.page.do(() => this.session[way]());
    expect(this.session.notices.current.message).toMatch(step ? /^(Un|Re)did: \w/ : /^Nothing/);
    if (step?.run === this.run) {
      expect(this.time.end).toBe(step.end);
      step.end = end;
    }
    const file = step?.changes[0]?.file;
    if (!this.isPlaying && step?.sort !== 'retune' && file && file !== this.model.tuning) this.model.open(file.path);
    if (step?.sort === 'retune' || step?.sort === 'future') this.hasPressed = undefined;
  }

  async endRetune(keeps) {
    const { model, retune } = this;
    if (!retune) return;
    if (keeps % 2 === 0) {
      const reversed = retune.changes.toReversed().map((change) => ({ ...change, from: change.to, to: change.from }));
      Object.assign(model.add('retune', reversed), { run: this.run, end: this.time.end });
    }
    [this.retune, this.mayShorten, this.hasPressed] = [undefined, true, undefined];
    await this.page.do(() => this.session.tuner[keeps % 2 ? 'keepRetune' : 'discardRetune']());
  }

  async play(a, b) {
    const { page, time } = this;
    const ticks = 1 + (b % 20);
    if (!this.isPlaying) return;
    if (a % 2) await page.do(() => page.run.step(ticks));
    else {
      await page.do(() => page.run.resume());
      await page.wait(ticks);
      if (this.isReplay && time.isInPast && this.hasPressed === false && time.tick + ticks >= time.end)
        expect(page.run.snapshot).toMatchObject({ tick: 12, running: false, history: { verdict: 'matches' } });
      await page.do(() => page.run.pause());
    }
    const isTakenOver = this.time.takeover?.branch !== time.takeover?.branch;
    if (this.hasPressed !== undefined) expect(isTakenOver).toBe(this.hasPressed && time.isInPast);
    if (isTakenOver && !this.retune) Object.assign(this.model.add('future', []), { run: this.run, end: time.end });
    [this.mayShorten, this.hasPressed] = [isTakenOver, false];
    this.isReplay &&= !isTakenOver && this.time.end === 12;
  }

  async seek(a) {
    const { first, end, tick } = this.time;
    const goal = first + (a % (end - first + 1));
    if (!this.isPlaying) return;
    await this.page.do(() => this.page.run.seek(goal));
    if (goal !== tick) this.hasPressed = false;
  }

  async press() {
    if (!this.isPlaying) return;
    await this.page.press();
    this.hasPressed = true;
  }

  /** A script, or the game's own menu, sets a value of the run. */
  async setByScript(a, b) {
    if (!this.isPlaying) return;
    await this.page.do(() => this.page.run.set(pick(PATHS, a), pick(VALUES, b)));
    this.foreign.add(pick(PATHS, a));
    this.isReplay = false;
  }

  async restart(a) {
    const { page, foreign, isReplay } = this;
    if (!this.isPlaying) return;
    if (a % 3 > 0) return void expect(await page.do(() => this.session.restart())).toBe(loads(this.model.scene.mine));
    await (a % 2 ? page.do(() => page.run.restart()) : page.hotReload());
    this.look();
    this.foreign = isReplay ? new Set(PATHS) : foreign;
  }

  /** As from the game's main menu. Nothing of a replay's tuning stays, and the end of one does not hold the clock. */
  async newGame() {
    const { page, time, isReplay, foreign } = this;
    if (!this.isPlaying || !loads(this.model.scene.mine)) return;
    await page.do(() => page.run.restart('play'));
    expect(page.run.snapshot.running).toBe(time.isHeldAtEnd === true);
    await page.do(() => page.run.pause());
    this.look();
    if (!isReplay) this.foreign = foreign;
  }

  /** The game goes on to the other level, which is as the files have it now, and is then started again. */
  async visitNextLevel() {
    const { model, page, session } = this;
    const [name, path] = this.otherScene;
    if (!this.isPlaying || this.time.isInPast || this.retune || this.foreign.size > 0 || !this.isKnown(path)) return;
    const level = model.files.get(path) ?? { mine: flatten(this.disk.get(path)) };
    if (!loads(level.mine) || !loads(model.scene.mine) || level.wasEdited) return;
    await page.enter(name);
    expect((await page.run.entities('ball')).length).toBe(idsIn(level.mine).length);
    expect(PATHS.map((each) => page.run.get(each))).toEqual(PATHS.map((each) => model.valueAt(each, level)));
    await page.do(() => session.restart());
  }

  get otherScene() {
    const name = this.session.file.name === 'classic' ? 'brawl' : 'classic';
    return [name, pathOf(name)];
  }

  async toggleMode() {
    const edits = this.isPlaying || !loads(this.model.scene.mine);
    await this.page.do(() => this.session.setEditing(this.isPlaying, true));
    expect(this.session.isEditing).toBe(edits);
  }

  async openReplay() {
    const { model, page } = this;
    const path = pathOf('brawl');
    if (!model.files.has(path) && !this.isKnown(path)) return;
    await page.do(() => page.actions.openUpload(REPLAY));
    await page.do(() => page.run.pause());
    model.open(path);
    this.look();
    [this.foreign, this.isReplay] = [new Set(PATHS), true];
    expect([this.session.file.name, page.run.game.scene, page.run.game.seed]).toEqual(['brawl', 'brawl', 77]);
  }

  /** Whether a file is sound, and the page has heard of its last change. */
  isKnown(path) {
    const text = this.disk.get(path);
    return text?.startsWith('//') && [...this.page.run.files.scenes.values()].some((file) => file.text === text);
  }

  async changeDisk(a, b, c) {
    const { disk, model, page } = this;
    const path = pick(FILES, a);
    const flat = disk.get(path)?.startsWith('//') ? flatten(disk.get(path)) : {};
    const isConfig = path === TUNING || b % 3 === 0;
    const key = isConfig ? `config:${pick(PATHS, c)}` : `x:${pick([...idsIn(flat), `by-hand-${c}`], c)}`;
    const next = withKey(withKey(flat, key, c % 5 ? pick(VALUES, b) : undefined), 'capacity', undefined);
    if (b % 11 === 10) disk.delete(path);
    else disk.set(path, b % 11 === 9 ? `broken ${c}` : textOf(path, next));
    // The news may come late, or never.
    if (c % 4 === 0) return;
    await page.do(() => page.actions.followDisk(path));
    model.see(path);
  }

  async save(a) {
    const { model, page, disk } = this;
    const choice = pick(['Overwrite', 'Load theirs', 'Cancel'], a);
    for (const file of model.files.values()) if (file.seen !== undefined) model.see(file.path);
    const unseen = [...model.files.values()].some((file) => file.seen !== disk.get(file.path));
    if (unseen) return;
    const unsaved = [...model.files.values()].filter((file) => file.isUnsaved);
    const questions = unsaved.filter((file) => file.seen === undefined || file.isBroken || file.conflicts.length > 0);
    const isCancelled = choice === 'Cancel' && questions.length > 0;
    for (const file of choice === 'Load theirs' ? questions : []) {
      if (file.seen === undefined || file.isBroken) continue;
      model.add(
        'edit',
        file.conflicts.map((key) => ({ file, key, from: file.mine[key], to: file.base[key] })),
      );
      file.disputed = [];
    }
    const writes = unsaved.filter((file) => file.isUnsaved);
    const isSaved = !isCancelled && writes.every((file) => loads(file.mine));
    const before = new Map(disk);
    page.answer = (answers) => (answers.includes(choice) ? choice : answers[1]);
    page.asked.length = 0;

    expect(await page.save()).toBe(isSaved);
    expect(page.asked).toHaveLength(isCancelled ? 1 : questions.length);
    for (const path of FILES) {
      const file = isSaved && writes.find((each) => each.path === path);
      if (!file) expect(disk.get(path)).toBe(before.get(path));
      else {
        expect([flatten(disk.get(path)), disk.get(path).startsWith('// by hand')]).toEqual([file.mine, true]);
        Object.assign(file, { base: file.mine, seen: disk.get(path), disputed: [] });
        if (path === TUNING) continue;
        const files = { ...filesOn(disk), tuning: model.tuning.isBroken ? undefined : filesOn(disk).tuning };
        expect(
          Runner.start(GAME, files, { scene: /\w+(?=\.scene)/.exec(path)[0], seed: 1 }).entities('ball'),
        ).toHaveLength(idsIn(file.mine).length);
      }
    }
  }

  async openScene() {
    const [name, path] = this.otherScene;
    if (!this.disk.get(path)?.startsWith('//')) return;
    await this.page.do(() => this.page.actions.open(name));
    this.model.see(path);
    this.model.open(path);
  }

  /** The page is loaded again, and all unsaved work is restored. Perhaps a visit comes between, which leaves a newer draft. */
  async reload(a) {
    const { model, disk } = this;
    const files = [...model.files.values()];
    if (FILES.some((path) => !disk.get(path)?.startsWith('//')) || files.some((file) => file.seen === undefined))
      return;
    const scene = this.session.file.name;
    const unsaved = files.filter((file) => file.isChanged);
    this.page.close();
    for (const file of files) model.see(file.path);
    const hasSecondDraft = a % 2 === 1 && !('config:speed' in flatten(disk.get(pathOf(scene))));
    if (hasSecondDraft) {
      const between = await openPage(this.project, { scene, edits: true });
      await between.tune('speed', 400 + a + (model.tuning.base['config:speed'] === 400 + a));
      model.tuning.mine = withKey(model.tuning.mine, 'config:speed', between.session.values.valueAt('speed'));
      between.close();
    }
    const page = (this.page = await openPage(this.project, { scene, edits: !this.isPlaying }));
    page.answer = () => 'Restore';
    await page.do(() => page.actions.offerDrafts());
    expect(page.asked).toHaveLength(Math.min(unsaved.length, 1) + hasSecondDraft);
    model.scene = model.hold(this.session.file.path);
    for (const file of model.files.values()) {
      file.wasEdited = unsaved.includes(file);
      if (!file.wasEdited && file !== model.tuning && file !== model.scene) model.files.delete(file.path);
    }
    // Undo then begins anew, which the steps of the model do too.
    this.session.history.forget(...this.session.project.files.map(({ document }) => document));
    model.forget(() => true);
    this.run = undefined;
    this.look();
  }

  /** Notes what is on screen. A new run ends a retune, and the undo steps of the old one's course. */
  look() {
    if (this.time.run !== this.run) {
      this.model.forget(({ sort }) => sort === 'future');
      Object.assign(this, {
        retune: undefined,
        foreign: new Set(),
        hasPressed: undefined,
        isReplay: false,
        mayShorten: true,
      });
    }
    if (!this.mayShorten) expect(this.time.end, 'the future').toBeGreaterThanOrEqual(this.end);
    [this.run, this.end, this.mayShorten] = [this.time.run, this.time.end, false];
  }

  check() {
    const { model, session, page } = this;
    this.look();
    this.isReplay &&= !this.retune;
    const documents = session.project.files.map(({ path, edited }) => [path, flatten(edited.text)]);
    expect(Object.fromEntries(documents)).toEqual(
      Object.fromEntries([...model.files].map(([path, { mine }]) => [path, mine])),
    );
    expect(session.isUnsaved).toBe([...model.files.values()].some((file) => file.isUnsaved));
    expect([session.tuner.isRetuning, this.time.retunedAt !== undefined]).toEqual(
      Array(2).fill(this.retune !== undefined),
    );
    for (const path of PATHS) {
      expect(session.values.valueAt(path), `the project's ${path}`).toBe(model.valueAt(path));
      if (!this.time.isInPast && !this.foreign.has(path))
        expect(page.run.get(path), `the run's ${path}`).toBe(model.valueAt(path));
    }
  }
}

const WEIGHTS = {
  ...{ tune: 6, edit: 4, undo: 4, redo: 2, endRetune: 2, play: 6, seek: 5, press: 2, setByScript: 1, restart: 2 },
  ...{ toggleMode: 2, openReplay: 1, changeDisk: 3, save: 3, openScene: 2, reload: 1 },
  ...{ tuneWhileRunning: 2, newGame: 2, visitNextLevel: 2 },
};
const action = fc.tuple(
  fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  fc.nat(65),
  fc.nat(65),
  fc.nat(59),
);

test(
  'no edit is lost unasked, Save writes exactly the edits, what is saved loads, and the run follows',
  { timeout: 240_000 },
  () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.noBias(action), { minLength: 1, maxLength: 70, size: 'max' }), async (actions) => {
        const person = await Person.arrive();
        for (const [name, ...numbers] of [...actions, ['save', 0]]) {
          await person[name](...numbers);
          person.check();
        }
      }),
      { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.RUNS ?? 400) },
    ),
);
