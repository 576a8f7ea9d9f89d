// State of the game's own shape: variables that are data, features, and `start`.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { array, defineFeature, defineKind, eachRange, f32, f64, oneOf, text } from 'emberfield/sim';
import { walkData } from '../../../engine/formats/plain-data.ts';
import { sandbox } from './sandbox.js';

const Ant = defineKind('ant', { fields: { name: text } });

describe('variables that are data', () => {
  const variables = { jobs: [], stock: new Map([['wood', 1]]), town: { seen: new Set(), mayor: null }, chosen: null };
  function work({ variables: own, random, tick }) {
    const job = { id: tick, cost: random.next(), route: Float32Array.of(tick, NaN) };
    own.jobs.push(job);
    own.chosen = own.town.mayor = random.pick(own.jobs);
    own.jobs[0].cost++;
    own.town.seen.add(random.below(9));
    own.stock.set('wood', own.stock.get('wood') + own.chosen.cost);
    if (own.jobs.length > 5) own.jobs.shift();
  }
  const colony = { variables, systems: [work] };

  test('they rewind, are saved and replay, and two that hold one object still do', async () => {
    const game = (await sandbox(colony)).step(40);
    const [hash, saved, before] = [game.hash(), game.save(), structuredClone({ ...game.context.variables })];
    game.checkRestore(30);
    const end = game.hash();
    expect(game.seek(40).hash()).toBe(hash);

    const loaded = (await sandbox(colony)).load(saved);
    const own = loaded.context.variables;
    expect({ ...own }).toEqual(before);
    expect([own.chosen === own.town.mayor, loaded.step(30).hash()]).toEqual([true, end]);
  });

  test('each run and each scene starts from the declaration, which nothing changes', async () => {
    const restart = ({ states, tick }) => tick === 3 && states.loadScene('inline', { keep: ['stock'] });
    const game = (await sandbox({ variables, systems: [work, restart] })).step(4);
    expect([game.context.variables.jobs, game.context.variables.stock.get('wood') > 1]).toEqual([[], true]);
    expect(variables).toEqual({
      jobs: [],
      stock: new Map([['wood', 1]]),
      town: { seen: new Set(), mayor: null },
      chosen: null,
    });
  });

  const anyData = fc.anything({
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withBigInt: true,
    withUnicodeString: true,
  });
  const isKept = (value) => {
    try {
      return Boolean(walkData('', value));
    } catch {
      return false;
    }
  };

  test('whatever is not refused comes out of a saved game as it went in', () =>
    fc.assert(
      fc.asyncProperty(anyData.filter(isKept), async (value) => {
        const parts = { variables: { held: null }, start: (tick) => (tick.variables.held = structuredClone(value)) };
        const game = await sandbox(parts);
        const loaded = (await sandbox({ variables: parts.variables })).load(game.save());
        expect([loaded.context.variables.held, loaded.hash()]).toEqual([value, game.hash()]);
      }),
      { seed: 28, numRuns: 150, examples: [[{ $data: 1, $number: 2, $array: [-0] }], [['\ud800', undefined]]] },
    ));

  test('values that rules can tell apart have different digests', () => {
    const shared = {};
    const values = [
      [],
      {},
      new Map(),
      new Set(),
      null,
      undefined,
      0,
      -0,
      '0',
      false,
      'false',
      [[], 1],
      [[1]],
      ['a', 'b'],
      ['ab'],
    ];
    values.push(
      { a: 1, b: 2 },
      { b: 2, a: 1 },
      new Set([1, 2]),
      new Set([2, 1]),
      new Map([[1, 2]]),
      [shared, [shared]],
      [{}, {}],
    );
    expect(new Set(values.map((value) => walkData('', value).digest)).size).toBe(values.length);
  });

  test('what was kept of the input stays as it was, and a constant hashes alike after a restore', async () => {
    const CHOP = { tool: 'axe' };
    const note = ({ variables: { jobs }, input }) => jobs.push({ at: input.pointer, keys: input.presses, sort: CHOP });
    const game = await sandbox({ variables: { jobs: [] }, actions: { go: ['KeyG'] }, systems: [note] });
    game.point(1, 1).step(1).point(50, 50).press('KeyG').step(2);
    expect(game.context.variables.jobs.map(({ at, keys }) => [at.x, keys])).toEqual([
      [1, []],
      [50, ['go']],
      [50, []],
    ]);
    game.checkRestore(5);
  });

  test('a cycle is kept', async () => {
    const start = ({ variables: { ring } }) => (ring.next = { next: ring });
    const saved = (await sandbox({ variables: { ring: {} }, start })).save();
    const { ring } = (await sandbox({ variables: { ring: {} } })).load(saved).context.variables;
    expect(ring.next.next).toBe(ring);
  });

  test.each([
    [() => new (class Job {})(), 'variables.jobs[0].next is an instance of Job'],
    [() => () => {}, 'variables.jobs[0].next is a function'],
    [() => new Map([['a b', new Date(0)]]), 'variables.jobs[0].next["a b"] is an instance of Date'],
    [({ world }) => world.pool(Ant).add({}), "is an entity object, which can't be saved or rewound. Keep its handle."],
    [({ world }) => world.pool(Ant).columns.x, 'is a view of other memory'],
    [
      () =>
        Array(300)
          .fill()
          .reduce((next) => ({ next }), {}),
      'lies over 200 deep',
    ],
  ])("what can't be kept stops the game, and is named by its path: %#", async (make, message) => {
    const add = (tick) => tick.tick === 2 && tick.variables.jobs.push({ next: make(tick) });
    const game = await sandbox({ kinds: [Ant], variables: { jobs: [] }, systems: [add] });
    expect(() => game.step(60)).toThrow(message);
  });

  test('hud may read them and not change them', async () => {
    const withHud = async (hud) =>
      (await sandbox({ variables: { jobs: [{ cost: 2 }, { cost: 1 }] }, hud })).snapshot().hud;
    expect(await withHud((tick) => tick.variables.jobs.map(({ cost }) => cost))).toEqual([2, 1]);
    await expect(withHud((tick) => tick.variables.jobs.sort((a, b) => a.cost - b.cost))).rejects.toThrow(
      'it changed variables.jobs',
    );
  });

  test('a range reads the other variables, and is refused these', async () => {
    const play = async (read) => {
      const systems = [eachRange(Ant, (tick, first) => (tick.world.pool(Ant).columns.x[first] = read(tick.variables)))];
      const start = ({ world }) => world.pool(Ant).add({});
      const game = await sandbox({
        kinds: [Ant],
        variables: { jobs: [], pace: 3, heat: array(f32, 2) },
        start,
        systems,
      });
      return game.step(1).entities('ant')[0].x;
    };
    expect(await play(({ pace, heat }) => pace + heat.length)).toBe(5);
    await expect(play(({ jobs }) => jobs.length)).rejects.toThrow("variables.jobs can't be done in eachRange");
  });

  test("a text's code in a list keeps its text", async () => {
    function rename({ world, variables: { codes }, tick }) {
      const ants = world.pool(Ant);
      (ants.first() ?? ants.add({})).name = `ant ${tick}`;
      if (tick === 0) codes.push(ants.columns.name[0]);
      if (tick === 499) ants.columns.name[0] = codes[0];
    }
    const game = await sandbox({ kinds: [Ant], variables: { codes: [] }, systems: [rename] });
    expect(game.step(500).entities('ant')[0].name).toBe('ant 0');
  });

  test('after an update, one of another sort is refused until a migration converts it', async () => {
    const saved = (await sandbox({ variables: { jobs: [4, 5], heat: array(f64, 1) } })).save();
    const load = async (declared, migrations = []) => ({
      ...(await sandbox({ variables: declared, migrations })).load(saved).context.variables,
    });
    const heat = array(f64, 1);
    await expect(load({ jobs: new Set(), heat })).rejects.toThrow('"jobs" was a list, and is a Set now');
    await expect(load({ jobs: array(f64, 2), heat })).rejects.toThrow('"jobs" was a list, and is an array now');
    await expect(load({ jobs: [], heat: [] })).rejects.toThrow('"heat" was an array, and is a list now');
    const migrations = [{ variable: 'jobs', renamed: 'open', convert: (jobs) => new Set(jobs) }];
    expect(await load({ open: new Set(), heat, added: { a: 1 } }, migrations)).toMatchObject({
      open: new Set([4, 5]),
      added: { a: 1 },
    });
  });

  test('history counts their memory', async () => {
    const bytesWith = async (length) => {
      const game = await sandbox({ variables: { jobs: Array.from({ length }, (_, id) => ({ id })) } });
      game.runner.checkpoints.budget = 256e6;
      return game.step(20).runner.checkpoints.bytes;
    };
    expect((await bytesWith(10_000)) - (await bytesWith(0))).toBeGreaterThan(10_000 * 32);
  });
});

