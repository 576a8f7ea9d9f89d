// Mistakes in a game's rules: each gives the right result, or stops the game and names the system and the way out.
import { runInThisContext } from 'node:vm';
import {
  arcadeActions,
  arcadeStates,
  array,
  defineKind,
  f32,
  f64,
  move,
  number,
  onDestroy,
  onSpawn,
  runSpawners,
  u8,
} from 'emberfield/sim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox, spritesOf } from './sandbox.js';

const Dot = defineKind('dot', { radius: 4, body: { shape: 'circle' }, fields: { hp: f32 } });

describe('what would make two runs differ', () => {
  test.each([
    [() => Math.random(), "Math.random gives other numbers in every run. Use the tick's `random`"],
    [() => Math.sin(1), 'Math.sin gives different bits in different browsers. Use `sin` from emberfield/sim'],
    [() => Math.tan(1), 'Math.tan gives different bits'],
    [() => Date.now(), 'Date.now follows a clock'],
    [() => new Date(), 'new Date() follows a clock'],
    [() => performance.now(), 'performance.now follows a clock'],
    [() => setTimeout(() => {}), 'setTimeout follows a clock'],
    [() => crypto.randomUUID(), 'crypto.randomUUID gives other numbers'],
    [() => 'ä'.localeCompare('z'), "localeCompare follows the player's language"],
    [() => 'I'.toLocaleLowerCase(), 'toLocaleLowerCase follows'],
    [() => [1234].toLocaleString(), 'toLocaleString follows'],
    [() => new Date(0).toLocaleDateString(), 'toLocaleDateString follows'],
    [() => new Intl.Collator(), 'Intl.Collator follows'],
    [() => new Date(0).getHours(), "A date's getHours follows the player's time zone"],
    [() => `${new Date(0)}`, "A date's toString follows"],
    [() => new Date(2020, 0, 1), 'A date with no time zone follows'],
    [() => Date.parse('2020-01-01T10:00'), 'A date with no time zone follows'],
    [async () => {}, 'it is async'],
  ])('%s stops the game', async (call, message) => {
    const wobble = ({ tick }) => tick === 3 && call();
    const game = await sandbox({ systems: [wobble] });
    expect(() => game.step(9)).toThrow(`wobble failed in tick 3: ${message}`);
    expect([Math.sin(0), Date.now() > 0, performance.now() > 0, 'a'.localeCompare('b')]).toEqual([0, true, true, -1]);
  });

  test('hooks, commands and the start of a scene are checked too', async () => {
    const scatter = () => Math.random();
    const scene = { entities: [{ id: 'a', kind: 'dot' }] };
    await expect(sandbox({ kinds: [Dot], hooks: [onSpawn(Dot, scatter)] }, { scene })).rejects.toThrow(
      'scatter failed in tick 0',
    );
    const game = await sandbox({ commands: { roll: scatter } });
    expect(() => game.send('roll').step()).toThrow('command roll failed in tick 0: Math.random');
  });

  test('exact maths, a given date and logging are fine in a system, and anything that only reads is fine in hud', async () => {
    const systems = [
      ({ variables }) =>
        void (
          console.log(),
          (variables.sum = Math.sqrt(9) + new Date(4).getTime() + new Date('2020-01-01T02:00+02:00').getUTCHours())
        ),
    ];
    const game = await sandbox({ variables: { sum: 0 }, systems, hud: ({ variables }) => variables.sum + Math.sin(0) });
    expect(game.step().snapshot().hud).toBe(7);
  });
});

test.each([
  [f32, Uint32Array, [0x7fc00000, 0xffc00000, 0x7fc00001]],
  [f64, BigUint64Array, [0x7ff8n << 48n, 0xfff8n << 48n, (0x7ff8n << 48n) + 1n]],
])('a NaN in an array has one hash, whatever bits a processor gave it: %#', async (type, Bits, patterns) => {
  const game = await sandbox({ variables: { costs: array(type, 3) } });
  const hashWith = (bits) => ((new Bits(game.context.variables.costs.buffer)[1] = bits), game.hash());
  const zero = game.hash();
  expect(new Set([zero, ...patterns.map(hashWith)]).size).toBe(2);
});

