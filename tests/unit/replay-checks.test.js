// What a replay compares after its game has changed, and that whatever run the engine records, it plays.
import { array, defineKind, f32, f64, move, number, oneOf, u16, u8 } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { sandboxWithArt } from './sim/sandbox.js';

const setting = (initial) => number(initial, { min: 0, max: 1000, help: '' });

/** A hunter chases what it keeps a handle of, among enemies that come and go. */
function hunt({ fields = { hp: u8 }, before = [], stir = () => {}, ...parts } = {}) {
  const Enemy = defineKind('enemy', { sprite: 'wolf', fields });
  const Hunter = defineKind('hunter');
  function play(tick) {
    const { world, variables, random, config, input } = tick;
    const enemies = world.pool(Enemy);
    const enemy = enemies.add({ x: random.between(0, 800), vy: config.speed, hp: random.below(200) });
    if (input.down('go')) enemies.get(variables.prey)?.destroy();
    if (world.ticks % 7 === 0) variables.prey = enemy.handle;
    if (world.ticks % 9 === 0) enemy.show('owl');
    stir(tick, enemies);
  }
  return sandboxWithArt(
    {
      kinds: [...before, Enemy, Hunter],
      actions: { go: ['KeyG'] },
      systems: [play, move],
      ...parts,
      config: { speed: setting(30), ...parts.config },
      variables: { prey: 0, seen: array(u8, 4), ...parts.variables },
      assets: { ...parts.assets, images: { ...parts.assets?.images, wolf: 'a.png', owl: 'a.png' } },
    },
    { scene: { entities: [{ id: 'h', kind: 'hunter' }] } },
  );
}

const recorded = (await hunt()).step(20).hold('KeyG').step(110);
recorded.runner.edit({ type: 'edit', action: 'set', handle: recorded.entities('hunter')[0].id, values: { x: 5 } });
const text = recorded.replay();
const played = async (changes) => (await hunt(changes)).openReplay(text).step(130);

test.each(
  Object.entries({
    'an unused field': { fields: { luck: f32, hp: u8 } },
    'a wider field': { fields: { hp: f64 } },
    'a sprite before the others': { assets: { images: { ant: 'a.png' } } },
    'a first animation': { assets: { animations: { flap: { frames: ['owl', 'wolf'] } } } },
    'a config key': { config: { fog: setting(3) } },
    'a kind before the others': { before: [defineKind('chest', { body: { shape: 'box' } })] },
  }),
)('with %s, a replay does not differ, and ends on its hash', async (_, changes) => {
  const game = await played(changes);
  expect([game.difference, game.hash(), game.entities('hunter')[0].x]).toEqual([undefined, JSON.parse(text).hash, 5]);
});

test('a reordered list of names leaves a replay as it was, and another name is a difference', async () => {
  const moody = (moods, mood) => ({
    fields: { hp: u8, mood: oneOf(moods) },
    stir: ({ tick }, enemies) => [...enemies].forEach((enemy) => (enemy.mood = tick % 2 ? mood : 'calm')),
  });
  const replay = (await hunt(moody(['calm', 'angry'], 'angry'))).step(60).replay();
  const differenceWith = async (mood) =>
    (await hunt(moody(['sad', 'angry', 'calm'], mood))).openReplay(replay).step(60).difference;
  expect([await differenceWith('angry'), await differenceWith('sad')]).toEqual([undefined, 'tick 60: enemy.mood']);
});

test('an added variable is left out of the comparison, even one that rules write', async () => {
  const game = await played({ variables: { steps: 0 }, stir: ({ variables }) => variables.steps++ });
  expect([game.difference, game.context.variables.steps]).toEqual([undefined, 130]);
});

test.each([
  ['tick 60: enemy.x', (tick, enemies) => tick.tick === 50 && enemies.columns.x[0]++],
  ['tick 120: enemy.hp', (tick, enemies) => tick.tick === 60 && enemies.columns.hp[3]++],
  ['tick 60: enemy.showing', (tick, enemies) => tick.tick === 5 && enemies.show(0, 'owl')],
  ['tick 60: variables.seen', ({ variables }) => (variables.seen[2] = 1)],
  ['tick 60: world.timers', ({ world }) => world.timers.start('bell', 9)],
  ['tick 130: world.camera.zoom', ({ tick, world }) => tick === 125 && (world.camera.zoom = 2)],
])('a real difference is named: %s', async (difference, stir) => {
  expect((await played({ stir })).difference).toBe(difference);
});

test('two values that change places are a difference, and the order of the rows is none', async () => {
  const Dot = defineKind('dot', { capacity: 5000, fields: { hp: u16 }, body: { shape: 'circle' } });
  const start = async () => {
    const game = await sandboxWithArt({ kinds: [Dot] });
    for (let hp = 0; hp < 5000; hp++) game.pool(Dot).add({ x: (hp * 37) % 800, y: (hp * 101) % 600, hp });
    return game.step();
  };
  const [plain, sorted, swapped] = [await start(), await start(), await start()];
  sorted.context.collisions.within(Dot, 0, 0, 1);
  sorted.context.collisions.gridOf(Dot).resortRows(1);
  swapped.pool(Dot).columns.hp.subarray(0, 2).reverse();
  expect(sorted.pool(Dot).columns.hp.slice(0, 9)).not.toEqual(plain.pool(Dot).columns.hp.slice(0, 9));
  expect([sorted, swapped].map((game) => game.hash() === plain.hash())).toEqual([true, false]);
});

test('a replay from older arithmetic is compared too, and where it differs, says that the engine has changed', async () => {
  const older = text.replace(/"arithmetic": \d+/, '"arithmetic": 1');
  const same = (await hunt()).openReplay(older).step(130);
  expect([same.runner.timeline.verdict, same.notes]).toEqual(['matches', []]);

  const stir = ({ variables }) => (variables.seen[0] = 1);
  const difference = 'tick 60: variables.seen (the engine has changed since it was recorded)';
  const other = (await hunt({ stir })).openReplay(older);
  const unplayed = other.replay();
  expect([other.step(130).difference, other.entities('enemy')]).toEqual([difference, recorded.entities('enemy')]);
  const renewed = other.replay();
  expect(other.openReplay(unplayed).step(130).difference).toBe(difference);
  expect(other.openReplay(renewed).step(130).runner.timeline.verdict).toBe('matches');
});

test('a replay that is saved while rewound has the hash of its end', async () => {
  const game = (await hunt()).step(75);
  const hash = game.hash();
  expect(JSON.parse(game.seek(10).replay()).hash).toBe(hash);
});

test('a replay that begins from a save past tick 10,000,000 plays, and so does one with any seed', async () => {
  const old = await hunt();
  old.restore({ ...old.checkpoint(), ticks: 25_000_000 });
  const resumed = (await hunt()).load(old.save()).press('KeyG').step(90);
  const game = (await hunt()).openReplay(resumed.replay()).step(90);
  expect([game.context.tick, game.hash(), game.difference]).toEqual([25_000_090, resumed.hash(), undefined]);

  const seeded = (await sandboxWithArt({}, { seed: 1.8e12 })).step();
  expect((await sandboxWithArt({})).openReplay(seeded.replay()).step().hash()).toBe(seeded.hash());
});

test('input that no file could hold is refused when it is given', async () => {
  const game = await hunt();
  expect(() => game.point(NaN, 0)).toThrow('a finite place');
  expect(() => game.hold('KeyG', 2)).toThrow('from 0 to 1');
});
