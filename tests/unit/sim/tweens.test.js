import { defineKind, easings, f64, handle, lerp, text, u8 } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { generatorOf } from './levels.js';
import { sandbox, spritesOf } from './sandbox.js';

const Dot = defineKind('dot', { fields: { level: u8, wide: f64, friend: handle, name: text } });
const Ball = defineKind('ball', { body: { shape: 'circle' } });

async function start(parts) {
  const game = await sandbox({ kinds: [Dot, Ball], ...parts }, { scene: { world: { width: 5000, height: 5000 } } });
  const dot = game.pool(Dot).add({ x: 100, y: 100 });
  const track = (ticks, read) => Array.from({ length: ticks }, () => (game.step(), read()));
  return { game, dot, track, tweens: game.context.world.tweens };
}
const TICK = 1 / 60;

test('each easing runs from 0 to 1 along its usual curve', () => {
  const bounce = (t) => {
    const [middle, top] = [
      [0, 0],
      [1.5, 0.75],
      [2.25, 0.9375],
      [2.625, 0.984375],
    ][[1, 2, 2.5, 9].findIndex((end) => t < end / 2.75)];
    return 7.5625 * (t - middle / 2.75) ** 2 + top;
  };
  const curves = {
    ...Object.fromEntries(['Quad', 'Cubic', 'Quart', 'Quint'].map((name, index) => [name, (t) => t ** (index + 2)])),
    Sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
    Expo: (t) => 2 ** (10 * t - 10),
    Circ: (t) => 1 - Math.sqrt(1 - t * t),
    Back: (t) => 2.70158 * t ** 3 - 1.70158 * t * t,
    Elastic: (t) => -(2 ** (10 * t - 10)) * Math.sin(((t * 10 - 10.75) * 2 * Math.PI) / 3),
    Bounce: (t) => 1 - bounce(1 - t),
  };
  expect(Object.keys(easings)).toHaveLength(31);
  for (const easing of Object.values(easings)) expect([easing(0), easing(1)]).toEqual([0, 1]);
  for (const [name, curve] of Object.entries(curves))
    for (let t = 0.013; t < 1; t += 0.041) {
      const expected = [curve(t), 1 - curve(1 - t), t < 0.5 ? curve(t * 2) / 2 : 1 - curve(2 - t * 2) / 2];
      expect(['in', 'out', 'inOut'].map((way) => easings[way + name](t))).toEqual(
        expected.map((value) => expect.closeTo(value, 7)),
      );
    }
  expect([lerp(0.1, 0.3, 1), lerp(2, 4, 0.25), easings.linear(0.3)]).toEqual([0.3, 2.5, 0.3]);
});

test('a tween waits, repeats, goes back, and says when it has ended', async () => {
  const { dot, track, tweens } = await start();
  const id = tweens.to(dot, { x: 120 }, { seconds: 2 * TICK, delay: 2 * TICK, repeat: 1, yoyo: true });
  const seen = track(11, () => [dot.x, tweens.running(id), tweens.justEnded(id), tweens.ended(id)]);
  expect(seen.map(([x]) => x)).toEqual([100, 100, 110, 120, 110, 100, 110, 120, 110, 100, 100]);
  expect(seen.slice(-3).map(([, ...answers]) => answers)).toEqual([
    [true, false, false],
    [false, true, true],
    [false, false, true],
  ]);
  expect([tweens.running(0), tweens.ended(0)]).toEqual([false, false]);
});

test('whole fields are rounded, wide ones end exactly, and a tint goes by its channels', async () => {
  const { dot, track, tweens } = await start();
  dot.tint = 0xff0000;
  tweens.to(dot, { level: 300, wide: 1e15 + 1, tint: 0x0000ff }, { seconds: 2 * TICK });
  expect(track(2, () => [dot.level, dot.wide, dot.tint])).toEqual([
    [150, 5e14 + 0.5, 0x800080],
    [255, 1e15 + 1, 0x0000ff],
  ]);
});

test('one after another, each begins where the last has ended, and stopping one stops the rest', async () => {
  const { dot, track, tweens } = await start();
  const chain = () =>
    [1, 2, 3].reduce((ids) => [...ids, tweens.by(dot, { x: 10 }, { seconds: 2 * TICK, after: ids.at(-1) })], []);
  chain();
  expect(track(7, () => dot.x)).toEqual([105, 110, 115, 120, 125, 130, 130]);
  const ids = chain();
  track(3, () => {});
  tweens.stop(ids[1]);
  expect([track(4, () => dot.x).at(-1), ids.map((id) => tweens.ended(id))]).toEqual([145, [true, true, true]]);
});

