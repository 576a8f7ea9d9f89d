import { defineKind, f32, handle, move, oneOf, u8, wayStatus } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspect } from '../../../engine/runner/inspect.ts';
import { Random } from '../../../engine/sim/basics/random.ts';
import rules from '../../fixtures/ways/game.ts';
import { CELL, centreOf, dijkstra, makeMap, mapOf, sceneOf } from '../../fixtures/ways/maps.js';
import * as drawn from './drawn-maps.js';
import { sandbox } from './sandbox.js';

const start = await loadGame(rules);
const Walker = { name: 'walker' };
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const STATES = ['travel', 'obey'];

/** Sends a new walker to a place, by its own fields and by an order. */
function send(game, from, to, values) {
  const { order } = game
    .pool(Walker)
    .add({ ...from, toX: to.x, toY: to.y, order: game.pool(Walker).count % 256, ...values });
  game.context.steering.setGoal(order, to);
}

test.each(STATES)('on any map, by %s, every walker with a way arrives, and every other says so and rests', (state) =>
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(4, 7, 11, 18), (seed, radius) => {
      const random = new Random(seed);
      const [columns, rows, rocks] = [random.pick([9, 20, 40]), random.pick([15, 33]), random.pick([0.05, 0.2, 0.35])];
      const isEdge = (column, row) => column % (columns - 1) === 0 || row % (rows - 1) === 0;
      const tileAt = (column, row) =>
        isEdge(column, row) || random.chance(rocks / Math.ceil(radius / 16) ** 2) ? 1 : random.chance(0.05) * 2;
      const map = mapOf(columns, rows, tileAt);
      const span = Math.ceil(radius / 16);
      const isOpen = (column, row) =>
        [0, span - 1].every((x) =>
          [0, span - 1].every((y) => [0, 2].includes(map.cells[(row + y) * columns + column + x])),
        );
      const lattice = [...map.cells.keys()].map((cell) => [cell % columns, Math.floor(cell / columns)]);
      const open = lattice.filter(([column, row]) => isOpen(column, row) && column % span === 0 && row % span === 0);
      const take = () => open.splice(random.below(open.length), 1)[0];
      const pointOf = ([column, row]) => ({ x: (column + span / 2) * CELL, y: (row + span / 2) * CELL });
      const game = start({ scene: sceneOf(map), state, set: { speed: 120 } });
      const wanted = Array.from({ length: Math.min(open.length >> 3, radius > 8 ? 6 : 40) }, () => {
        const [from, to] = [take(), take()];
        send(game, pointOf(from), pointOf(to), { radius });
        const costs = dijkstra(map, from, (column, row) => (isOpen(column, row) ? 1 : Infinity));
        return costs[to[1] * columns + to[0]] < Infinity ? 'arrived' : 'noWay';
      });
      const seen = wanted.map(() => 'moving');
      for (let ticks = 0; ticks < 9000 && String(seen) !== String(wanted); ticks += 10)
        game
          .step(10)
          .entities('walker')
          .forEach(({ status }, at) => status !== 'moving' && (seen[at] = status));
      expect(seen).toEqual(wanted);
    }),
    { seed: 30, numRuns: Number(process.env.RUNS ?? 25) },
  ),
);

const yard = mapOf(40, 30, (column, row) => Math.max(Math.abs(column - 30), Math.abs(row - 15)) === 3);

test.each(
  STATES.flatMap((state) => [
    [state, 'noWay', centreOf(31, 15)],
    [state, 'arrived', centreOf(20, 15)],
  ]),
)('by %s, a hundred with one goal come to rest around it, or as near as they can get: %s', (state, status, goal) => {
  const game = start({ scene: sceneOf(yard), state });
  for (let made = 0; made < 100; made++)
    send(game, { x: 100 + (made % 10) * 14, y: 400 + Math.floor(made / 10) * 14 }, goal, { order: 0 });
  const [before, after] = [game.step(2400).entities('walker'), game.step(60).entities('walker')];
  const nearest = status === 'arrived' ? goal : centreOf(34, 15);
  expect(after.filter((walker) => walker.status !== status || apart(walker, nearest) > 170)).toEqual([]);
  expect(Math.max(...after.map((walker, at) => apart(walker, before[at])))).toBeLessThan(0.5);
});