describe('a feature', () => {
  class Tally {
    constructor(counts) {
      this.counts = counts;
    }
  }
  const definition = {
    create: () => new Tally([]),
    save: ({ counts }) => counts,
    restore: (counts) => new Tally(counts),
  };
  const gameWith = (feature, more) =>
    sandbox({
      features: [feature],
      systems: [({ world, random }) => world.use(feature).counts.push(random.below(9))],
      ...more,
    });
  const countsOf = (game, feature) => game.context.world.use(feature).counts;

  test('rewinds, is saved and is hashed, and frees each state once', async () => {
    const [made, freed] = [[], []];
    const note = (tally) => (made.push(tally), tally);
    const feature = defineFeature('tally', {
      ...definition,
      create: () => note(new Tally([])),
      restore: (counts) => note(new Tally(counts)),
      dispose: (tally) => freed.push(tally),
    });
    const game = (await gameWith(feature)).step(10);
    const [counts, hash, saved, checkpoint] = [
      [...countsOf(game, feature)],
      game.hash(),
      game.save(),
      game.checkpoint(),
    ];
    game.checkRestore(5);
    for (let times = 0; times < 2; times++) expect(countsOf(game.step(3).restore(checkpoint), feature)).toEqual(counts);
    expect(game.load(saved).hash()).toBe(hash);
    countsOf(game, feature)[0]++;
    expect(game.hash()).not.toBe(hash);
    game.runner.simulation.retire();
    expect([freed.length, new Set(freed).size]).toEqual([made.length, made.length]);
  });

  test('with a digest, it is saved only for checkpoints', async () => {
    let saves = 0;
    const save = ({ counts }) => (saves++, counts);
    const game = await gameWith(defineFeature('tally', { ...definition, save, digest: ({ counts }) => counts.length }));
    game.step(130).snapshot();
    expect(saves).toBe(0);
    game.checkpoint();
    expect(saves).toBe(1);
  });

  test('checkRestore names one that leaves something out', async () => {
    const feature = defineFeature('tally', { ...definition, restore: () => new Tally([]) });
    const game = (await gameWith(feature)).step(3);
    expect(() => game.checkRestore(2)).toThrow('features.tally');
  });

  test('after an update it may be new, renamed or migrated, and else the saved game is refused', async () => {
    const feature = defineFeature('tally', definition);
    const game = (await gameWith(feature)).step(2);
    const [saved, counts] = [game.save(), countsOf(game, feature)];
    const load = async (next, migrations, text = saved) =>
      countsOf((await gameWith(next, { migrations })).load(text), next);
    const renamed = defineFeature('score', definition);
    expect(await load(feature, [], (await sandbox({})).save())).toEqual([]);
    expect(await load(renamed, [{ feature: 'tally', renamed: 'score' }])).toEqual(counts);
    await expect(load(renamed, [])).rejects.toThrow('the feature "tally" is gone');
    const second = { ...definition, version: 2 };
    await expect(load(defineFeature('tally', second), [])).rejects.toThrow(
      'was saved at version 1: it is at version 2 now',
    );
    expect(await load(defineFeature('tally', { ...second, migrate: (old, version) => [version, ...old] }), [])).toEqual(
      [1, ...counts],
    );
  });

  test('one that the game does not list says so', async () => {
    const game = await gameWith(defineFeature('tally', definition), { features: [] });
    expect(() => game.step(1)).toThrow('features.tally is not among the game\'s "features"');
  });
});