describe('config', () => {
  const config = { foe: { damage: number(2, { min: 0, max: 9, help: '' }) } };

  test.each([({ foe }) => (foe.damage *= 10), (all) => (all.foe = {}), ({ foe }) => (foe.armour = 1)])(
    'the rules stop at %s, also after a patch and a load',
    async (write) => {
      const cheat = ({ config, tick }) => tick === 1 && write(config);
      const game = (await sandbox({ config, systems: [cheat] })).set('foe.damage', 3).step();
      expect(() => game.load(game.save()).step()).toThrow(
        /cheat failed in tick 1: Cannot (assign|add).*can't change config/,
      );
      expect(game.context.config).toEqual({ foe: { damage: 3 } });
    },
  );
});

describe('queries', () => {
  const entities = [0, 1, 2, 3].map((index) => ({ id: `d${index}`, kind: 'dot', x: index * 6, y: 0 }));
  const start = () => sandbox({ kinds: [Dot], contacts: [[Dot, Dot]] }, { scene: { entities } });

  test('an answer stays as it is through any number of later queries', async () => {
    const { collisions } = (await start()).context;
    const [all, last] = [collisions.within(Dot, 0, 0, 99), collisions.within(Dot, 18, 0, 0)];
    const later = Array.from({ length: 20_000 }, () =>
      collisions.inside(Dot, { left: 5, top: 0, right: 17, bottom: 1 }),
    );
    expect(new Set(later.map(({ rows }) => rows.toSorted().join()))).toEqual(new Set(['1,2,3']));
    expect([[...all.rows].sort(), all.count, [...last.rows]]).toEqual([[0, 1, 2, 3], 4, [3]]);
  });

  test('contacts stay as they are when the same kinds are asked for again', async () => {
    const { collisions, world } = (await start()).context;
    const pairsOf = ({ count, a, b }) => Array.from({ length: count }, (_, at) => [a[at], b[at]].sort().join()).sort();
    const all = collisions.contacts(Dot, Dot);
    world.pool(Dot).destroy(0);
    const fewer = collisions.contacts(Dot, Dot);
    expect([pairsOf(all), pairsOf(fewer)]).toEqual([
      ['0,1', '1,2', '2,3'],
      ['1,2', '2,3'],
    ]);
  });

  test.each([
    ['nearest', [0, 0, 500, [0, 1]], 'takes one row to leave out, or a filter'],
    ['nearest', [0, 0, 500, { exclude: 0 }], 'takes one row to leave out'],
    ['nearest', [0, 0, 500, { except: [0, 1] }], 'takes one row to leave out'],
    ['nearest', [0, 0, 500, 2 ** 28], 'That looks like a handle'],
    ['ray', [{ x: 0, y: 0 }, { x: 9, y: 0 }, 0.5], 'no row 0.5'],
    ['within', [0, 0, 9, 2], 'takes a filter of "team"'],
    ['within', [0, 0, 9, { except: 2 }], 'takes a filter of "team"'],
  ])('%s refuses %j', async (query, values, message) => {
    const { collisions } = (await start()).context;
    expect(() => collisions[query](Dot, ...values)).toThrow(message);
  });
});