test.each(STATES)('by %s, a walker follows a changed map in the next ticks', (state) => {
  const game = start({
    scene: sceneOf(mapOf(90, 40, (column, row) => column === 80 && row !== 2 && row !== 37)),
    state,
  });
  const set = (row, tile) => game.context.world.tiles.set('ground', 80, row, tile);
  const fares = () =>
    ((walker) => [walker.status, Math.sign(Math.round(walker.vy / 8))])(game.step(30).entities('walker')[0]);
  send(game, centreOf(3, 18), centreOf(86, 18));
  expect(fares()).toEqual(['moving', -1]);
  set(2, 'rock');
  expect(fares()).toEqual(['moving', 1]);
  set(37, 'rock');
  expect(fares()[0]).toBe('noWay');
  set(2);
  expect(fares()).toEqual(['moving', -1]);
  expect(game.step(2700).entities('walker')[0].status).toBe('arrived');
});

test.each(STATES)('by %s, a wide body takes the wide gap, and only its team takes a door', (state) => {
  const game = start({
    scene: sceneOf(mapOf(21, 14, (column, row) => (column !== 10 || row === 9 || row === 10 ? 0 : row === 2 ? 3 : 1))),
    state,
  });
  send(game, centreOf(2, 2), centreOf(18, 2), { team: 1 });
  send(game, centreOf(2, 1), centreOf(18, 1), { team: 0 });
  send(game, centreOf(2, 4), centreOf(18, 4), { team: 1, radius: 20 });
  const crossings = [];
  for (let tick = 0; tick < 900; tick++)
    game
      .step()
      .entities('walker')
      .forEach(({ x, y }, at) => x > 336 && (crossings[at] ??= Math.min(Math.floor(y / CELL), 9)));
  expect([crossings, game.entities('walker').map(({ status }) => status)]).toEqual([
    [2, 9, 9],
    Array(3).fill('arrived'),
  ]);
});

test('a door stops the bodies of other teams, and rays', () => {
  const game = start({ scene: sceneOf(mapOf(9, 3, (column) => (column === 4 ? 3 : 0))), set: { speed: 0 } });
  for (const team of [0, 1, 200]) game.pool(Walker).add({ x: 100, y: 16 + (team % 3) * 32, team });
  for (let tick = 0; tick < 60; tick++, game.step()) game.pool(Walker).columns.vx.fill(200);
  expect(game.entities('walker').map(({ x }) => x > 123.01)).toEqual([false, true, false]);
  expect(game.context.world.tiles.ray(centreOf(0, 1), centreOf(8, 1)).x).toBe(128);
});

test.each(STATES)('by %s, a chase goes around walls after one that moves', (state) => {
  const game = start({ scene: sceneOf(makeMap('maze', 37)), state });
  send(game, centreOf(4, 4), centreOf(31, 31));
  const [hare] = game.entities('walker');
  game.pool(Walker).add({ ...centreOf(31, 4), foe: game.pool(Walker).handle(0), order: 9 });
  expect(apart(...game.step(6000).entities('walker'))).toBeLessThan(14);
  expect(apart(game.entities('walker')[0], { x: hare.toX, y: hare.toY })).toBeLessThan(30);
});

test.each(STATES)('by %s, each of 256 with a far goal of its own steps the right way at once', (state) => {
  const game = start({
    scene: sceneOf(mapOf(300, 1024, (column, row) => row % 4 === 3 || (column === 10 && row % 4 > 0))),
    state,
  });
  for (let lane = 0; lane < 256; lane++) send(game, centreOf(9, lane * 4 + 2), centreOf(290, lane * 4 + 2));
  expect(
    game
      .step()
      .entities('walker')
      .filter(({ vx, vy }) => !(vy < -Math.abs(vx))),
  ).toEqual([]);
});

