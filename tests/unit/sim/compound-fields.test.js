// Fields that are an array or data.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { array, data, defineKind, eachRange, f32, f64, move, onSpawn, text, u16, u8 } from 'emberfield/sim';
import { sandbox } from './sandbox.js';

const fields = { number: f64, bag: array(u16, 3), jobs: data([]) };
const Settler = defineKind('settler', { fields });
const byNumber = (game) => game.entities('settler').map(({ number, bag, jobs }) => [number, [...bag], jobs]);

test.each([
  ['no body', {}, 40],
  ['a body, whose rows are re-sorted', { radius: 2, body: { shape: 'circle' }, capacity: 9000 }, 4200],
])('each entity keeps its own through spawns, deaths, seeks and saves, in a kind with %s', async (_, form, count) => {
  const Kind = defineKind('settler', { fields, ...form });
  function add({ world, variables, random }) {
    const number = variables.made++;
    const place = { x: random.between(0, 800), y: random.between(0, 600), vx: random.between(-900, 900) };
    world
      .pool(Kind)
      .add({ ...place, number, bag: [number % 1000, 7] })
      .jobs.push({ number });
  }
  function churn(tick) {
    const { world, random, collisions } = tick;
    for (const settler of world.pool(Kind)) {
      if (random.chance(0.05)) settler.destroy();
      if (random.chance(0.05)) add(tick);
      world.pool(Kind).columns.bag[settler.row * 3 + 2] = settler.number % 11;
    }
    if (form.body) collisions.separate(Kind);
  }
  const start = (tick) => Array.from({ length: count }, () => add(tick));
  const parts = { kinds: [Kind], variables: { made: 0 }, start, systems: [churn, move] };
  const run = fc.asyncProperty(fc.integer({ min: 1, max: 1e6 }), async (seed) => {
    const game = (await sandbox(parts, { seed })).step(6);
    const [saved, early] = [game.save(), byNumber(game)];
    const late = byNumber(game.step(5));
    const wrong = late.filter(
      ([number, bag, jobs]) =>
        `${bag.slice(0, 2)} ${JSON.stringify(jobs)}` !== `${number % 1000},7 [{"number":${number}}]` ||
        ![0, number % 11].includes(bag[2]),
    );
    expect([wrong, late.length > count / 3]).toEqual([[], true]);
    expect((await sandbox(parts)).load(saved).step(5).hash()).toBe(game.hash());
    expect(JSON.stringify(byNumber(game.seek(6)))).toBe(JSON.stringify(early));
  });
  await fc.assert(run, { numRuns: form.body ? 1 : 20, seed: 28 });
});

test('an object that lies in a variable and in a field is still one after a seek and after a load', async () => {
  function start({ world, variables }) {
    variables.board.push({ done: 0 });
    for (const x of [1, 2]) world.pool(Settler).add({ x, jobs: [variables.board[0]] });
  }
  const work = ({ world }) => [...world.pool(Settler)].forEach(({ jobs }) => jobs[0].done++);
  const parts = { kinds: [Settler], variables: { board: [] }, start, systems: [work] };
  const game = (await sandbox(parts)).step(4);
  const loaded = (await sandbox(parts)).load(game.save());
  expect([game.seek(2).step(3), loaded.step()].map(({ context }) => context.variables.board[0].done)).toEqual([10, 10]);
});

test('the hash has every value of theirs', async () => {
  const game = await sandbox({ kinds: [Settler] });
  const [one, other] = [1, 2].map(() => game.pool(Settler).add({}));
  const changes = [
    () => {},
    () => (one.bag[2] = 1),
    () => ([one.bag, other.bag] = [[], [0, 0, 1]]),
    () => one.jobs.push(1),
    () => other.jobs.push(one.jobs.pop()),
  ];
  expect(new Set(changes.map((change) => (change(), game.hash()))).size).toBe(changes.length);
});

test('a scene, its prefabs and its spawners give them as JSON, and each entity gets a copy that its hook sees', async () => {
  const scene = {
    prefabs: { porter: { kind: 'settler', bag: [1], jobs: [{ haul: 'wood' }] } },
    entities: [{ id: 'a', prefab: 'porter', bag: [4, 5, 6] }],
    spawners: [{ id: 's', prefab: 'porter', count: 2 }],
  };
  const hooks = [onSpawn(Settler, ({ world }, row) => world.pool(Settler).at(row).jobs.push(row))];
  expect(byNumber(await sandbox({ kinds: [Settler], hooks }, { scene }))).toEqual([
    [0, [4, 5, 6], [{ haul: 'wood' }, 0]],
    [0, [1, 0, 0], [{ haul: 'wood' }, 1]],
    [0, [1, 0, 0], [{ haul: 'wood' }, 2]],
  ]);
});

test.each([
  [{ bag: [1, 2, 3, 4] }, 'bag takes a list of up to 3 numbers'],
  [{ bag: [-1] }, 'bag must be a whole number from 0 to 65535, not -1'],
  [{ jobs: { a: 1 } }, 'jobs takes a list'],
  [{ jobz: [] }, 'Did you mean "jobs"?'],
])('a scene may not give %j', async (values, message) => {
  const scene = { entities: [{ id: 'a', kind: 'settler', ...values }] };
  await expect(sandbox({ kinds: [Settler] }, { scene })).rejects.toThrow(message);
});

