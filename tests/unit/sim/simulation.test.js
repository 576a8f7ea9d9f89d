import {
  arcadeActions,
  arcadeStates,
  array,
  defineKind,
  integer,
  move,
  number,
  runSpawners,
  u16,
} from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import { sandbox } from './sandbox.js';

const Dot = defineKind('dot', { capacity: 50 });
const setting = (initial, notes) => number(initial, { min: 0, max: 1000, help: '', ...notes });

describe('states', () => {
  async function stacked() {
    const heard = [];
    const state = (name) => ({
      enter: () => heard.push(`enter ${name}`),
      leave: () => heard.push(`leave ${name}`),
      systems: [() => heard.push(`tick ${name}`)],
    });
    const game = await sandbox({ states: { a: state('a'), b: state('b'), c: state('c') } });
    return { game, heard, states: game.context.states };
  }

  test("a state's leave runs on a change, a pop and a restart, and only the top state ticks", async () => {
    const { game, heard, states } = await stacked();
    for (const [change, name] of [['push', 'b'], ['change', 'c'], ['pop'], ['push', 'b'], ['restart', 'c']]) {
      states[change](name);
      game.step();
    }
    expect(heard.join(', ')).toBe(
      'enter a, tick a, enter b, tick b, leave b, enter c, tick c, leave c, tick a, enter b, tick b, leave b, leave a, enter c',
    );
  });

  test('a wrong name, a pop of the last state and endless changes are errors', async () => {
    const { game, states } = await stacked();
    expect(() => states.change('d')).toThrow('unknown state "d"');
    states.pop();
    expect(() => game.step()).toThrow('"a" is the only state');
    await expect(sandbox({ states: { a: { enter: ({ states }) => states.change('a') } } })).rejects.toThrow(
      'changed 100 times',
    );
  });

  test('a frozen world stops time, timers, movement and spawners, while ticks go on', async () => {
    const systems = [move, runSpawners];
    const scene = { spawners: [{ id: 's', kind: 'dot', rate: 60 }] };
    const game = await sandbox(
      { kinds: [Dot], states: { play: { systems }, still: { systems, freezesWorld: true } } },
      { scene },
    );
    const { world, states } = game.context;
    world.timers.start('bell', 1);
    world.pool(Dot).add({ vx: 60 });
    states.push('still');
    game.step(100);
    expect([game.context.tick, world.ticks, world.pool(Dot).count, world.pool(Dot).first().x]).toEqual([100, 1, 2, 1]);
    expect(world.timers.left('bell')).toBeCloseTo(59 / 60);
  });
});

describe('input', () => {
  async function arcade() {
    const shots = [];
    const actions = { ...arcadeActions, fire: ['Space'], left: ['ArrowLeft', 'KeyA'] };
    const play = {
      systems: [({ input, tick }) => shots.push({ tick, fire: input.down('fire'), left: input.down('left') })],
    };
    return { game: await sandbox({ actions, states: arcadeStates({ play }) }), shots };
  }

  test('a tap shorter than a tick is held for that one tick', async () => {
    const { game, shots } = await arcade();
    game.press('Space').step().press('KeyA').step(2);
    expect(shots.map(({ left }) => left)).toEqual([true, false]);
  });

  test('an action stays held until its last key is let go', async () => {
    const { game, shots } = await arcade();
    game.press('Space').step().hold('KeyA').hold('ArrowLeft').step().release('KeyA').step().release('ArrowLeft').step();
    expect(shots.map(({ left }) => left)).toEqual([true, true, false]);
  });

  test('the Space that starts or resumes does not fire, while an arrow held with it still steers', async () => {
    const { game, shots } = await arcade();
    game.hold('Space').hold('KeyA').step(3).release('Space').press('KeyP').step().hold('Space').step(3);
    expect(game.state).toBe('play');
    expect(shots.filter(({ fire, left }) => fire || !left)).toEqual([]);
    game.release('Space').hold('Space').step();
    expect(shots.at(-1).fire).toBe(true);
  });

  test('a held P does not pause again at once', async () => {
    const { game } = await arcade();
    game.press('Space').step();
    expect(game.hold('KeyP').step(30).state).toBe('paused');
    expect(game.release('KeyP').step().hold('KeyP').step(30).state).toBe('play');
  });

  test('a press keeps the place where it happened, though the pointer moved on within the tick', async () => {
    let seen;
    const systems = [({ input }) => (seen = [input.pressedAt('click'), { ...input.pointer }])];
    (await sandbox({ actions: { click: ['MouseLeft'] }, systems })).point(1, 2).press('MouseLeft').point(3, 4).step();
    expect(seen).toEqual([
      { x: 1, y: 2 },
      { x: 3, y: 4 },
    ]);
  });
});