test.each(STATES)('by %s, a run is the same after a restore, a load with empty caches, and a replay', (state) =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 90 }), (seed, ticks) => {
      const options = { scene: sceneOf(makeMap('city', 100, seed)), state, seed, set: { errands: 8, works: 20 } };
      const [game, random] = [start(options), new Random(seed)];
      const place = () => ({ x: random.between(-50, 3250), y: random.between(-50, 3250) });
      for (let made = 0; made < 900; made++) {
        const foe = made % 9 === 8 ? game.pool(Walker).handle(made - 1) : 0;
        send(game, place(), place(), { order: made % 12, radius: made % 50 ? 5 : 19, foe });
      }
      const [checkpoint, saved] = [game.step(ticks).checkpoint(), game.save()];
      const hash = game.step(80).hash();
      expect(game.restore(checkpoint).step(80).hash()).toBe(hash);
      expect(start(options).load(saved).step(80).hash()).toBe(hash);
    }),
    { seed: 30, numRuns: Number(process.env.RUNS ?? 4) },
  ),
);

const fields = { toX: f32, toY: f32, aim: handle, status: wayStatus, job: oneOf(['rest', 'work']), side: u8 };
const Settler = defineKind('settler', { radius: 5, body: { shape: 'circle' }, fields });
const Tree = defineKind('tree', { radius: 8, body: { shape: 'circle' }, fields: { isTaken: u8, side: u8 } });
const colony = (drawing, steer) =>
  drawn.onMap(drawing, {
    kinds: [Settler, Tree],
    systems: [({ steering }) => steer(steering), move, ({ collisions }) => collisions.stopAtWalls(Settler)],
  });

test('each gets the tree that is nearest on foot, and the next when that is gone, until none is left', async () => {
  const options = {
    target: 'aim',
    nearest: Tree,
    among: { field: 'isTaken', is: 0 },
    range: 12,
    status: 'status',
    speed: 200,
  };
  const game = await colony('..1..111 ..1..1.1 ..1..111 ..1..... ........ 1.......', (steering) =>
    steering.travel(Settler, options),
  );
  const cells = { behindWall: [3, 0], inRock: [0, 5], sealed: [6, 1], taken: [0, 0], onFoot: [0, 3] };
  const trees = Object.entries(cells).map(([name, cell]) => [
    name,
    game.pool(Tree).add({ ...drawn.centreOf(...cell), isTaken: Number(name === 'taken') }).handle,
  ]);
  game.pool(Settler).add(drawn.centreOf(1, 0));
  const visits = Array.from({ length: 5 }, () => {
    const [{ aim, status }] = game.step(400).entities('settler');
    game.pool(Tree).get(aim)?.destroy();
    return `${trees.find(([, own]) => own === aim)?.[0]} ${status}`;
  });
  expect(visits).toEqual(['onFoot arrived', 'inRock arrived', 'behindWall arrived', 'sealed noWay', 'undefined noWay']);
});

test.each(['travel', 'chase', 'obey'])('by %s, one that flies goes straight over a wall', async (call) => {
  const options = { target: 'aim', order: 'side', flies: true, speed: 200 };
  const game = await drawn.onMap('..1.. ..1.. .....', {
    kinds: [Settler, Tree],
    systems: [({ steering }) => steering[call](Settler, options), move],
  });
  game.pool(Settler).add({ x: 20, y: 20, aim: game.pool(Tree).add({ x: 180, y: 20 }).handle });
  expect(game.step(40).entities('settler')).toMatchObject([{ y: 20, x: expect.toSatisfy((x) => x > 90) }]);
});