describe('hud and draw', () => {
  const parts = {
    kinds: [Dot],
    variables: { score: 0, cells: array(u8, 9) },
    assets: { tiles: { wall: { sprite: 'disc' } } },
  };
  const scene = { entities: [{ id: 'a', kind: 'dot' }], tiles: { size: 8, columns: 2, rows: 2, layers: { main: [] } } };

  test.each([
    ['variables.score', ({ variables }) => variables.score++],
    ['variables.cells', ({ variables }) => variables.cells[8]++],
    ['dot.hp', ({ world }) => world.pool(Dot).columns.hp[0]++],
    ['the pool of dot', ({ world }) => world.pool(Dot).first().hp++],
    ['the pool of dot', ({ world }) => world.pool(Dot).destroy(0)],
    ['the pool of dot', ({ world }) => world.pool(Dot).spawn(0, 0)],
    ['the pool of dot', ({ world }) => world.pool(Dot).show(0, 'disc')],
    ['the pool of dot', ({ collisions }) => collisions.separate(Dot)],
    ['the pool of dot', ({ steering }) => steering.flee(Dot, { x: 1, y: 1 }, { speed: 9 })],
    ['the random numbers', ({ random }) => random.next()],
    ['the camera', ({ world }) => (world.camera.zoom = 3)],
    ['a timer', ({ world }) => world.timers.start('bell', 1)],
    ['a tile', ({ world }) => world.tiles.set('main', 0, 0, 'wall')],
    ['the states', ({ states }) => states.restart()],
    ["the world's size or age", ({ world }) => world.width++],
  ])('may not change %s', async (what, change) => {
    for (const reader of ['hud', 'draw']) {
      const start = async () => (await sandbox({ ...parts, [reader]: change }, { scene })).step(2);
      const [shown, checked] = [await start(), await start()];
      expect(() => shown.snapshot()).toThrow(
        `${reader} failed in tick 2: it changed ${what}. hud and draw run for each snapshot`,
      );
      expect(() => checked.checkRestore(3)).toThrow(`${reader} failed in tick 2: it changed ${what}.`);
    }
  });

  test('a rare write to a large pool is found, and a seek undoes it', async () => {
    const crowd = { spawners: [{ id: 's', kind: 'dot', count: 200_000 }] };
    const hud = ({ world, tick }) => (world.pool(Dot).columns.hp[9] += Number(tick === 4));
    const game = await sandbox({ kinds: [Dot], hud }, { scene: crowd });
    expect(() => game.checkRestore(9)).toThrow(/changed.* dot\.hp/);
    const always = await sandbox(
      { kinds: [Dot], hud: ({ world }) => world.pool(Dot).columns.hp[9]++ },
      { scene: crowd },
    );
    const hash = always.step().hash();
    expect(() => always.snapshot()).toThrow('it changed dot.hp');
    expect(always.seek(1).hash()).toBe(hash);
  });

  test('queries and reading change nothing', async () => {
    const draw = ({ world, collisions, variables }) =>
      collisions.within(Dot, 0, 0, 9).count +
      collisions.contacts(Dot, Dot).count +
      world.pool(Dot).columns.x[0] +
      variables.cells[0];
    const game = await sandbox({ ...parts, contacts: [[Dot, Dot]], draw, hud: draw }, { scene });
    game.checkRestore(5);
    expect(game.snapshot().hud).toBe(1);
  });

  test('checkRestore names what a module variable spoils, and the first tick', async () => {
    let calls = 0;
    const game = await sandbox({
      ...parts,
      systems: [({ variables, tick }) => tick > 1 && (variables.score = calls++)],
    });
    expect(() => game.checkRestore(5)).toThrow(/differs in tick 3: variables\.score\. .*module variable/);
  });
});

describe('entity objects and rows', () => {
  test('an object that is kept past its tick still stands for its own entity, and stops the game once that is gone', async () => {
    let kept;
    const heal = () => kept && kept.hp++;
    const game = await sandbox({ kinds: [Dot], systems: [heal] });
    const [first, , last] = [1, 2, 3].map((x) => game.pool(Dot).add({ x }));
    first.destroy();
    kept = last;
    game.step().pool(Dot).add({ x: 4 });
    expect(
      game
        .step()
        .entities('dot')
        .map(({ x, hp }) => [x, hp]),
    ).toEqual([
      [2, 0],
      [3, 2],
      [4, 0],
    ]);
    kept = first;
    first.destroy();
    expect([first.alive, game.pool(Dot).alive]).toEqual([false, 3]);
    expect(() => game.step()).toThrow(/heal failed in tick 2: this dot is gone.*Keep its handle/);
  });

  test('an object from before a restart, a load or a rewind to the start writes to nothing', async () => {
    const scene = { entities: [{ id: 'a', kind: 'dot' }] };
    for (const leave of [
      (game) => (game.context.states.restart(), game.step()),
      (game) => game.load(game.save()),
      (game) => game.seek(0),
    ]) {
      const game = (await sandbox({ kinds: [Dot] }, { scene })).step();
      const dot = game.pool(Dot).first();
      leave(game);
      expect(() => (dot.hp = 1)).toThrow('this dot is gone');
    }
  });

  test.each([
    [2.5, 'no row 2.5. A row is a whole number'],
    [undefined, 'no row nothing.'],
    [NaN, 'no row NaN.'],
    [2 ** 28, 'That looks like a handle'],
  ])('the row %s is refused', async (row, message) => {
    const game = await sandbox({ kinds: [Dot] }, { scene: { spawners: [{ id: 's', kind: 'dot', count: 5 }] } });
    const dots = game.pool(Dot);
    for (const method of [
      'destroy',
      'at',
      'teleport',
      'flash',
      'blink',
      'show',
      'handle',
      'isAlive',
      'showing',
      'ended',
    ])
      expect(() => dots[method](row, 1, 1)).toThrow(message);
    dots.destroy(-1);
    expect([dots.isAlive(-1), dots.handle(-1), game.step().pool(Dot).count]).toEqual([false, 0, 5]);
  });

  test('a misspelt field in add is named', async () => {
    const dots = (await sandbox({ kinds: [Dot] })).pool(Dot);
    expect(() => dots.add({ alhpa: 1 })).toThrow('unknown dot field "alhpa". Did you mean "alpha"?');
  });
});