test('a timer fires on its tick, once, or again and again without drift', async () => {
  const fired = { once: [], again: [], fast: [] };
  const note = ({ world }) =>
    Object.keys(fired).forEach((name) => fired[name].push(...Array(world.timers.fired(name)).fill(world.ticks)));
  const game = await sandbox({ systems: [note] });
  const { timers } = game.context.world;
  timers.start('once', 0.5);
  timers.start('again', 0.15, { repeat: true });
  timers.start('fast', 1 / 240, { repeat: true });
  game.step(900);
  expect(fired.once).toEqual([30]);
  expect(fired.again).toEqual(Array.from({ length: 100 }, (_, index) => 9 * (index + 1)));
  expect([fired.fast.length, timers.running('once')]).toEqual([3600, false]);
});

describe('spawners', () => {
  const config = { rate: setting(6), most: setting(10) };
  const area = { x: 100, y: 200, width: 10, height: 0 };
  const scene = {
    prefabs: { red: { kind: 'dot', tint: '#ff0000' }, big: { prefab: 'red', size: 30 } },
    entities: [{ id: 'one', prefab: 'big', size: 40, x: 1, y: 2 }],
    spawners: [{ id: 'rain', prefab: 'big', area, count: 2, rate: 'rate', most: 'most' }],
  };
  const start = () => sandbox({ kinds: [Dot], config, systems: [runSpawners] }, { scene });

  test('start with their count inside their area, from their prefab', async () => {
    const [placed, ...spawned] = (await start()).entities('dot');
    expect(placed).toMatchObject({ x: 1, y: 2, size: 40, tint: 0xff0000 });
    expect(spawned).toMatchObject(Array(2).fill({ x: expect.closeTo(105, -1), y: 200, size: 30, tint: 0xff0000 }));
  });

  test('follow a rate that is tuned live, up to their own most, and refill', async () => {
    const game = await start();
    const spawned = () => game.pool(Dot).count - 1;
    expect([game.step(30) && spawned(), game.set('rate', 600).step() && spawned()]).toEqual([5, 10]);
    game.set('rate', 0).pool(Dot).destroy(5);
    expect([game.step(60) && spawned(), game.set('rate', 60).step(5) && spawned()]).toEqual([9, 10]);
  });

  test('count what a full pool refuses', async () => {
    const game = (await start()).set('most', 1000).set('rate', 600).step(10);
    expect(game.snapshot().kinds.dot).toEqual({ count: 50, capacity: 50, refused: 53 });
  });
});

test('a value marked for restart waits for one, and then sizes pools and arrays', async () => {
  const Sized = defineKind('sized', { capacity: { path: 'count', plus: 1 } });
  const config = { count: integer(3, { min: 0, max: 1e6, restart: true, help: '' }) };
  const game = await sandbox({ kinds: [Sized], config, variables: { score: 0, cells: array(u16, 'count', 2) } });
  const sizes = () => [
    game.context.config.count,
    game.pool(Sized).capacity,
    game.context.variables.cells.length,
    game.context.variables.score,
  ];
  game.context.variables.score = 5;
  game.set('count', 100_000).step();
  expect(sizes()).toEqual([3, 4, 6, 5]);
  game.context.states.restart();
  game.step();
  expect(sizes()).toEqual([100_000, 100_001, 200_000, 0]);
});

test('the camera follows an entity and stays inside the world', async () => {
  const game = await sandbox({ kinds: [Dot], systems: [move] }, { scene: { world: { width: 2000, height: 600 } } });
  const { camera } = game.context.world;
  camera.follow(game.pool(Dot).add({ x: 900, y: 10, vx: 6000 }).handle);
  expect([game.step() && camera.x, camera.y, game.step(20) && camera.right]).toEqual([1000, 300, 2000]);
});