test.each(STATES)(
  'by %s, one from beyond the map goes round to its only opening, and with none has no way',
  (state) => {
    const fares = (hasGap) => {
      const map = mapOf(
        12,
        9,
        (column, row) => (column % 11 === 0 || row % 8 === 0) && !(hasGap && column === 0 && row === 4),
      );
      const game = start({ scene: sceneOf(map), state, set: { speed: 200 } });
      send(game, { x: 600, y: 144 }, centreOf(2, 4));
      return [
        game.context.steering.canReach({ x: 600, y: 144 }, centreOf(2, 4)),
        game.step(900).entities('walker')[0].status,
      ];
    };
    expect([fares(true), fares(false)]).toEqual([
      [true, 'arrived'],
      [false, 'noWay'],
    ]);
  },
);

test.each([4, 15, 20])('one of radius %d arrives at a point in a corner that it cannot touch', (radius) => {
  const game = start({ scene: sceneOf(mapOf(9, 9, (column, row) => column === 8 || row === 8)) });
  send(game, centreOf(2, 3), { x: 255, y: 255 }, { radius });
  expect(game.step(600).entities('walker')[0].status).toBe('arrived');
});

test('a store against the inside of a wall is not reached from outside, however long the range', async () => {
  const options = { target: 'aim', range: 130, status: 'status', speed: 200 };
  const game = await colony(
    drawn.draw(14, 8, (column, row) => Number(column === 4 || (column === 5 && row === 3))),
    (steering) => steering.travel(Settler, options),
  );
  const aim = game.pool(Tree).add(drawn.centreOf(5, 3)).handle;
  for (const column of [0, 13]) game.pool(Settler).add({ ...drawn.centreOf(column, 3), aim });
  expect(
    game
      .step(300)
      .entities('settler')
      .map(({ status }) => status),
  ).toEqual(['noWay', 'arrived']);
});

test('a box that follows a flow catches on no corner', async () => {
  const Crate = defineKind('crate', { size: 24, body: { shape: 'box', width: 1, height: 1 } });
  const seek = ({ steering }) => steering.seek(Crate, drawn.centreOf(6, 3), { speed: 150, flow: 'gap', cell: 0 });
  const systems = [seek, move, ({ collisions }) => collisions.stopAtWalls(Crate)];
  const game = await drawn.onMap(
    drawn.draw(7, 7, (column, row) => Number(column === 3 && row !== 3)),
    { kinds: [Crate], systems },
  );
  for (let y = 15; y < 270; y += 7) game.pool(Crate).add({ x: 30, y });
  expect(
    game
      .step(400)
      .entities('crate')
      .filter(({ x }) => x < 200),
  ).toEqual([]);
});

test('one with no destination stands and counts as arrived, and a new one makes it move in the same tick', async () => {
  const game = await colony('.....', (steering) =>
    steering.travel(Settler, { to: ['toX', 'toY'], status: 'status', speed: 90 }),
  );
  game.pool(Settler).add({ x: 20, y: 20, toX: NaN });
  expect(game.step(9).entities('settler')).toMatchObject([{ x: 20, y: 20, status: 'arrived' }]);
  game.pool(Settler).at(0).toX = 150;
  expect(game.step().entities('settler')[0].status).toBe('moving');
});