describe('capacity', () => {
  const Wall = defineKind('wall', { size: 30, body: { shape: 'box' } });
  const Roomy = defineKind('dot', { ...Dot, capacity: 60_000, fields: { hp: f32 } });

  /** A game that uses every part of the heap, while its dots multiply. */
  function colony(kind) {
    function breed({ world, random, collisions, steering, variables }) {
      const dots = world.pool(kind);
      for (let made = 0; made < 700; made++)
        dots.add({ x: random.between(0, 4000), y: random.between(0, 4000), hp: made });
      for (let row = world.ticks % 50; row < dots.count; row += 50) dots.destroy(row);
      steering.seek(kind, { x: 2000, y: 2000 }, { speed: 50, flow: 'way' });
      variables.touches += collisions.contacts(Wall, kind).count + collisions.within(kind, 900, 900, 99).count;
    }
    const jostle = ({ collisions }) => (collisions.separate(kind), collisions.stopAtWalls(kind));
    const assets = { tiles: { rock: { sprite: 'disc', solid: true } }, layers: { main: { trailFade: 0.2 } } };
    const scene = {
      world: { width: 4000, height: 4000 },
      tiles: { size: 100, columns: 40, rows: 40, palette: ['rock'], layers: { main: Array(30).fill('.*9 1 .*9 1') } },
      spawners: [{ id: 'walls', kind: 'wall', count: 40 }],
    };
    const parts = {
      kinds: [kind, Wall],
      contacts: [[Wall, kind]],
      flowFields: ['way'],
      variables: { touches: 0 },
      assets,
    };
    return sandbox({ ...parts, systems: [breed, move, jostle] }, { scene });
  }

  test('a kind with none grows, and plays exactly as one with room enough, through rewinding and saving', async () => {
    const [grown, roomy] = [await colony(Dot), await colony(Roomy)];
    const early = grown.step(3).checkpoint();
    const [pool, first] = [grown.pool(Dot), grown.pool(Wall).first()];
    expect(grown.step(67).hash()).toBe(roomy.step(70).hash());
    expect([pool.count > 25_000, first.x]).toEqual([true, roomy.pool(Wall).first().x]);
    expect(spritesOf(grown.snapshot())).toEqual(spritesOf(roomy.snapshot()));
    const resumed = (await colony(Dot)).load(grown.save());
    roomy.step(5);
    expect([resumed.step(5).hash(), grown.restore(early).step(72).hash()]).toEqual([roomy.hash(), roomy.hash()]);
  });

  test("a scene's spawners and their hooks may fill it with any number", async () => {
    const hooks = [onSpawn(Wall, ({ world }) => [1, 2].forEach((x) => world.pool(Dot).spawn(x, 0)))];
    const scene = { spawners: [{ id: 's', kind: 'wall', count: 30_000, rate: 6000 }] };
    const game = (await sandbox({ kinds: [Dot, Wall], hooks, systems: [runSpawners] }, { scene })).step();
    expect(game.snapshot().kinds).toEqual({ wall: { count: 30_100, refused: 0 }, dot: { count: 60_200, refused: 0 } });
  });

  test('a spawn that still finds it full stops the game, and names a capacity', async () => {
    const flood = ({ world }) => Array.from({ length: 5000 }, () => world.pool(Dot).spawn(0, 0));
    const game = await sandbox({ kinds: [Dot], systems: [flood] });
    expect(() => game.step()).toThrow(/^flood failed in tick 0: dot has no capacity.*`capacity: 8192`/);
  });

  test('a declared one counts the living, so a lone hero can respawn as he falls', async () => {
    const Hero = defineKind('hero', { capacity: 1 });
    const hooks = [onDestroy(Hero, ({ world }) => world.pool(Hero).add({ x: 9 }))];
    const game = await sandbox({ kinds: [Hero], hooks });
    game.pool(Hero).add({}).destroy();
    expect([game.step().entities('hero'), game.pool(Hero).add({}), game.pool(Hero).refused]).toMatchObject([
      [{ x: 9 }],
      undefined,
      1,
    ]);
  });

  test('a full pool of 100,000 can be replaced in one tick, and past the spare rows the game stops', async () => {
    const Wave = defineKind('wave', { capacity: 100_000 });
    function replace({ world, tick }) {
      const wave = world.pool(Wave);
      for (let row = 0; row < 100_000 + tick; row++) void (wave.destroy(row), wave.spawn(tick + 1, 0));
    }
    const game = await sandbox(
      { kinds: [Wave], systems: [replace] },
      { scene: { spawners: [{ id: 's', kind: 'wave', count: 1e5 }] } },
    );
    const { count, columns } = game.step().pool(Wave);
    expect([count, new Set(columns.x.subarray(0, count))]).toEqual([100_000, new Set([1])]);
    expect(() => game.step()).toThrow(/^replace failed in tick 1: wave has 200000 rows in use.*capacity/);
  });
});

