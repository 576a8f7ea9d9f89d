import {
  arcadeActions,
  arcadeStates,
  defineDecals,
  defineKind,
  defineScreen,
  f32,
  face,
  facing,
  u8,
} from 'emberfield/sim';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SpriteField } from '../../../engine/layouts/record-layout.ts';
import { Records } from '../../../engine/layouts/records.ts';
import { setStick } from '../../../engine/player/input/control-names.ts';
import { Gamepads } from '../../../engine/player/input/gamepad.ts';
import { sampleRateOf } from '../../../engine/player/sound/decode.ts';
import { changedPost } from '../../../engine/render/screen-effects.ts';
import { png } from '../../fixtures/art.js';
import { sandbox, sandboxWithArt } from './sandbox.js';

const doing = (work) => ({ do: (tick) => work.shift()(tick) });

describe('presses in a freeze', () => {
  const withStop = (ticks) => {
    const shoot = ({ input, variables }) => void (variables.shots += Number(input.pressed('fire')));
    const stop = {
      freezesWorld: true,
      systems: [({ variables, states }) => ++variables.frozen === ticks && states.pop()],
    };
    return sandbox(
      {
        actions: { ...arcadeActions, fire: ['Space'] },
        variables: { shots: 0, frozen: 0 },
        commands: { push: ({ states }, state) => states.push(state) },
        states: { ...arcadeStates({ play: { systems: [shoot] } }), stop },
      },
      { state: 'play' },
    );
  };

  test('wait for the end of a brief one, also through a restore', async () => {
    const game = (await withStop(5)).send('push', 'stop').step(2).press('Space').press('KeyP').step(2);
    game.restore([game.checkpoint(), game.step(9)][0]).step(3);
    expect([game.context.variables.shots, game.state]).toEqual([1, 'paused']);
    expect([game.press('Space').step(3).state, game.context.variables.shots]).toEqual(['play', 1]);
  });

  test('are dropped in a long one', async () => {
    const game = (await withStop(40)).send('push', 'stop').step(2).press('Space').step(36).press('Space').step(9);
    expect([game.state, game.context.variables.shots]).toEqual(['play', 0]);
  });

  test('do not skip the end screen while the firing goes on', async () => {
    const game = (await withStop(1)).send('push', 'over').step();
    for (let taps = 0; taps < 20; taps++) game.press('Space').step(12);
    expect([game.state, game.step(46).press('Space').step().state]).toEqual(['over', 'play']);
  });
});

test('hit-stop and slow motion draw ticks out by their seconds, rewind, and leave the hash alone', async () => {
  const work = [
    ({ effects }) => (effects.hitStop(0.1), effects.hitStop(0.05), effects.slowMotion(0.25, { seconds: 1 })),
    () => {},
  ];
  const [game, plain] = [await sandbox({ commands: doing(work) }), await sandbox({ commands: doing(work) })];
  const stretches = (count) => Array.from({ length: count }, () => game.step().context.effects.pace.stretch);
  game.send('do');
  expect(stretches(2)).toEqual([expect.closeTo(10), 4]);
  const checkpoint = game.checkpoint();
  expect(stretches(15)).toEqual([...Array(13).fill(4), 1, 1]);
  expect(game.hash()).toBe(plain.send('do').step(17).hash());
  game.restore(checkpoint);
  expect(stretches(1)).toEqual([4]);
});

test('the screen takes values for good and for a moment, over those of post, and rewinds', async () => {
  const Screen = defineScreen({ values: ['dizzy'] });
  const work = [
    ({ world }) => world.use(Screen).set({ saturation: 0, tint: '#000000' }, { seconds: 1 }),
    ({ world }) => (
      world.use(Screen).flash({ bloom: 2, dizzy: 1 }, { seconds: 1 }),
      world.use(Screen).shockwave({ x: 1, y: 2 })
    ),
    ({ world }) => world.use(Screen).flash({ blurr: 1 }),
  ];
  const game = await sandbox({ assets: { post: { bloom: 1 } }, features: [Screen], commands: doing(work) });
  const { post } = game.snapshot().tuning.look;
  const shown = () => changedPost(post, game.snapshot()['features.screen']);
  const checkpoint = game.send('do').send('do').step(30).checkpoint();
  const halfway = { saturation: 0.5, tint: 0x808080, bloom: 1.5, dizzy: 0.5 };
  expect(shown()).toMatchObject(halfway);
  expect(changedPost(post, game.snapshot()['features.screen'], true)).toMatchObject({ saturation: 0.5, dizzy: 0.1 });
  game.step(60);
  expect([shown(), game.snapshot()['features.screen'].waves]).toEqual([{ ...post, saturation: 0, tint: 0 }, []]);
  game.restore(checkpoint);
  expect(shown()).toMatchObject(halfway);
  expect(() => game.send('do').step()).toThrow('Did you mean "blur"?');
});