const only = { field: 'job', is: 'work' };
test.each([
  ['seek', (steering, options) => steering.seek(Settler, { x: 900, y: 0 }, options)],
  ['flee', (steering, options) => steering.flee(Settler, { x: 900, y: 0 }, options)],
  ['travel', (steering, options) => steering.travel(Settler, { to: ['toX', 'toY'], ...options })],
  ['obey', (steering, options) => steering.obey(Settler, { order: 'side', ...options })],
  ['chase', (steering, options) => steering.chase(Settler, { target: 'aim', ...options })],
  ['flock', (steering, options) => steering.flock(Settler, { radius: 30, ...options })],
])('%s steers a part of a kind as it would the whole, and leaves the rest alone', async (_, steer) => {
  const after = async (part) => {
    const game = await sandbox({ kinds: [Settler] });
    for (let made = 0; made < 300; made++)
      game
        .pool(Settler)
        .add({ x: made * 70, y: 9, vx: 1e-6, vy: 7, status: 'noWay', job: made % 3 && made < 200 ? 'work' : 'rest' });
    const before = game.entities('settler');
    steer(game.context.steering, { speed: 50, cell: 0, status: 'status', only: part });
    return [before, game.entities('settler')];
  };
  const [[before, whole], [, part], [, rest]] = [
    await after(),
    await after(only),
    await after({ field: 'job', not: 1 }),
  ];
  expect(whole.filter((each, at) => each.vy === before[at].vy)).toEqual([]);
  expect(part).toEqual(before.map((each, at) => (each.job === 'work' ? whole[at] : each)));
  expect(rest).toEqual(before.map((each, at) => (each.job === 'work' ? each : whole[at])));
});

test('with inSight, nearestEach gives the nearest that a ray reaches, or none', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const random = new Random(seed);
      const game = await colony(
        drawn.draw(20, 20, () => Number(random.chance(0.2))),
        () => {},
      );
      const { collisions, world } = game.context;
      for (let made = 0; made < 400; made++) {
        const place = { x: random.between(0, 800), y: random.between(0, 800), side: made % 2 };
        if (!world.tiles.isSolid(place.x, place.y)) game.pool(made % 8 < 2 ? Tree : Settler).add(place);
      }
      collisions.nearestEach(Settler, Tree, { into: 'aim', team: 'side', reach: 150, inSight: true });
      const trees = [...game.pool(Tree)];
      for (const settler of game.pool(Settler)) {
        const seen = trees.filter(
          (tree) => tree.side !== settler.side && apart(tree, settler) <= 150 && !world.tiles.ray(settler, tree),
        );
        expect(settler.aim).toBe(seen.sort((a, b) => apart(a, settler) - apart(b, settler))[0]?.handle ?? 0);
      }
    }),
    { seed: 30, numRuns: 8 },
  ));

test('sight crosses water, and leaves the wall that a tower stands on', async () => {
  const assets = {
    tiles: { rock: { sprite: 'disc', solid: true }, water: { sprite: 'disc', solid: true, opaque: false } },
  };
  const tiles = {
    size: 40,
    columns: 5,
    rows: 3,
    palette: ['rock', 'water'],
    layers: { main: ['1 . 2 . .', '', '1 . 1 . .'] },
  };
  const game = await sandbox({ assets, kinds: [Settler, Tree] }, { scene: { tiles } });
  for (const row of [0, 2])
    [
      [Settler, 0],
      [Tree, 4],
    ].forEach(([kind, column]) => game.pool(kind).add(drawn.centreOf(column, row)));
  game.context.collisions.nearestEach(Settler, Tree, { into: 'aim', reach: 165, inSight: true });
  expect(game.entities('settler').map(({ aim }) => aim)).toEqual([game.pool(Tree).handle(0), 0]);
});

test.each([
  [{}, 'travel takes "to"'],
  [{ to: ['toX', 'job'] }, '"to" takes the names of two f32 fields of settler'],
  [{ to: ['toX', 'toY'], status: 'side' }, 'settler.side is none'],
  [{ to: ['toX', 'toY'], only: { field: 'job', is: 'wrok' } }, 'Did you mean "work"?'],
  [{ to: ['toX', 'toY'], only: { field: 'job' } }, 'either "is" or "not"'],
  [{ to: ['toX', 'toY'], team: 'toX' }, '"team" takes a field of a whole number'],
  [{ target: 'aim', nearest: Settler }, 'another kind as "nearest"'],
])('a wrong travel is refused: %j', async (options, message) => {
  const game = await sandbox({ kinds: [Settler, Tree] });
  expect(() => game.context.steering.travel(Settler, { speed: 9, ...options })).toThrow(message);
});

