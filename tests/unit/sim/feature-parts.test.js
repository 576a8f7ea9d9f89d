// The parts of a game's own feature beyond its state: loading, hooks, memory, kernels, a channel, and what the editor does with it.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { x } from 'tinyexec';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { array, data, defineFeature, defineKind, f32, onDestroy, u8 } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import { placeOf } from '../../../engine/protocol/data-nodes.ts';
import { dataTreesOf } from '../../../engine/runner/data-tree.ts';
import { sandbox } from './sandbox.js';

const Ant = defineKind('ant', { fields: { bag: array(u8, 2), jobs: data([]) } });
const featureOf = (parts) =>
  defineFeature('own', { create: () => ({ n: 0 }), save: (state) => state, restore: (saved) => saved, ...parts });
const folder = mkdtempSync(join(tmpdir(), 'emberfield-kernels-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('it loads once, and its hooks run around those of the game', async () => {
  const calls = [];
  const note = (name) => () => void calls.push(name);
  const own = featureOf({
    load: async () => (await null, calls.push('load')),
    create: () => (calls.push('create'), {}),
    ...Object.fromEntries(['start', 'beginTick', 'endTick'].map((name) => [name, note(name)])),
    hooks: [onDestroy(Ant, note('its hook'))],
    rowsMoved: (_, pool) => calls.push(`${pool.kind.name} has ${pool.count}`),
  });
  const start = ({ world }) => (calls.push("the game's start"), world.pool(Ant).add({}), world.pool(Ant).add({}));
  const cull = ({ world, tick }) => (calls.push('system'), tick === 0 && world.pool(Ant).first().destroy());
  const parts = {
    kinds: [Ant],
    features: [own],
    start,
    systems: [cull],
    hooks: [onDestroy(Ant, note("the game's hook"))],
  };
  const game = (await sandbox(parts)).step();
  expect(calls.splice(0).join(', ')).toBe(
    "load, create, start, the game's start, beginTick, system, endTick, its hook, the game's hook, ant has 1",
  );
  (await sandbox(parts)).restore(game.checkpoint()).step();
  expect(calls.filter((name) => /load|has/.test(name))).toEqual([]);
});

test('what endTick destroys is gone when the tick ends, and an error names the hook', async () => {
  const endTick = (_, { world }) => world.pool(Ant).first().destroy();
  const game = await sandbox({ kinds: [Ant], features: [featureOf({ endTick })] });
  game.pool(Ant).add({});
  expect(game.step().pool(Ant).count).toBe(0);
  expect(() => game.step()).toThrow('own.endTick failed in tick 1');
});

test('rowsMoved may only read', async () => {
  const game = await sandbox({ kinds: [Ant], features: [featureOf({ rowsMoved: (_, pool) => pool.spawn(0, 0) })] });
  game.pool(Ant).add({}).destroy();
  expect(() => game.step()).toThrow("a feature's rowsMoved may only read ant");
});

test("its channel gives a copy for each view, and can't change the world", async () => {
  const channel = (state, { sight, player }) => ({ state, x: sight.x, player });
  const game = await sandbox({ features: [featureOf({ channel, beginTick: (state) => state.n++ })] });
  const sent = game.step(2).snapshot({ sight: { x: 70, y: 0, width: 9, height: 9 } })['features.own'];
  game.step();
  expect(sent).toEqual({ state: { n: 2 }, x: 70, player: 0 });

  const meddling = featureOf({
    create: (world) => ({ world }),
    save: () => 0,
    channel: ({ world }) => world.pool(Ant).spawn(0, 0),
  });
  const other = await sandbox({ kinds: [Ant], features: [meddling] });
  expect(() => other.snapshot()).toThrow(/own.channel failed.*it changed the pool of ant/);
});