describe('names', () => {
  test.each([
    ['Spcae', 'Space'],
    ['w', 'KeyW'],
    ['1', 'Digit1'],
    [' ', 'Space'],
    ['Up', 'ArrowUp'],
    ['Pad2A', 'PadA'],
  ])('the control "%s" is refused', async (control, meant) => {
    await expect(sandbox({ actions: { jump: ['KeyJ', control] } })).rejects.toThrow(
      `game "sandbox": action "jump": unknown control "${control}". Did you mean "${meant}"?`,
    );
  });

  test('a game that lists its timers can use no other', async () => {
    const spawnWave = ({ world }) => world.timers.fired('wave');
    const game = await sandbox({ timers: ['cooldown'], systems: [spawnWave] });
    expect(() => game.step()).toThrow('spawnWave failed in tick 0: unknown timer "wave". Choose from cooldown.');
  });

  test('one that does not list them may ask about any, however like another its name is', async () => {
    const watch = ({ world }) => world.timers.running('waves');
    const enter = ({ world }) => world.timers.start('wave', 9);
    expect((await sandbox({ states: { play: { enter, systems: [watch] } } })).step(20).context.tick).toBe(20);
  });
});

describe('timers', () => {
  test('one that fires in the tick that pauses the game fires once', async () => {
    let fired = 0;
    const count = ({ world }) => (fired += world.timers.fired('bell'));
    const states = arcadeStates({ play: { systems: [count] }, paused: { systems: [count] } });
    const game = await sandbox({ actions: arcadeActions, states }, { state: 'play' });
    game.context.world.timers.start('bell', 0.1, { repeat: true });
    expect([game.step(5).press('KeyP').step(30).state, fired]).toEqual(['paused', 1]);
  });

  test('one that repeats every 0 s fires in every tick, and one of no number is refused', async () => {
    const fired = [];
    const game = await sandbox({ systems: [({ world }) => fired.push(world.timers.fired('bell'))] });
    const { timers } = game.context.world;
    timers.start('bell', 0, { repeat: true });
    game.step(2).load(game.save()).step(2);
    expect([fired, game.context.world.timers.running('bell')]).toEqual([[1, 1, 1, 1], true]);
    expect(() => timers.start('bell', NaN)).toThrow('needs a number of seconds, not NaN');
  });
});