test.each(STATES)('by %s, among tiles that are half solid, each status agrees with canReach', async (state) => {
  const Lone = defineKind('walker', {
    radius: 5,
    body: { shape: 'circle' },
    fields: { toX: f32, toY: f32, order: u8, status: wayStatus },
  });
  const gait = { status: 'status', speed: 200, cell: 0 };
  const go = ({ steering }) =>
    state === 'obey'
      ? steering.obey(Lone, { ...gait, order: 'order' })
      : steering.travel(Lone, { ...gait, to: ['toX', 'toY'] });
  const systems = [go, move, ({ collisions }) => collisions.stopAtWalls(Lone)];
  for (let seed = 0; seed < 8; seed++) {
    const random = new Random(seed);
    const tileAt = (column, row) =>
      column % 23 === 0 || row % 23 === 0 || random.chance(0.2) ? 1 : random.chance(0.2) * 3;
    const game = await drawn.onMap(drawn.draw(24, 24, tileAt), { kinds: [Lone], systems });
    const { steering, world } = game.context;
    function freePlace() {
      const [x, y] = [random.between(40, 920), random.between(40, 920)];
      const isFree = [-5, 5].every((dx) => [-5, 5].every((dy) => !world.tiles.isSolid(x + dx, y + dy)));
      return isFree ? { x, y } : freePlace();
    }
    const wanted = Array.from({ length: 100 }, () => {
      const [from, to] = [freePlace(), freePlace()];
      send(game, from, to);
      return { from, to };
    });
    // One may slip out of a closed cell from which no way is known.
    const walkers = game.step(1200).entities('walker');
    const hasWay = ({ from, to }, at) =>
      [from, walkers[at]].some((place) => steering.canReach(place, to, { radius: 5 }));
    expect(walkers.map(({ status }) => status)).toEqual(
      wanted.map((...walk) => (hasWay(...walk) ? 'arrived' : 'noWay')),
    );
  }
});

test.each(STATES)(
  "by %s, the editor's overlay has the picked one's route, the regions, and who is held up",
  (state) => {
    const game = start({ scene: sceneOf(yard), state });
    send(game, centreOf(20, 15), centreOf(38, 15));
    send(game, centreOf(20, 5), centreOf(30, 15));
    const [free, shutOut] = game.step(5).entities('walker');
    const sight = { x: 20 * CELL, y: 15 * CELL, width: 40 * CELL, height: 30 * CELL };
    const waysOf = ({ id }) => inspect(game.runner.simulation, { overlays: ['ways'], watch: id }, sight).ways;
    const { route, isCutOff, regions, jams } = waysOf(free);
    expect([route[0], route.at(-1), route.length > 2]).toEqual([{ x: free.x, y: free.y }, centreOf(38, 15), true]);
    expect([isCutOff, waysOf(shutOut).isCutOff, jams]).toEqual([false, true, []]);
    expect(new Set(regions.filter((_, at) => at % 5 === 4)).size).toBe(2);
    const { x, previousX, y, previousY } = game.pool(Walker).storage.columns;
    [x[0], y[0]] = [previousX[0], previousY[0]];
    expect(waysOf(free).jams).toEqual([x[0], y[0], 5]);
  },
);

test('calls for ever other parts of a kind leave nothing behind', async () => {
  const Ant = defineKind('ant', { fields: { mark: f32 } });
  const seek = ({ steering, tick }) =>
    steering.seek(Ant, { x: 0, y: 0 }, { speed: 1, flow: 'nest', only: { field: 'mark', is: tick } });
  const game = await drawn.onMap('... ...', { kinds: [Ant], systems: [seek] });
  const { steering, collisions } = game.step(3000).context;
  const kept = [
    steering.calls.size,
    steering.checkpoint().tracks.length,
    Object.keys(collisions.turns.checkpoint()).length,
  ];
  expect(Math.max(...kept)).toBeLessThan(1000);
});
