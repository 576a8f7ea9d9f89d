// A saved game opens whole after an update, or `load` changes nothing and names what does not fit.
import { array, defineKind, f32, f64, handle, i32, integer, number, runSpawners, u16, u8 } from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import { handOver, takeOver } from '../../engine/runner/handover.ts';
import { TestGame } from '../../engine/testing/test-game.ts';
import { MAP, png } from '../fixtures/art.js';
import { sandboxWithArt, sceneFile } from './sim/sandbox.js';

const miner = (fields = { gold: i32 }, more) => defineKind('miner', { sprite: 'hat', layer: 'top', fields, ...more });
const Cart = defineKind('cart', { fields: { driver: handle } });
const Bat = defineKind('bat');
const range = { min: 0, max: 99, help: '' };
const ASSETS = {
  images: { hat: 'a.png', crown: 'a.png' },
  layers: { floor: {}, top: {} },
  tiles: { dirt: { sprite: 'disc' }, wall: { sprite: 'disc', solid: true } },
  sounds: { theme: { voices: [] } },
};
const VARIABLES = { coins: 0, boss: 0, board: array(u8, 4, 4) };
const tilesOf = (rows, layer = 'floor', palette = ['dirt']) => ({
  size: 10,
  columns: 8,
  rows: 8,
  palette,
  layers: { [layer]: rows },
});
const SCENE = { world: { width: 900, height: 700 }, tiles: tilesOf(['1*8']) };

const mine = ({ scene = SCENE, files, ...parts } = {}) =>
  sandboxWithArt(
    {
      kinds: [miner(), Cart, Bat],
      assets: ASSETS,
      variables: VARIABLES,
      config: { speed: number(5, range) },
      ...parts,
    },
    { scene, files },
  );

const played = await mine();
{
  const { world, variables, effects } = played.set('speed', 50).context;
  const rich = played.pool(miner()).add({ x: 5, gold: 70_000 });
  rich.show('crown');
  played.pool(Cart).add({ driver: rich.handle });
  Object.assign(variables, { coins: 70_000, boss: rich.handle });
  variables.board[1 * 4 + 2] = 9;
  world.tiles.set('floor', 3, 3, 'wall');
  world.timers.start('shift', 60);
  effects.music('theme');
}
const saved = played.step(5).save();

const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));
const renamed = (object, from, to) => ({ ...without(object, from), [to]: object[from] });
const kindsWith = (kind) => ({ kinds: [kind, Cart, Bat] });
const regrow = (board) =>
  Array.from({ length: 25 }, (_, at) => (at % 5 < 4 && at < 20 ? board[Math.floor(at / 5) * 4 + (at % 5)] : 0));
const onlyMiner = (game) => game.entities('miner')[0];