test('neither a command nor its sender can change the payload that the log holds', async () => {
  const commands = { buy: ({ variables }, { items }) => (variables.spent += items.pop()) };
  const game = await sandbox({ variables: { spent: 0 }, commands });
  const order = { items: [1, 20] };
  game.send('buy', order);
  order.items.push(300);
  game.step(2);
  const spent = () => game.context.variables.spent;
  expect([spent(), (game.seek(0).step(2), spent()), (game.openReplay(game.replay()).step(2), spent())]).toEqual([
    20, 20, 20,
  ]);
  expect(() => game.send('bye')).toThrow('unknown command "bye". Did you mean "buy"?');
});

describe('a new entity', () => {
  const Shot = defineKind('shot', { radius: 2, body: { shape: 'circle', fast: true } });
  const stop = ({ collisions }) => collisions.stopAtWalls(Shot);
  /** A wall stands from x = 100 to 150, with a dot in front of it. */
  async function afterOneTick(...systems) {
    const assets = { tiles: { wall: { sprite: 'disc', solid: true } }, layers: { main: { trailFade: 0.2 } } };
    const tiles = { size: 50, columns: 16, rows: 12, palette: ['wall'], layers: { main: Array(12).fill('. . 1') } };
    const scene = { tiles, entities: [{ id: 'a', kind: 'dot', x: 60, y: 50 }] };
    return (await sandbox({ kinds: [Dot, Shot], contacts: [[Shot, Dot]], assets, systems }, { scene })).step();
  }
  const add = ({ world }) => world.pool(Shot).add({ y: 50 });
  const byObject = ({ world }) => (world.pool(Shot).first().x = 300);
  const byColumn = ({ world }) => (world.pool(Shot).columns.x[0] = 300);

  test.each([[[add, byObject]], [[add, byColumn, move]], [[add, move, byObject]], [[add, stop, byColumn]]])(
    'has not come from where it was spawned to where it was put (%#)',
    async (placing) => {
      let contacts;
      const game = await afterOneTick(
        ...placing,
        ({ collisions }) => (contacts = collisions.contacts(Shot, Dot).count),
        stop,
      );
      expect([game.entities('shot')[0].x, contacts, spritesOf(game.snapshot())[1].trail]).toEqual([300, 0, [0, 0]]);
    },
  );

  test('is still stopped on the way that its velocity takes it', async () => {
    const fire = ({ world }) => Object.assign(world.pool(Shot).add({ y: 200 }), { x: 20, vx: 18_000 });
    expect((await afterOneTick(fire, move, stop)).entities('shot')[0].x).toBeCloseTo(98, 1);
  });
});

test('between writes to a column, point queries find every body at one place: where it was, or after moved(), where it is', async () => {
  const kinds = [Dot, defineKind('dart', { size: 8, body: { shape: 'box', height: 0.5, x: 0.3, fast: true } })];
  const run = async (seed, count, kind) => {
    const random = new Random(seed);
    const game = await sandbox({ kinds, contacts: [[kind, kind]], systems: [move] });
    for (let made = 0; made < count; made++) game.pool(kind).add({ x: made * 40, y: random.between(0, 600), vy: 300 });
    const [pool, { collisions }] = [game.step().pool(kind), game.context];
    const { x, y } = pool.columns;
    const finds = (row, atY) => [
      collisions.within(kind, x[row], atY, 1).count === 1,
      collisions.nearest(kind, x[row], atY, 5) === row,
      collisions.ray(kind, { x: x[row] - 15, y: atY }, { x: x[row] + 15, y: atY })?.row === row,
    ];
    collisions.contacts(kind, kind);
    const [row, all, none] = [random.below(count), [true, true, true], [false, false, false]];
    const was = y[row];
    expect(finds(row, was)).toEqual(all);
    y[row] += random.between(12, 900);
    expect([finds(row, was), finds(row, y[row])]).toEqual([all, none]);
    pool.moved();
    expect([finds(row, was), finds(row, y[row])]).toEqual([none, all]);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 400 }), fc.constantFrom(...kinds), run), {
    seed: 6,
    numRuns: 60,
  });
});

test('a library may time itself', async () => {
  const stopwatch = runInThisContext('() => performance.now()', { filename: '/game/node_modules/paths/index.js' });
  const times = [];
  (await sandbox({ systems: [() => times.push(stopwatch())] })).step();
  expect(times).toEqual([expect.any(Number)]);
});