test('an entity follows a path at its speed, turns with it, and jumps back with no streak', async () => {
  const { game, dot, track, tweens } = await start();
  const path = [
    { x: 0, y: 0 },
    { x: 20, y: 0 },
    { x: 20, y: 0 },
    { x: 20, y: 20 },
  ];
  tweens.follow(dot, path, { speed: 600, repeat: Infinity, turns: true });
  const quarter = Math.fround(Math.PI / 2);
  expect(track(5, () => [dot.x, dot.y, dot.angle])).toEqual([
    [10, 0, 0],
    [20, 0, quarter],
    [20, 10, quarter],
    [20, 20, quarter],
    [10, 0, 0],
  ]);
  game.context.world.camera.jumpTo(0, 0);
  expect(spritesOf(game.step(4).snapshot())[0].movement).toEqual([10, 0]);
  tweens.to(dot, { y: 50 }, { seconds: TICK });
  expect(track(3, () => [dot.x, dot.y]).at(-1)).toEqual([10, 50]);
});

test('the camera is tweened, also while it follows an entity, and follows again afterwards', async () => {
  const { game, dot, track, tweens } = await start();
  const { camera } = game.context.world;
  dot.teleport(1000, 1000);
  camera.follow(dot.handle);
  game.step();
  tweens.to(camera, { x: 2000, zoom: 2 }, { seconds: 2 * TICK });
  expect(track(3, () => [camera.x, camera.zoom])).toEqual([
    [1500, 1.5],
    [2000, 2],
    [1000, 2],
  ]);
});

test('tweens stand still in a frozen state, and one of an earlier scene has ended', async () => {
  const { game, dot, track, tweens } = await start({ states: { play: {}, paused: { freezesWorld: true } } });
  const [id, short] = [tweens.to(dot, { x: 160 }, { seconds: 1 }), tweens.to(dot, { y: 0 }, { seconds: TICK })];
  game.context.states.push('paused');
  expect(track(3, () => [dot.x, tweens.justEnded(short)])).toEqual([
    [101, true],
    [101, false],
    [101, false],
  ]);
  game.context.states.pop();
  expect(track(2, () => dot.x)).toEqual([101, 102]);
  game.context.states.restart();
  const { world } = game.step().context;
  world.tweens.to(game.pool(Dot).add({}), { x: 1 }, { seconds: 1 });
  expect(world.tweens.ended(id)).toBe(true);
});

test('random tweens do as a plain model does, through deaths, stops, restores and saves', async () => {
  const { between, below, pick } = generatorOf(5);
  const { game } = await start();
  const [entities, model] = [new Map(), []];
  const entityOf = (handle) => game.pool(entities.get(handle).kind).get(handle);
  const isOver = (tween) => tween.parts.size === 0 || !entities.has(tween.handle);
  function stop(tween) {
    if (isOver(tween)) return;
    tween.parts.clear();
    model.filter(({ after }) => after === tween).forEach(stop);
  }
  for (let tick = 0; tick < 400; tick++) {
    const { tweens } = game.context.world;
    while (entities.size < 40) {
      const kind = pick([Dot, Ball]);
      entities.set(game.pool(kind).add({}).handle, { kind, x: 0, y: 0 });
    }
    for (let made = below(12); made > 0; made--) {
      const [handle, call, ticks, delay] = [
        pick([...entities.keys()]),
        pick(['to', 'by']),
        1 + below(12),
        pick([0, 0, 3]),
      ];
      const values = Object.fromEntries(pick([['x'], ['y'], ['x', 'y']]).map((field) => [field, between(-99, 99)]));
      const options = { ease: pick(Object.keys(easings)), repeat: below(3), yoyo: below(2) > 0 };
      const earlier = below(3) === 0 ? model.at(-1 - below(5)) : undefined;
      const after = earlier && !isOver(earlier) ? earlier : undefined;
      const begins = (after?.end ?? tick) + delay;
      const id = tweens[call](entityOf(handle), values, {
        ...options,
        seconds: ticks * TICK,
        delay: delay * TICK,
        after: earlier?.id,
      });
      const end = begins + ticks * (options.repeat + 1) * (options.yoyo ? 2 : 1);
      model.push({
        ...options,
        id,
        handle,
        call,
        ticks,
        begins,
        end,
        after,
        parts: new Map(Object.entries(values).map(([field, to]) => [field, { to }])),
      });
    }
    const [victim, chance] = [pick([...entities.keys()]), below(8)];
    if (chance === 0) {
      entityOf(victim).destroy();
      entities.delete(victim);
    }
    if (chance === 1) {
      tweens.stopAll(entityOf(victim));
      for (const tween of model) if (tween.handle === victim) tween.parts.clear();
    }
    const stopped = model.at(-1 - below(20));
    if (chance === 2 && stopped) {
      tweens.stop(stopped.id);
      stop(stopped);
    }

    game.step();
    const due = model.filter((tween) => !isOver(tween) && tween.begins <= tick);
    for (const tween of due.filter(({ begins }) => begins === tick))
      for (const [field, part] of tween.parts) {
        part.from = entities.get(tween.handle)[field];
        if (tween.call === 'by') part.to += part.from;
        for (const other of due)
          if (other !== tween && other.handle === tween.handle && other.parts.get(field)?.from !== undefined)
            other.parts.delete(field);
      }
    for (const { handle, parts, begins, ticks, yoyo, ease, end } of due) {
      const [leg, share] = [Math.floor((tick - begins) / ticks), (((tick - begins) % ticks) + 1) / ticks];
      for (const [field, { from, to }] of parts)
        entities.get(handle)[field] = Math.fround(lerp(from, to, easings[ease](yoyo && leg % 2 ? 1 - share : share)));
      if (end === tick + 1) parts.clear();
    }
    if (tick % 50 === 20) game.load(game.save());
    if (tick % 50 === 45) game.restore(game.checkpoint());
    expect([...entities.keys()].map((handle) => [entityOf(handle).x, entityOf(handle).y])).toEqual(
      [...entities.values()].map(({ x, y }) => [x, y]),
    );
    expect(model.slice(-150).map(({ id }) => game.context.world.tweens.ended(id))).toEqual(
      model.slice(-150).map(isOver),
    );
  }
  expect(game.checkpoint().world.tweens.ids.length / 2).toBeLessThan(600);
});