describe('kernels', () => {
  const manual = readFileSync('docs/own-state.md', 'utf8');
  const [, source] = /```assemblyscript\n([^]*?)```/.exec(manual);
  const [, options] = /npx asc (.*)/.exec(manual);
  const [, feature] = /```ts\n(const heat = defineFeature[^]*?)```/.exec(manual);
  async function compile(code, ...more) {
    writeFileSync(join(folder, 'heat.as.ts'), code);
    const asc = join(process.cwd(), 'node_modules/assemblyscript/bin/asc.js');
    await x(process.execPath, [asc, ...options.split(' '), ...more], {
      throwOnError: true,
      nodeOptions: { cwd: folder },
    });
    return pathToFileURL(join(folder, 'heat.wasm'));
  }

  test("the manual's run on shared memory, give one result on any number of threads, and rewind", async () => {
    await compile(source);
    writeFileSync(
      join(folder, 'game.ts'),
      `import { defineFeature, defineGame, defineKind, f32 } from 'emberfield/sim';
      ${feature}
      const Dot = defineKind('dot');
      // The dots make the scene large, and then outgrow the heap, which moves the region.
      const grow = ({ world }) => { for (let made = 0; made < 4000; made++) world.pool(Dot).spawn(0, 0); };
      export default defineGame({ name: 'heat', view: { width: 9, height: 9 }, kinds: [Dot], features: [heat], states: { play: { systems: [grow] } } });`,
    );
    const start = await loadBundledGame(folder);
    const games = [1, 3].map((threads) => start({ scene: {}, threads }).step(12));
    onTestFinished(() => games.forEach((game) => game.dispose()));
    const cellsOf = ({ context: { world } }) => [...world.features.values()].at(-1).cells.values;
    const { threadPool } = games[1].runner.simulation;
    const helped = () => threadPool.meter.busy[1] + threadPool.meter.busy[2];
    expect([games[1].hash(), helped() > 0]).toEqual([games[0].hash(), true]);
    expect([cellsOf(games[1])[0], cellsOf(games[1]).at(-1)]).toEqual(
      [0, 1].map(() => expect.closeTo(100 * 0.99 ** 12, 3)),
    );
    expect(cellsOf(games[1].seek(3)).at(-1)).toBeCloseTo(100 * 0.99 ** 3, 3);
  });

  test("a kernel reads a pool with the engine's library, as the package has it", async () => {
    mkdirSync(join(folder, 'node_modules/emberfield'), { recursive: true });
    cpSync('lib/assembly', join(folder, 'node_modules/emberfield/lib/assembly'), { recursive: true });
    const code = `import { addressIn, get, PoolWord, put, rowOf } from 'emberfield/lib/assembly/kernels';
      export function swap(pools: usize, pool: usize, handle: f64): void {
        const row = rowOf(pools, <u64>handle);
        put<f32>(addressIn(pool, PoolWord.y), row, get<f32>(addressIn(pool, PoolWord.x), row));
      }`;
    const feature = featureOf({
      kernels: await compile(code, '--enable', 'simd'),
      create: (_, memory) => ({ memory, pools: memory.reserve(u8, 512) }),
      save: () => 0,
      endTick({ memory, pools }, { world }) {
        memory.listPools(pools.address);
        memory.call('swap', pools.address, memory.describe(world.pool(Ant)).address, world.pool(Ant).handle(1));
      },
    });
    const start = ({ world }) => [3, 7].forEach((x) => world.pool(Ant).add({ x }));
    const game = await sandbox({ kinds: [Ant], features: [feature], start });
    expect(
      game
        .step()
        .entities('ant')
        .map(({ y }) => y),
    ).toEqual([0, 7]);
  });

  test('a kernel is refused values that are too few or no numbers', async () => {
    const kernels = await compile(source);
    for (const values of [[0], [{}, 1]]) {
      const endTick = ({ memory }) => memory.run('cool', { count: 1, values });
      const game = await sandbox({
        features: [featureOf({ kernels, create: (_, memory) => ({ memory }), save: () => 0, endTick })],
      });
      expect(() => game.step()).toThrow('must give cool 2 values, all numbers');
    }
  });

  test('a module with data of its own is refused', async () => {
    const kernels = await compile('export const at = (index: i32): i32 => load<u8>(memory.data<u8>([1, 2]) + index);');
    await expect(sandbox({ features: [featureOf({ kernels })] })).rejects.toThrow('have data of their own');
  });

  test.each([
    [(_, memory) => memory.reserve(f32, 4).values, 'has no memory until its create has returned'],
    [(_, memory) => memory.call('cool'), 'has no "kernels"'],
  ])('memory that is used wrongly says how', (create, message) =>
    expect(sandbox({ features: [featureOf({ create })] })).rejects.toThrow(message),
  );
});