test.each([
  [{ jobs: [] }, '"jobs" needs a type, such as f32, array(u8, 4) or data([])'],
  [{ bag: array(u8, 'size') }, 'ant.bag is an array of 1 to 4096 values'],
  [{ names: array(text, 2) }, 'For a list of text, use data([])'],
])('a kind may not declare %o', async (own, message) => {
  await expect((async () => sandbox({ kinds: [defineKind('ant', { fields: own })] }))()).rejects.toThrow(message);
});

test('what cannot be kept stops the game with its path', async () => {
  const game = await sandbox({ kinds: [Settler] });
  game.pool(Settler).add({ jobs: [{ next() {} }] });
  for (const keep of [() => game.hash(), () => game.save()])
    expect(keep).toThrow('settler.jobs[0][0].next is a function');
});

test.each([
  ['jobs', (pool) => pool.first().jobs.push(1)],
  ['bag', (pool) => pool.first().bag[1]++],
  ['bag', (pool) => pool.columns.bag[2]++],
])('hud may not change %s', async (field, change) => {
  const game = await sandbox({ kinds: [Settler], hud: ({ world }) => change(world.pool(Settler)) });
  game.pool(Settler).add({});
  expect(() => game.snapshot()).toThrow(`it changed settler.${field}`);
});

describe('a range', () => {
  async function ranging(run) {
    const game = await sandbox({ kinds: [Settler], systems: [eachRange(Settler, run)] });
    for (let number = 0; number < 16; number++) game.pool(Settler).add({ number });
    return game;
  }

  test('writes the arrays of its own rows and of what it spawns', async () => {
    const game = await ranging(({ world }, first, end) => {
      const settlers = world.pool(Settler);
      for (let row = first; row < end; row++) settlers.columns.bag[row * 3 + 1] = row;
      if (first > 0) return;
      settlers.columns.bag[settlers.spawn(0, 0) * 3 + 2] = 9;
      settlers.add({ bag: Uint16Array.of(8), jobs: ['rest'] });
    });
    expect(byNumber(game.step()).slice(15)).toEqual([
      [15, [0, 15, 0], []],
      [0, [8, 0, 0], ['rest']],
      [0, [0, 0, 9], []],
    ]);
  });

  test.each([
    [
      ({ world }, first) => (world.pool(Settler).columns.bag[((first + 2) % 16) * 3] = 1),
      'it wrote settler.bag in row 2, outside its range',
    ],
    [({ world }, first) => world.pool(Settler).at(first).jobs, 'settler.jobs, which is data,'],
    [({ world }) => world.pool(Settler).columns.jobs, 'settler.jobs, which is data,'],
  ])('is refused what is not its own', async (run, message) => {
    const game = await ranging(run);
    expect(() => game.step()).toThrow(message);
  });
});

describe('after an update', () => {
  async function reopened(own, migrations = []) {
    const game = await sandbox({ kinds: [Settler] });
    game.pool(Settler).add({ number: 5, bag: [1, 2, 300], jobs: ['fell'] });
    const Later = defineKind('settler', { fields: own });
    return (await sandbox({ kinds: [Later], migrations })).load(game.save()).entities('settler')[0];
  }

  test('an array may be longer or wider, and a new field starts as declared', async () => {
    const later = await reopened({ ...fields, bag: array(f32, 4), tools: array(u8, 2), friends: data(new Set([1])) });
    expect(later).toMatchObject({
      bag: Float32Array.of(1, 2, 300, 0),
      tools: new Uint8Array(2),
      friends: new Set([1]),
      jobs: ['fell'],
    });
  });

  test.each([
    [{ bag: array(u16, 2) }, '"settler.bag" holds 3 values, and has room for 2 now'],
    [{ bag: array(u8, 3) }, '"settler.bag" holds 300, which is no u8'],
    [{ jobs: data(new Map()) }, '"settler.jobs" was a list, and is a Map now'],
    [{ number: data([]) }, '"settler.number" was no data, and is a list now'],
    [{ jobs: f32 }, '"settler.jobs" holds ["fell"], which is no f32'],
  ])('one that no longer fits is named', (changed, message) =>
    expect(reopened({ ...fields, ...changed })).rejects.toThrow(message),
  );

  test('migrations rename and convert them', async () => {
    const later = await reopened({ number: array(u8, 2), load: data([]), tasks: data(new Set()) }, [
      { kind: 'settler', field: 'number', convert: (number) => [number, 1] },
      { kind: 'settler', field: 'bag', renamed: 'load', convert: (bag) => [...bag] },
      { kind: 'settler', field: 'jobs', renamed: 'tasks', convert: (jobs) => new Set(jobs) },
    ]);
    expect(later).toMatchObject({ number: Uint8Array.of(5, 1), load: [1, 2, 300], tasks: new Set(['fell']) });
  });
});