test('the page always has the newest decals that live, whatever is added, dropped, rewound or saved', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(1, 1000, 1024, 2500),
      fc.constantFrom(0, 0.1),
      fc.array(
        fc.record({
          added: fc.constantFrom(0, 1, 700, 1024, 4000),
          then: fc.constantFrom('look', 'look', 'skip', 'load', 'back'),
        }),
        { minLength: 12 },
      ),
      async (most, seconds, deeds) => {
        const Marks = defineDecals({ blood: { most, seconds } });
        const add = ({ world, variables }, count) => {
          for (let made = 0; made < count; made++)
            world.use(Marks).blood.add('disc', { x: variables.made++, y: world.ticks });
        };
        const game = await sandbox({ features: [Marks], variables: { made: 0 }, commands: { add } });
        const [page, born] = [[], []];
        for (const { added, then } of deeds) {
          game.send('add', added).step();
          born.push(...Array(added).fill(game.context.world.ticks));
          if (then === 'load') game.load(game.save());
          if (then === 'back') game.restore([game.checkpoint(), game.send('add', 3000).step().snapshot()][0]);
          if (then === 'skip') continue;
          const [{ first, end, words }] = game.snapshot()['features.decals'];
          const records = new Records(words);
          for (let at = words.length / 8; at > 0; at--)
            page[end - at] = records.float(words.length / 8 - at, SpriteField.x);
          const living = [...born.keys()]
            .slice(-most)
            .filter((at) => !seconds || born[at] + 6 > game.context.world.ticks);
          expect(String(page.slice(first, end))).toBe(String(living));
          expect(game.snapshot()['features.decals'][0].words).toHaveLength(0);
        }
      },
    ),
    { seed: 1, numRuns: 20 },
  );
});

describe('face', () => {
  const Knight = defineKind('knight', { sprite: 'k/0', fields: { ...facing, aim: f32 } });
  async function knight(options) {
    const assets = { images: { k: { file: 'k.png', columns: 5, rows: 8 } } };
    const systems = [face(Knight, { sheet: 'k', directions: 8, stride: 40, hasStanding: true, ...options })];
    const game = await sandboxWithArt({ kinds: [Knight], assets, systems }, { files: { 'k.png': png(40, 64) } });
    const own = game.context.world.pool(Knight).add({});
    const walk = (degrees, speed, ticks = 1) => {
      Object.assign(own, {
        vx: Math.cos((degrees * Math.PI) / 180) * speed,
        vy: Math.sin((degrees * Math.PI) / 180) * speed,
      });
      game.step(ticks);
      return [Math.floor(own.showing.slice(2) / 5), own.showing.slice(2) % 5];
    };
    return { own, walk };
  }

  test('goes by the velocity, with steps that follow the speed, and keeps its way at rest and near a border', async () => {
    const { own, walk } = await knight();
    expect([walk(90, 60, 5), walk(90, 60, 10), walk(90, 120, 5), walk(0, 0)]).toEqual([
      [2, 1],
      [2, 2],
      [2, 3],
      [2, 0],
    ]);
    expect([114, 118, 111, 270, 350].map((degrees) => walk(degrees, 60)[0])).toEqual([2, 3, 3, 6, 0]);
    own.show('disc');
    walk(90, 60);
    expect(own.showing).toBe('disc');
  });

  test('goes by a field, from the angle of the first row, and names a sheet that does not fit', async () => {
    const { own, walk } = await knight({ by: 'aim', first: Math.PI / 2 });
    own.aim = -Math.PI * 3;
    expect(walk(0, 60)[0]).toBe(2);
    await expect(knight({ directions: 16 }).then(({ walk }) => walk(0, 1))).rejects.toThrow(
      '40 frames, which make no 16 rows',
    );
  });
});

