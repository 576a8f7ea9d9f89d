// The whole editor but its panels, on the worker's real service, with a disk, a browser's storage and a person in memory.
import {
  attachment,
  color,
  defineGame,
  defineKind,
  defineRegion,
  f32,
  handle,
  integer,
  move,
  number,
  onSpawn,
  sceneName,
  u8,
} from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { Conflict } from '../../../editor/documents/surroundings.ts';
import { FileActions } from '../../../editor/session/file-actions.ts';
import { LiveEdits } from '../../../editor/session/live-edits.ts';
import { Session } from '../../../editor/session/session.ts';
import { parseAssignments } from '../../../engine/config/typed-text.ts';
import { sceneNameOf } from '../../../engine/formats/source-file.ts';
import { GameRun } from '../../../engine/player/run/game-run.ts';
import { SnapshotFeed } from '../../../engine/player/run/snapshot-feed.ts';
import { createService } from '../../../workers/service.ts';
import { png } from '../../fixtures/art.js';
import { readArt } from '../assets/read-art.js';

const Ball = defineKind('ball', { size: 10, fields: { ...attachment } });
const Tree = defineKind('tree', { sprite: 'sapling', size: 40 });
const Beast = defineKind('beast', { radius: 5, fields: { breed: u8, pace: f32, prey: handle } });
const Cloud = defineKind('cloud', { sprite: 'stone', size: 60, layer: 'sky' });
const Lamp = defineKind('lamp', { size: 500, layer: 'light' });
const Door = defineRegion('door', { fields: { to: sceneName } });
const Spark = defineKind('spark', { size: 2, internal: true });
const SPRITES = ['sapling', 'oak', 'pine', 'stone'];

function roll({ world, config, input }) {
  for (const ball of world.pool(Ball)) ball.vx = input.down('brake') ? 0 : config.speed;
}

function grow({ world, random }, row) {
  const tree = world.pool(Tree).at(row);
  if (tree.showing === 'sapling') tree.show(random.pick(SPRITES.slice(1)));
}

function breed({ world, random }, row) {
  const beast = world.pool(Beast).at(row);
  beast.breed ||= 1 + random.below(4);
  beast.radius = beast.breed * 10;
  beast.pace = random.between(1, 2);
}

const setting = { min: 0, max: 1000, help: 'For the test.' };
export const SETTINGS = {
  speed: number(360, setting),
  drag: number(1, setting),
  count: integer(5, { ...setting, restart: true }),
  ink: color('#ff8800', { help: 'For the test.' }),
};

export const gameWith = (config = SETTINGS, systems = [roll, move], more = {}) =>
  defineGame({
    name: 'yard',
    view: { width: 800, height: 600 },
    config,
    actions: { brake: ['Space'] },
    kinds: [Ball, Tree, Beast, Cloud, Lamp, Door, Spark],
    assets: {
      images: Object.fromEntries(SPRITES.map((name) => [name, 'a.png'])),
      layers: { floor: {}, walls: {}, main: {}, sky: { parallax: 0.5 }, light: { blend: 'light' } },
      tiles: { grass: { sprite: 'oak' }, wall: { sprite: 'stone', solid: true } },
    },
    hooks: [onSpawn(Tree, grow), onSpawn(Beast, breed)],
    commands: {
      summon: ({ world }) => void world.pool(Beast).add({ x: 50, y: 60, prey: world.pool(Ball).handle(0) }),
      enter: ({ states }, { scene }) => states.loadScene(scene),
    },
    states: { play: { systems } },
    ...more,
  });

export const GAME = gameWith();
const { manifest } = await readArt(GAME.assets, { 'a.png': png(32, 32) });

export const TUNING = 'tuning.json';
export const pathOf = (scene) => `scenes/${scene}.scene.json`;
export const tuningText = (config) =>
  `// by hand\n${JSON.stringify({ format: 'emberfield-tuning', version: 1, config }, null, 2)}\n`;
export const sceneText = (scene) =>
  `// by hand\n${JSON.stringify({ format: 'emberfield-scene', version: 1, ...scene }, null, 2)}\n`;
export const parse = (text) => JSON.parse(text.replace('// by hand', ''));
export const ball = (id, x = 0, more = {}) => ({ id, kind: 'ball', x, ...more });

/** A project's folder and the browser's storage, which both outlive a page. */
export function newProject(more = {}) {
  const files = {
    [TUNING]: tuningText({}),
    [pathOf('classic')]: sceneText({ entities: [ball('a'), ball('b', 50)] }),
    [pathOf('brawl')]: sceneText({ config: { count: 200, drag: 7 }, entities: [ball('c')] }),
    ...more,
  };
  return { disk: new Map(Object.entries(files)), stored: new Map(), pages: new Set() };
}

export function filesOn(disk) {
  const scenes = [...disk].flatMap(([path, text]) => (sceneNameOf(path) ? [[sceneNameOf(path), { path, text }]] : []));
  return {
    manifest,
    scenes: new Map(scenes),
    tuning: disk.has(TUNING) ? { path: TUNING, text: disk.get(TUNING) } : undefined,
  };
}