test('start runs as each scene starts, before its first state, and not when a game is loaded', async () => {
  const calls = [];
  const restart = ({ states, tick }) => tick === 2 && states.restart();
  const states = { play: { enter: () => calls.push('enter'), systems: [restart] } };
  const game = (await sandbox({ start: () => calls.push('start'), states })).step(5);
  game.load(game.save()).step(1);
  expect(calls).toEqual(['start', 'enter', 'start', 'enter']);
});

test('start may add any number to a kind with no capacity, and all else that it does counts once', async () => {
  function start({ world, random, variables, effects }) {
    variables.levels.push(random.next());
    effects.emit('begun');
    for (let made = 0; made < 40_000; made++) world.pool(world.entities.pools[0].kind).add({ x: random.next() });
  }
  const again = ({ states, tick }) => tick === 0 && states.loadScene('inline', { keep: ['levels'] });
  const [grown, given] = await Promise.all(
    [{}, { capacity: 40_000 }].map(async (more) => {
      const parts = { kinds: [defineKind('ant', more)], variables: { levels: [] }, start, systems: [again] };
      const game = (await sandbox(parts)).step(2);
      const xs = game.entities('ant').map(({ x }) => x);
      return [game.context.variables.levels, game.snapshot().events.length, xs.length, xs.at(-1)];
    }),
  );
  expect(grown).toEqual(given);
  expect(grown.slice(1, 3)).toEqual([2, 40_000]);
});

test('a field may be called slot, and a column loop knows a oneOf by its codes', async () => {
  const Mood = oneOf(['calm', 'angry']);
  const Guard = defineKind('guard', { fields: { slot: f32, mood: Mood } });
  function provoke({ world }) {
    const { count, columns } = world.pool(Guard);
    for (let row = 0; row < count; row++) if (columns.slot[row] === 7.5) columns.mood[row] = Mood.codes.angry;
    if (count === 3) world.pool(Guard).destroy(0);
  }
  const scene = { entities: [1, 7.5, 2].map((slot) => ({ id: `at-${slot}`, kind: 'guard', slot })) };
  const game = (await sandbox({ kinds: [Guard], systems: [provoke] }, { scene })).step(2);
  expect(game.load(game.save()).entities('guard')).toMatchObject([
    { slot: 7.5, mood: 'angry' },
    { slot: 2, mood: 'calm' },
  ]);
});