test('nearestFew and rayAll give what brute force does, ties included', async () => {
  const Dot = defineKind('dot', { radius: 5, body: { shape: 'circle' }, fields: { team: u8 } });
  const point = fc
    .record({ x: fc.integer({ min: -40, max: 40 }), y: fc.integer({ min: -40, max: 40 }) })
    .map(({ x, y }) => ({ x: x * 25, y: y * 25 }));
  const asked = fc.record({
    from: point,
    to: point,
    width: fc.constantFrom(0, 21, 301),
    count: fc.nat(12),
    reach: fc.constantFrom(0, 250, Infinity),
    isTeam: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(point, { size: 'large', maxLength: 400 }),
      asked,
      async (dots, { from, to, width, count, reach, isTeam }) => {
        const { world, collisions } = (await sandbox({ kinds: [Dot] })).context;
        const except = dots
          .map((dot, row) => world.pool(Dot).add({ ...dot, team: row % 2 }).handle)
          .filter((_, row) => row % 5 === 0);
        const filter = { except, ...(isTeam && { team: 'team', is: 1 }) };
        const rows = [...dots.keys()].filter((row) => row % 5 > 0 && (!isTeam || row % 2));
        const squared = (row) => (dots[row].x - from.x) ** 2 + (dots[row].y - from.y) ** 2;
        const nearest = rows.filter((row) => squared(row) <= reach ** 2).sort((a, b) => squared(a) - squared(b));
        expect([...collisions.nearestFew(Dot, from, { count, reach, ...filter }).rows]).toEqual(
          nearest.slice(0, count),
        );

        const length = Math.hypot(to.x - from.x, to.y - from.y);
        const metAt = (row) => {
          const along = ((dots[row].x - from.x) * (to.x - from.x) + (dots[row].y - from.y) * (to.y - from.y)) / length;
          const entry = along - Math.sqrt((5 + width / 2) ** 2 - squared(row) + along ** 2);
          return squared(row) < (5 + width / 2) ** 2 ? 0 : entry >= 0 && entry < length ? entry : undefined;
        };
        const hits = collisions.rayAll(Dot, from, to, { width, ...filter });
        expect(hits.map(({ row }) => row).sort((a, b) => a - b)).toEqual(
          rows.filter((row) => metAt(row) !== undefined),
        );
        expect(hits.map(({ distance }) => distance)).toEqual(
          hits
            .map(({ row }) => metAt(row))
            .sort((a, b) => a - b)
            .map((at) => expect.closeTo(at, 3)),
        );
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('a stick keeps its direction at any tilt, and lies on an axis that it is near', () => {
  const read = (degrees, tilt) => {
    const values = {};
    setStick(
      (control, value) => (values[control] = value),
      'Stick',
      Math.cos((degrees * Math.PI) / 180) * tilt,
      Math.sin((degrees * Math.PI) / 180) * tilt,
    );
    return [
      Math.round((Math.atan2(values.StickDown, values.StickRight) * 180) / Math.PI),
      Math.hypot(values.StickDown, values.StickRight).toFixed(1),
    ];
  };
  expect([read(17, 1), read(45, 0.6), read(5, 1), read(45, 0.29)]).toEqual([
    [16, '1.0'],
    [45, '0.5'],
    [0, '1.0'],
    [0, '0.0'],
  ]);
});

test('a trigger gives how far it is pulled', () => {
  const buttons = Object.assign([], { 6: { pressed: false, value: 0.03 }, 7: { pressed: true, value: 0.4 } });
  vi.stubGlobal('navigator', { getGamepads: () => [{ axes: [], buttons }] });
  onTestFinished(() => vi.unstubAllGlobals());
  const values = {};
  new Gamepads().poll((control, value) => (values[control] = value));
  expect(values).toMatchObject({ PadLT: 0, PadRT: expect.closeTo(0.4, 1) });
});

test("a sound file's own rate is read from its header", () => {
  const text = (words) => [...Buffer.from(words, 'latin1')];
  const little = (number) => [...new Uint8Array(Uint32Array.of(number).buffer)];
  const zeros = (count) => Array(count).fill(0);
  const files = [
    [...text('RIFF....WAVEJUNK'), ...little(3), ...zeros(4), ...text('fmt '), ...zeros(8), ...little(22_050)],
    [...text('OggS'), ...zeros(22), 1, 30, ...text('\x01vorbis'), ...zeros(5), ...little(32_000)],
    [...text('OggS'), ...zeros(22), 1, 19, ...text('OpusHead')],
    [...text('fLaC'), ...zeros(14), 0x0b, 0xb8, 0x02, 0xf0],
    [...text('ID3'), 4, 0, 0, 0, 0, 1, 2, ...zeros(130), 0xff, 0xf3, 0x90, 0],
    [0xff, 0xfb, 0x94, 0],
  ];
  expect(files.map((bytes) => sampleRateOf(Uint8Array.from(bytes)))).toEqual([
    22_050,
    32_000,
    undefined,
    48_000,
    22_050,
    48_000,
  ]);
});