describe('the hash and checkpoints', () => {
  const parts = {
    kinds: [Dot],
    config: { speed: setting(1), unused: setting(1) },
    actions: { go: ['KeyG'] },
    variables: { score: 0, cells: array(u16, 3) },
    assets: { emitters: { puff: {} } },
    states: { play: { systems: [runSpawners] }, other: {} },
  };
  const scene = { spawners: [{ id: 's', kind: 'dot', count: 1, rate: 'speed' }] };
  const changes = {
    'a column': (game) => game.pool(Dot).columns.vx[0]++,
    'a variable': (game) => game.context.variables.score++,
    'an array': (game) => game.context.variables.cells[2]++,
    'the random numbers': (game) => game.context.random.next(),
    'a timer': (game) => game.context.world.timers.start('t', 9),
    'the camera': (game) => (game.context.world.camera.zoom = 2),
    'the state': (game) => game.context.states.push('other'),
    "the world's size": (game) => game.context.world.width++,
    'which entities there are': (game) => game.pool(Dot).add({}),
  };
  /** What comes from outside, how the engine keeps things, and what is one viewer's own. Each has a way to read it. */
  const unhashed = {
    'the config': [(game) => game.set('unused', 2), ({ config }) => config.unused],
    'a held key': [(game) => game.hold('KeyG'), ({ input }) => input.down('go')],
    'the pointer': [(game) => game.point(1, 1), ({ input }) => input.pointer.x],
    'the free list': [(game) => game.pool(Dot).add({}).destroy(), ({ world }) => world.pool(Dot).add({}).handle],
    'a shake': [(game) => game.context.world.camera.shake(9, 5), ({ world }) => world.camera.shaking],
  };

  test.each(Object.keys(unhashed))('%s is in checkpoints, and not in the hash', async (name) => {
    const [change, read] = unhashed[name];
    const [plain, changed, restored] = await Promise.all([0, 1, 2].map(() => sandbox(parts, { scene })));
    change(changed);
    expect(changed.step().hash()).toBe(plain.step().hash());
    restored.restore(changed.checkpoint());
    const [expected, actual, other] = [changed, restored, plain].map(({ context }) => read(context));
    expect([actual, actual === other]).toEqual([expected, false]);
  });

  test.each(Object.keys(changes))('cover %s', async (name) => {
    const [plain, changed] = [await sandbox(parts, { scene }), await sandbox(parts, { scene })];
    const before = changed.checkpoint();
    changes[name](changed);
    expect(changed.step().hash()).not.toBe(plain.step().hash());
    changed.checkRestore(70);
    expect(changed.restore(before).step().hash()).toBe(plain.hash());
  });

  test('particles are restored and are no part of the hash', async () => {
    const [plain, puffed] = [await sandbox(parts, { scene }), await sandbox(parts, { scene })];
    puffed.context.effects.burst('puff', 400, 300);
    expect(puffed.step().hash()).toBe(plain.step().hash());
    const checkpoint = puffed.checkpoint();
    expect([puffed.step(60).snapshot().particles, puffed.restore(checkpoint).snapshot().particles]).toEqual([0, 12]);
  });

  test('checkRestore catches state in a module variable', async () => {
    let hidden = 0;
    const game = await sandbox({ variables: { score: 0 }, systems: [({ variables }) => (variables.score = hidden++)] });
    expect(() => game.checkRestore(5)).toThrow('module variable');
  });
});

test('the log holds input, commands and patches with their ticks', async () => {
  const got = [];
  const game = await sandbox({
    config: { speed: setting(1) },
    actions: { go: ['KeyG'] },
    commands: { buy: (_, item) => got.push(item) },
  });
  game.point(1, 1).point(2, 2).hold('KeyG').step(3).set('speed', 5).send('buy', 'hat').step();
  expect(got).toEqual(['hat']);
  expect(game.runner.timeline.entries()).toEqual([
    { tick: 0, type: 'pointer', x: 2, y: 2 },
    { tick: 0, type: 'action', actions: ['go'], value: 1 },
    { tick: 3, type: 'patch', path: 'speed', value: 5 },
    { tick: 3, type: 'command', name: 'buy', payload: 'hat' },
  ]);
});

test('live edits are logged like input, and one that names a gone entity does nothing', async () => {
  const game = await sandbox({ kinds: [Dot] });
  const edit = (event) => game.runner.edit({ type: 'edit', ...event });
  const handle = edit({ action: 'spawn', kind: 'dot', values: { x: 5 } });
  game.step(2);
  edit({ action: 'set', handle, values: { y: 7 } });
  expect(game.entities('dot')).toMatchObject([{ id: handle, x: 5, y: 7 }]);
  edit({ action: 'destroy', handle });
  expect([edit({ action: 'set', handle, values: { y: 9 } }), game.entities('dot')]).toEqual([0, []]);
  expect(game.runner.timeline.entries().map(({ tick, action }) => `${tick} ${action}`)).toEqual([
    '0 spawn',
    '2 set',
    '2 destroy',
    '2 set',
  ]);
});