test('tweens are rewound, and a saved one follows its field through a migration', async () => {
  const begin = ({ world }) => world.tweens.to(world.pool(Dot).add({}), { wide: 60, level: 60, x: 60 }, { seconds: 1 });
  const game = await sandbox({ kinds: [Dot], states: { play: { enter: begin } } });
  expect(game.step(50).seek(20).entities('dot')[0].wide).toBe(20);
  const Later = defineKind('spot', { fields: { score: f64, friend: handle, name: text } });
  const migrations = [
    { kind: 'dot', field: 'wide', renamed: 'score', convert: (wide) => wide * 10 },
    { kind: 'dot', field: 'level', dropped: true },
    { kind: 'dot', renamed: 'spot' },
  ];
  const later = (await sandbox({ kinds: [Later], migrations })).load(game.save());
  expect(later.step(10).entities('spot')).toMatchObject([{ score: 300, x: 30 }]);
});

test.each([0, 5])(
  'a tween that waits to add something does so after a conversion that clamps, %d ticks on',
  async (ticks) => {
    const { game, dot, tweens } = await start();
    dot.wide = 100;
    tweens.by(dot, { wide: -30 }, { seconds: 0.5, delay: 1 });
    const migrations = [{ kind: 'dot', field: 'wide', convert: (wide) => Math.max(wide * 2, 0) }];
    const later = (await sandbox({ kinds: [Dot], migrations })).load(game.step(ticks).save());
    expect(later.step(100).entities('dot')[0].wide).toBe(140);
  },
);

test.each([
  [(tweens, dot) => tweens.to(dot, { lvel: 1 }, { seconds: 1 }), 'Did you mean "level"?'],
  [(tweens, dot) => tweens.to(dot, { friend: 1 }, { seconds: 1 }), 'dot.friend is handle'],
  [(tweens, dot) => tweens.to(dot, { name: 1 }, { seconds: 1 }), 'dot.name is text'],
  [(tweens, dot) => tweens.to(dot, { x: NaN }, { seconds: 1 }), 'a finite number for x'],
  [(tweens, dot) => tweens.to(dot, { x: 1 }, {}), 'as "seconds"'],
  [(tweens, dot) => tweens.to(dot, { x: 1 }, { seconds: 1, repeat: -1 }), 'as "repeat"'],
  [(tweens, dot) => tweens.to(dot, { x: 1 }, { seconds: 1, ease: 'outBak' }), 'Did you mean "outBack"?'],
  [(tweens, dot) => tweens.to(dot.handle, { x: 1 }, { seconds: 1 }), 'a tween takes an entity'],
  [(tweens, dot) => tweens.follow(dot, [], { speed: 1 }), 'a path is one or more points'],
  [(tweens, dot) => tweens.follow(dot, [{ x: 0, y: 0 }], { speed: 0 }), 'a "speed" above 0'],
  [
    (tweens, dot) =>
      tweens.by(dot, { x: 1 }, { seconds: 1, after: tweens.by(dot, { y: 1 }, { seconds: 1, repeat: Infinity }) }),
    'repeats for ever',
  ],
])('a wrong tween is refused: %#', async (make, message) => {
  const { dot, tweens } = await start();
  expect(() => make(tweens, dot)).toThrow(message);
});

test("stopAll for each of many stops exactly each one's own, waiting or just made", async () => {
  const game = await sandbox({ kinds: [Dot] });
  const [{ context }, step] = [game, () => game.step(1)];
  const { tweens } = context.world;
  const dots = Array.from({ length: 6 }, () => context.world.pool(Dot).add({}));
  const begin = (delay) => dots.map((dot) => tweens.to(dot, { x: 9 }, { seconds: 1, delay }));
  const running = (ids) => ids.map((id) => Number(tweens.running(id))).join('');
  const waiting = begin(5);
  step();
  const before = begin(6);
  tweens.stopAll(dots[0]);
  const after = begin(7);
  tweens.stopAll(dots[2]);
  expect([waiting, before, after].map(running)).toEqual(['010111', '010111', '110111']);
  step();
  tweens.stopAll(dots[5]);
  expect([waiting, before, after].map(running)).toEqual(['010110', '010110', '110110']);
});