function surroundingsOf({ disk, stored, pages }, page) {
  return {
    disk: {
      isReal: true,
      read: async (path) => disk.get(path) ?? null,
      async write({ path, text }, base) {
        if (base !== (disk.get(path) ?? null)) throw new Conflict();
        disk.set(path, text);
      },
      async delete(path, base) {
        if (base !== disk.get(path)) throw new Conflict();
        disk.delete(path);
      },
    },
    cores: 4,
    drafts: {
      keys: async () => [...stored.values()].map(({ key }) => key),
      get: async (keys) => keys.map((key) => structuredClone(stored.get(String(key))?.value)),
      set: async (entries) =>
        entries.forEach(([key, value]) => stored.set(String(key), { key, value: structuredClone(value) })),
      delete: async (keys) => keys.forEach((key) => stored.delete(String(key))),
      claim: (name) => pages.add((page.lock = name)),
      claimed: async () => [...pages],
    },
    dialogs: {
      async ask(title, text, answers) {
        page.asked.push({ title, text, answers });
        return page.answer(answers, text);
      },
      askText: async (_title, _label, initial, _verb, read) => read(page.typed ?? initial),
    },
  };
}

/** Opens a page on a project, paused and with the editor. A test sets `answer` before anything may ask. Each look at the worker's clock takes `clockStep` ms. */
export async function openPage(
  project,
  { scene = 'classic', set = [], edits = false, game = GAME, clockStep = 0 } = {},
) {
  let [now, alarm] = [0, undefined];
  const scheduler = { now: () => (now += clockStep), wake: (callback, ms) => (alarm = { callback, at: now + ms }) };
  let service = createService(game, scheduler);
  const call = async (name, ...values) => {
    await undefined;
    return service[name](...values);
  };
  const files = filesOn(project.disk);
  const options = { scene, set, seed: 1 };
  let problem;
  const description = await call('init', files, options).catch(
    (error) => ((problem = error.message), call('initEmpty', files, options)),
  );
  const view = { zoom: 1, inspection: undefined };
  const feed = new SnapshotFeed(await call('nextSnapshot', new ArrayBuffer(0), view));
  const visit = { overrides: parseAssignments(description.settings, set), paused: true, problem };
  const run = new GameRun(call, feed, description, files, visit, () => {
    const own = createService(game, scheduler);
    return { call: async (name, ...values) => own[name](...structuredClone(values)), end() {} };
  });
  feed.show();
  async function pull(own = service) {
    for (let buffer = feed.snapshot.buffer; ;) {
      const snapshot = await own.nextSnapshot(buffer, view);
      if (own !== service) return;
      feed.receive(snapshot);
      ({ buffer } = feed.show());
    }
  }
  void pull();
  await run.prepareEditing();
  await run.setTimeScale(0.1); // so slow that a change is shown without waiting for a tick

  const page = { run, asked: [], downloads: [], answer: (_, text) => Promise.reject(new Error(`Asked: ${text}`)) };
  const session = new Session(run, surroundingsOf(project, page));
  const actions = new FileActions(session, (file) => page.downloads.push(file));
  /** Nothing here waits for real time, so all is done once the promises have run out. */
  const settled = () => new Promise(setImmediate);
  Object.assign(page, {
    session,
    actions,
    live: new LiveEdits(session),
    settled,
    /** Does something, and waits for all that follows from it. */
    async do(action) {
      const result = await action();
      await settled();
      return result;
    },
    tune: (path, value) => page.do(() => session.tuner.set(path, value)),
    press: () => page.do(() => run.queue(...[1, 0].map((value) => ({ type: 'action', actions: ['brake'], value })))),
    async enter(level) {
      run.queue({ type: 'command', name: 'enter', payload: { scene: level } });
      await page.do(() => run.step(2));
    },
    save: (answer) => page.do(() => (answer && (page.answer = () => answer), actions.save())),
    /** Lets the clock run for some ticks, or until it stops by itself. */
    async wait(ticks) {
      for (let left = ticks; left > 0 && alarm; left--) {
        const { callback, at } = alarm;
        [now, alarm] = [Math.max(now, at) + 1e-6, undefined];
        callback();
        await settled();
      }
    },
    /** Changes a file as another program would, and tells the page as the dev server does. */
    write(path, text) {
      if (text === undefined) project.disk.delete(path);
      else project.disk.set(path, text);
      return page.do(() => actions.followDisk(path));
    },
    async watch(handle) {
      await page.do(() => call('setView', Object.assign(view, { inspection: { watch: handle, overlays: [] } })));
      return run.snapshot.inspection.watched;
    },
    async hotReload(next = game) {
      const handover = await call('handOver', true, []);
      await settled();
      service = createService(next, scheduler);
      const { game: adopted } = await service.takeOver(handover);
      void pull();
      await page.do(() => run.adopt(adopted));
    },
    close: () => project.pages.delete(page.lock),
  });
  await page.do(() => session.begin(edits));
  return page;
}

// This loads the kernels, and all that a map needs.
await loadGame(defineGame({ name: 'empty', systems: [] }));