describe("the editor's changes of data", () => {
  const variables = {
    gold: 1,
    heat: array(f32, 3),
    town: { jobs: [{ cost: 1 }, { cost: 2 }], stock: new Map([[3, 'wood']]), seen: new Set(['a', 'b']) },
  };
  const parts = { kinds: [Ant], variables, features: [featureOf()], start: ({ world }) => world.pool(Ant).add({}) };
  const town = { variable: 'town' };
  const edit = (game, root, path, change, value) =>
    game.runner.edit({ type: 'edit', action: 'data', root, path, change, json: JSON.stringify(value) });

  test('they reach every sort of place, and are in the replay', async () => {
    const game = (await sandbox(parts)).step();
    const { handle } = game.pool(Ant).first();
    const changes = [
      [{ variable: 'gold' }, [], 'set', 5],
      [{ variable: 'heat' }, [2], 'set', 0.5],
      [town, ['jobs', 1, 'cost'], 'set', 7],
      [town, ['jobs', 0], 'remove'],
      [town, ['jobs'], 'add', { cost: 9 }],
      [town, ['stock'], 'add', { 4: 'clay' }],
      [town, ['stock', 3], 'set', 'oak'],
      [town, ['seen', { at: 0 }], 'set', 'c'],
      [{ field: 'bag', handle }, [1], 'set', 8],
      [{ field: 'jobs', handle }, [], 'add', 'dig'],
      [{ feature: 'features.own' }, ['n'], 'set', 6],
    ];
    for (const change of changes) edit(game, ...change);
    const { context } = game.step();
    expect(context.variables).toEqual({
      gold: 5,
      heat: Float32Array.of(0, 0, 0.5),
      town: {
        jobs: [{ cost: 7 }, { cost: 9 }],
        stock: new Map([
          [3, 'oak'],
          [4, 'clay'],
        ]),
        seen: new Set(['c', 'b']),
      },
    });
    expect([game.entities('ant')[0], context.world.use(parts.features[0])]).toMatchObject([
      { bag: Uint8Array.of(0, 8), jobs: ['dig'] },
      { n: 6 },
    ]);
    const replayed = (await sandbox(parts)).openReplay(game.replay());
    expect([replayed.notes, replayed.step(2).hash()]).toEqual([[], game.hash()]);
  });

  test('one that does not fit what is there by now does nothing', async () => {
    const game = await sandbox(parts);
    const before = game.hash();
    edit(game, { variable: 'gold' }, [], 'set', 'much');
    edit(game, { variable: 'heat' }, [], 'set', [1]);
    edit(game, { variable: 'heat' }, [0], 'remove');
    edit(game, town, ['jobs', 5, 'cost'], 'set', 1);
    edit(game, town, ['jobs', 'length'], 'set', 0);
    edit(game, town, ['__proto__', 'polluted'], 'set', 1);
    edit(game, { field: 'jobs', handle: 5 }, [], 'add', 1);
    edit(game, { feature: 'camera' }, ['x'], 'set', 1);
    expect([game.hash(), {}.polluted]).toEqual([before, undefined]);
  });

  test('only the parts that are open are sent', async () => {
    const { simulation } = (await sandbox(parts)).runner;
    const trees = dataTreesOf(simulation, 0, { [placeOf(town, [])]: 20, [placeOf(town, ['jobs'])]: 1 });
    const [jobs, stock] = trees['variable town'].entries.map(({ node }) => node);
    expect([jobs.size, jobs.entries.length, jobs.entries[0].node, stock.summary]).toEqual([
      2,
      1,
      { summary: '{ cost: 1 }', sort: 'keyed', size: 1 },
      'a Map of 1',
    ]);
  });
});