test.each([
  {
    change: kindsWith(miner({ ore: i32 })),
    message: 'the field "miner.gold" is gone',
    migration: { kind: 'miner', field: 'gold', renamed: 'ore' },
    read: (game) => onlyMiner(game).ore,
    value: 70_000,
  },
  {
    change: kindsWith(miner({ gold: u16 })),
    message: 'the field "miner.gold" holds 70000, which is no u16',
    migration: { kind: 'miner', field: 'gold', convert: (gold) => gold / 100 },
    read: (game) => onlyMiner(game).gold,
    value: 700,
  },
  {
    change: kindsWith(miner({ gold: i32 }, { radius: 3 })),
    message: 'the field "miner.size" is gone',
    migration: { kind: 'miner', field: 'size', renamed: 'radius', convert: (size) => size / 2 },
    read: (game) => onlyMiner(game).radius,
    value: 16,
  },
  {
    change: kindsWith(defineKind('digger', { fields: { gold: i32 } })),
    message: 'the kind "miner" is gone',
    migration: { kind: 'miner', renamed: 'digger' },
    read: (game) => game.pool({ name: 'digger' }).get(game.context.variables.boss).gold,
    value: 70_000,
  },
  {
    change: { kinds: [miner(), Bat] },
    message: 'the kind "cart" is gone',
    migration: { kind: 'cart', dropped: true },
    read: (game) => game.snapshot().sprites,
    value: 1,
  },
  {
    change: { variables: renamed(VARIABLES, 'coins', 'coin') },
    message: 'the variable "coins" is gone (there is a "coin")',
    migration: { variable: 'coins', renamed: 'coin' },
    read: (game) => game.context.variables.coin,
    value: 70_000,
  },
  {
    change: { variables: { ...VARIABLES, coins: '' } },
    message: 'the variable "coins" was a number, and is a string now',
    migration: { variable: 'coins', convert: String },
    read: (game) => game.context.variables.coins,
    value: '70000',
  },
  {
    change: { variables: { ...VARIABLES, board: array(u8, 5, 5) } },
    message: 'the variable "board" has 4 × 4 values, and must have 5 × 5 now',
    migration: { variable: 'board', convert: regrow },
    read: (game) => game.context.variables.board.indexOf(9),
    value: 1 * 5 + 2,
  },
  {
    change: { variables: { ...VARIABLES, board: array(u8, 2, 8) } },
    message: 'has 4 × 4 values, and must have 2 × 8 now',
    migration: { variable: 'board', dropped: true },
    read: (game) => game.context.variables.board.indexOf(9),
    value: -1,
  },
  {
    change: { assets: { ...ASSETS, tiles: renamed(ASSETS.tiles, 'wall', 'brick') } },
    message: 'the tile "wall" is gone',
    migration: { tile: 'wall', renamed: 'brick' },
    read: ({ context }) => [context.world.tiles.at('floor', 3, 3), context.world.tiles.isSolid(35, 35)],
    value: ['brick', true],
  },
  {
    change: {
      assets: { ...ASSETS, layers: { soil: {}, top: {} } },
      scene: { ...SCENE, tiles: tilesOf(['1*8'], 'soil') },
    },
    message: 'the layer "floor" is gone',
    migration: { layer: 'floor', renamed: 'soil' },
    read: ({ context }) => [context.world.tiles.at('soil', 3, 3), context.world.tiles.at('soil', 0, 0)],
    value: ['wall', 'dirt'],
  },
  {
    change: { assets: { ...ASSETS, images: { tiara: 'a.png', hat: 'a.png' } } },
    message: 'the sprite "crown" is gone',
    migration: { sprite: 'crown', renamed: 'tiara' },
    read: (game) => game.pool(miner()).showing(0),
    value: 'tiara',
  },
  {
    change: { states: { digging: {} } },
    message: 'the state "play" is gone',
    migration: { state: 'play', renamed: 'digging' },
    read: (game) => game.state,
    value: 'digging',
  },
  {
    change: { config: { pace: number(5, range) } },
    message: 'the config value "speed" is gone',
    migration: { config: 'speed', renamed: 'pace' },
    read: (game) => game.context.config.pace,
    value: 50,
  },
  {
    change: { config: { speed: number(0.5, { ...range, max: 1 }) } },
    message: 'speed must be a number from 0 to 1, not 50',
    migration: { config: 'speed', convert: (speed) => speed / 100 },
    read: (game) => game.context.config.speed,
    value: 0.5,
  },
  {
    change: { timers: ['day'] },
    message: 'the timer "shift" is gone',
    migration: { timer: 'shift', renamed: 'day' },
    read: (game) => game.context.world.timers.running('day'),
    value: true,
  },
  {
    change: { assets: { ...ASSETS, sounds: { march: { voices: [] } } } },
    message: 'the sound "theme" is gone',
    migration: { sound: 'theme', renamed: 'march' },
    read: (game) => game.snapshot().music,
    value: 'march',
  },
])(
  'a save is refused because $message, and opens with a migration',
  async ({ change, message, migration, read, value }) => {
    const game = (await mine(change)).step(2);
    const hash = game.hash();
    expect(() => game.load(saved, 'slot 1')).toThrow(/^slot 1 can't be resumed: /);
    expect(() => game.load(saved)).toThrow(message);
    expect([game.hash(), game.context.tick]).toEqual([hash, 2]);

    const migrated = (await mine({ ...change, migrations: [migration] })).load(saved);
    expect(read(migrated)).toEqual(value);
    // A migration acts once, however often the game is saved again.
    expect(read(migrated.load(migrated.step().save()))).toEqual(value);
  },
);

test('migrations follow each other, and each save gets only those that came after it', async () => {
  const first = [{ kind: 'miner', field: 'gold', renamed: 'ore', convert: (gold) => gold + 1 }];
  const later = [
    ...first,
    { kind: 'miner', renamed: 'dwarf' },
    { kind: 'dwarf', field: 'ore', renamed: 'gold', convert: (ore) => ore * 2 },
  ];
  const middle = (await mine({ ...kindsWith(miner({ ore: i32 })), migrations: first })).load(saved);
  const last = await mine({ ...kindsWith(defineKind('dwarf', { fields: { gold: f64 } })), migrations: later });
  expect([saved, middle.save()].map((text) => last.load(text).entities('dwarf')[0].gold)).toEqual([140_002, 140_002]);
  expect(() => middle.load(last.save())).toThrow('it comes from a later version of the game');
});

test.each([
  [{ variable: 'cions', convert: Number }, 'a migration converts the variable "cions", which the game does not have'],
  [{ variable: 'coins', rename: 'boss' }, 'migration 1 must name'],
  [{ variable: 'coins', renamed: 'boss' }, 'the variable "boss" and "coins" both become "boss"'],
  [{ variable: 'board', convert: () => [1, 2] }, 'is converted to 2 values, and must have 4 × 4 now'],
  [
    { kind: 'miner', field: 'gold', convert: (gold) => gold / 3 },
    'is converted to 23333.333333333332, which is no i32',
  ],
  [{ kind: 'miner', field: 'x', convert() {} }, 'is converted to nothing, which is no f32'],
])('a wrong migration is named (%#)', async (migration, message) => {
  const game = await mine({ migrations: [migration] });
  expect(() => game.load(saved)).toThrow(message);
});

test('kinds may be added, removed and listed in any order, and every handle still holds', async () => {
  const [Owl, Rat] = [defineKind('owl'), defineKind('rat')];
  const Wider = miner({ luck: f32, gold: f64 }, { defaults: { luck: 7 } });
  const game = (await mine({ kinds: [Owl, Cart, Rat, Wider], variables: { ...VARIABLES, fresh: 'new' } })).load(saved);
  const check = () => {
    const { boss, fresh } = game.context.variables;
    expect([game.pool(Wider).get(boss), game.pool(Cart).first().driver, fresh]).toMatchObject([
      { gold: 70_000, luck: 7 },
      boss,
      'new',
    ]);
    expect([Owl, Cart, Rat].map((kind) => (game.pool(kind).add({}), game.pool(kind).rowOf(boss)))).toEqual([
      -1, -1, -1,
    ]);
  };
  check();
  game.load(game.step().save()).step(3);
  check();
  game.openReplay(game.replay()).step(2);
  check();
});

test('the handle of an entity of a dropped kind never names one of a new kind', async () => {
  const game = await mine({ kinds: [defineKind('owl'), Cart], migrations: [{ kind: 'miner', dropped: true }] });
  const owls = game.load(saved).pool({ name: 'owl' });
  owls.add({});
  expect(owls.rowOf(game.context.variables.boss)).toBe(-1);
});

test('a lowered capacity keeps all who are alive, and refuses more', async () => {
  const old = await mine({ scene: { spawners: [{ id: 's', kind: 'bat', count: 9000 }] } });
  const bats = (await mine({ kinds: [defineKind('bat', { capacity: 10 })], scene: {} }))
    .load(old.save())
    .step()
    .pool(Bat);
  expect([bats.count, bats.add({})]).toEqual([9000, undefined]);
});

describe('after its scene was edited', () => {
  const before = {
    ...SCENE,
    background: '#112233',
    config: { speed: 20 },
    layers: { top: { parallax: { path: 'speed', times: 0.01 } } },
    spawners: [{ id: 'cave', kind: 'bat', rate: 60, most: 'speed' }],
  };
  const after = { world: { width: 2000, height: 700 }, tiles: tilesOf(Array(8).fill('1*8'), 'floor', ['wall']) };
  const seen = (game) => {
    const { world, config } = game.context;
    const { background, layers } = game.runner.simulation.look;
    return [
      world.width,
      world.tiles.isSolid(15, 15),
      world.tiles.at('floor', 0, 0),
      config.speed,
      background,
      layers[1].parallax,
    ];
  };

  test('a save resumes in the scene as it was, also when saved or replayed again, and gets the new one at its next load', async () => {
    const old = (await mine({ scene: before, systems: [runSpawners] })).step(5);
    const game = (await mine({ scene: after, systems: [runSpawners] })).load(old.save());
    expect(seen(game)).toEqual([900, false, 'dirt', 20, 0x112233, 0.2]);
    old.step(40);
    expect(game.load(game.step(20).save()).step(20).hash()).toBe(old.hash());
    expect(game.openReplay(game.replay()).step(20).hash()).toBe(old.hash());
    game.checkRestore(5);

    game.context.states.restart();
    expect(seen(game.step())).toEqual([2000, true, 'wall', 5, 0, 1]);
    expect(seen(game.seek(30))).toEqual(seen(old));
  });

  test('its spawners follow migrations, and keep the value of a config path that is gone', async () => {
    const old = (await mine({ scene: { ...before, config: {} }, systems: [runSpawners] })).step(2);
    const change = { kinds: [defineKind('moth')], config: {}, scene: after, systems: [runSpawners] };
    const game = await mine({ ...change, migrations: [{ kind: 'bat', renamed: 'moth' }] });
    expect(game.load(old.save()).step(30).entities('moth')).toHaveLength(5);
  });
});

describe('in a Tiled map', () => {
  const group = (name, data) => ({ type: 'group', name, layers: [{ type: 'tilelayer', name: 'walls', data }] });
  const cave = (upper = [0, 0, 0, 0, 0, 2]) =>
    sandboxWithArt(
      { assets: { maps: { cave: 'cave.tmj' } } },
      {
        scene: { map: 'cave' },
        files: {
          'tiles.png': png(32, 8),
          'cave.tmj': { ...MAP, layers: [group('low', [1, 1, 1, 1, 1, 1]), group('high', upper)] },
        },
      },
    );
  const cells = ({ context }) =>
    ['low/walls', 'high/walls'].map((layer) => [0, 1, 2].map((column) => context.world.tiles.at(layer, column, 0)));

  test('two layers of one name stay two, through a checkpoint, a save and an edit of the map', async () => {
    const game = await cave();
    const [dirt, rock] = [game.context.world.tiles.at('low/walls', 0, 0), game.context.world.tiles.at('walls', 2, 1)];
    game.context.world.tiles.set('walls', 0, 0, rock);
    game.context.world.tiles.set('low/walls', 1, 0);
    const expected = [
      [dirt, undefined, dirt],
      [rock, undefined, undefined],
    ];
    const resumed = [
      (await cave()).restore(game.checkpoint()),
      (await cave()).load(game.save()),
      (await cave([2, 2, 2, 2, 2, 2])).load(game.save()),
    ];
    expect([game, ...resumed].map(cells)).toEqual(Array(4).fill(expected));
  });
});

describe('an array keeps its length', () => {
  const grid = (size, restart) =>
    mine({
      config: { size: integer(size, { ...range, restart }) },
      variables: { cells: array(u8, 'size', 'size') },
      files: { 'scenes/small.scene.json': sceneFile({ config: { size: 2 } }) },
    });
  const filled = async (restart) => {
    const game = await grid(6, restart);
    game.context.variables.cells.fill(3);
    return game;
  };

  test('when it was kept through a change of scene', async () => {
    const game = await filled(true);
    game.context.states.loadScene('small', { keep: ['cells'] });
    expect(game.load(game.step().save()).context.variables.cells).toEqual(new Uint8Array(36).fill(3));
  });

  test('when the value that sized it was tuned since', async () => {
    const game = (await filled(false)).set('size', 2);
    expect(game.load(game.step().save()).context.variables.cells).toEqual(new Uint8Array(36).fill(3));
  });

  test.each([true, false])(
    'and so does that value, when an update changes its default (restart: %s)',
    async (restart) => {
      const game = (await grid(7, restart)).load((await filled(restart)).save());
      const sizes = () => [game.context.config.size, game.context.variables.cells.length];
      expect(sizes()).toEqual([6, 36]);
      game.context.states.restart();
      expect((game.step(), sizes())).toEqual([7, 49]);
    },
  );
});

test('the largest array that is allowed saves, and loads', async () => {
  const game = await mine({ variables: { vast: array(f64, 1 << 26) } });
  game.context.variables.vast[(1 << 26) - 1] = 0.5;
  const { vast } = game.load(game.save()).context.variables;
  expect([vast.length, vast.at(-1)]).toEqual([1 << 26, 0.5]);
});

test('hot reload goes by the same rules, but drops what does not fit and says so', async () => {
  const change = {
    ...kindsWith(miner({ ore: i32 })),
    variables: without(VARIABLES, 'coins'),
    migrations: [{ kind: 'miner', field: 'gold', renamed: 'ore' }],
  };
  const { runner, dropped, restarted } = takeOver((await mine(change)).runner.game, handOver(played.runner, true));
  const game = new TestGame(runner).step();
  expect([dropped, restarted, onlyMiner(game).ore]).toEqual(['the variable "coins" is gone', undefined, 70_000]);
  expect([game.openReplay(game.replay()).step().notes, onlyMiner(game).ore]).toEqual([[], 70_000]);
});
