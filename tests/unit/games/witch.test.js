import { loadBundledGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import { Breed } from '../../../games/witch/breeds.ts';
import { EvilMissile, Herb, Missile, Monster, Obstacle, Witch } from '../../../games/witch/kinds.ts';
import { spritesOf } from '../sim/sandbox.js';
import { glade, start } from './witch-glade.js';

const startBundled = await loadBundledGame('witch');
const near = (value) => expect.closeTo(value, 1);
const monster = (breed, x, y) => ({ kind: 'monster', breed: Breed[breed], x, y });
const PEACE = { 'monsters.sight': 0 };
const STILL = { ...PEACE, 'monsters.speed': 0 };
const curse = (game) => game.pool(EvilMissile).add({ x: 400, y: 300 });
const heard = (game) => game.snapshot().sounds.map(({ name }) => name);
const each = (game, ticks, read) => Array.from({ length: ticks }, () => game.step() && read());

describe('states', () => {
  test('the Space that starts or resumes does not cast, and a pause freezes the forest', () => {
    const game = start().step(200).hold('Space').step(30);
    expect([game.state, game.entities('missile')]).toEqual(['play', []]);
    const frozen = game.release('Space').step(200).press('KeyP').step().entities('monster');
    expect([game.step(50).state, game.entities('monster')]).toEqual(['paused', frozen]);
    expect([game.hold('Space').step(30).state, game.entities('missile')]).toEqual(['play', []]);
  });

  test("the menu's and the game-over screen's leave runs: she is heard taking off, once", () => {
    const game = start();
    expect([game.snapshot().music, heard(game.step())]).toEqual(['crickets', []]);
    expect([heard(game.press('Space').step()), game.snapshot().music]).toEqual([['takeOff'], 'waltz']);
    expect(heard(game.press('KeyP').step().press('KeyP').step())).toEqual([]);
    game.pool(Witch).first().life = 0;
    expect([heard(game.step()), game.snapshot().music]).toEqual([['lost'], 'crickets']);
    expect([heard(game.press('Space').step()), game.step(45).state]).toEqual([[], 'over']);
    expect([heard(game.press('Space').step()), heard(game.step())]).toEqual([['takeOff'], []]);
  });
});

describe('the witch', () => {
  test('flies at 240 px/s, no faster on a diagonal, and faces where she goes', () => {
    const { game, witch } = glade();
    expect(game.hold('ArrowLeft').step(30) && witch()).toMatchObject({ x: 280, y: 300, flipX: 1 });
    expect(game.release('ArrowLeft').hold('ArrowUp').step(30) && witch()).toMatchObject({ y: 180, flipX: 1 });
    game.release('ArrowUp').hold('ArrowRight').hold('ArrowDown').step(60);
    expect(witch()).toMatchObject({ x: near(449.7), y: near(349.7), flipX: 0 });
  });

  test('stays inside the world, and so does the camera that follows her', () => {
    const { game, witch } = glade([], { 'witch.speed': 2400 });
    const { camera } = game.context.world;
    expect(game.hold('ArrowRight').step(40).release('ArrowRight').step(120) && camera.x).toEqual(near(2000));
    game.hold('ArrowRight').hold('ArrowDown').step(200);
    expect([witch().x, witch().y, camera.right, camera.bottom]).toEqual([3960, 560, 4000, 600]);
  });

  test('casts the way she faces, four times a second while Space is held', () => {
    const { game } = glade([], { 'missile.speed': 60 });
    game.press('ArrowLeft').step().hold('Space').step(60);
    expect(game.entities('missile')).toMatchObject(Array(4).fill({ vx: -60, y: 300 }));
  });
});

describe('herbs', () => {
  test('twenty grow in a forest eight screens wide', () => {
    const game = start();
    expect([game.entities('herb').length, game.context.world.width]).toEqual([20, 6400]);
  });

  test('the game is won when no herb is left, placed or spawned, and the HUD counts them', () => {
    const spawners = [{ id: 'herbs', kind: 'herb', area: { x: 900, y: 300, width: 0, height: 0 }, count: 2 }];
    const { game } = glade([{ kind: 'herb', x: 600, y: 300 }], {}, { spawners });
    const { state, hud } = game.hold('ArrowRight').step(60).snapshot();
    expect([state, hud.life, hud.gathered, hud.map.herbs.length]).toEqual(['play', 100, 1, 2]);
    expect(game.step(70).snapshot()).toMatchObject({ state: 'over', hud: { won: true, gathered: 3, score: 3300 } });
  });

  test('the HUD points to the nearest one only while it is out of view', () => {
    const { game } = glade([3000, 1000].map((x) => ({ kind: 'herb', x, y: 300 })));
    expect(game.snapshot().hud.bearing).toBe(0);
    expect(game.hold('ArrowRight').step(90).snapshot().hud.bearing).toBeUndefined();
  });

  test('a wild one in a trunk or walled in moves to where she can see and reach it, and one placed by hand stays', () => {
    const wall = Array.from({ length: 16 }, (_, index) => ({
      kind: 'obstacle',
      x: 2000 + 120 * Math.cos((index * Math.PI) / 8),
      y: 232.5 + 120 * Math.sin((index * Math.PI) / 8),
    }));
    const placesOf = (wild) => {
      const herbs = [700, 1000, 9000, 2000].map((x) => ({ kind: 'herb', x, y: 300, wild }));
      const { game } = glade([...herbs, { kind: 'obstacle', x: 1000, y: 232.5 }, ...wall]);
      return game.entities('herb').map(({ x }) => x);
    };
    expect(placesOf(1)).toEqual([700, 952, 3960, 1808]);
    expect(placesOf(0)).toEqual([700, 1000, 3990, 2000]);
  });
});

describe('monsters', () => {
  test('appear 0.7 times a second at random places in view, up to 15', () => {
    const { game } = glade([], { ...STILL, 'monsters.spawnRate': 0.7, 'witch.damage': 0 });
    game.pool(Witch).first().teleport(2000, 40);
    expect([599, 2].map((ticks) => game.step(ticks).pool(Monster).count)).toEqual([6, 7]);
    const monsters = game.step(2000).entities('monster');
    expect(new Set(monsters.map(({ x }) => x)).size).toBe(15);
    expect(monsters.filter(({ x, y }) => x > 1600 && x < 2400 && y > 0 && y < 600)).toHaveLength(15);
  });

  test('the spawn rate and the most act live', () => {
    const { game } = glade([], STILL);
    const count = () => game.pool(Monster).count;
    expect(game.step(100).set('monsters.spawnRate', 60).step(10) && count()).toBe(10);
    expect(game.step(10) && count()).toBe(15);
    expect(game.set('monsters.max', 3000).set('monsters.spawnRate', 10_000).step(19) && count()).toBe(3000);
  });

  test('each herb that she gathers adds half the spawn rate', () => {
    const { game } = glade(
      [400, 400, 3000].map((x) => ({ kind: 'herb', x, y: 300 })),
      STILL,
    );
    expect(game.step().set('monsters.spawnRate', 10).step(30).pool(Monster).count).toBe(10);
  });

  test.each([40, 1, 400])('are bubbles for %d ticks, which neither hurt nor can be hit', (ticks) => {
    const set = ticks === 40 ? PEACE : { ...PEACE, 'monsters.bubbleTime': ticks };
    const { game, witch, showing } = glade([monster('eye', 400, 300)], { ...set, 'missile.speed': 1 });
    game.pool(Missile).add({ x: 400, y: 300 });
    game.step(ticks - 1);
    expect([showing(), witch().life, game.pool(Missile).count]).toEqual(['appear', 100, 1]);
    expect([game.step() && showing(), game.pool(Missile).count]).toEqual(['pop', 0]);
  });

  test('the bubbles show 11 frames, and the pop shows frames 6 to 10 and ends the monster', () => {
    const { game, showing } = glade([monster('eye', 700, 100)], PEACE);
    const frame = () => spritesOf(game.snapshot()).find(({ x }) => x === 700).frame;
    const bubbles = [...new Set([frame(), ...each(game, 39, frame)])];
    expect(bubbles).toHaveLength(11);
    game.step(5).pool(Missile).add({ x: 690, y: 100 });
    expect([...new Set(each(game, 18, frame))]).toEqual(bubbles.slice(6));
    expect(game.step() && showing()).toBeUndefined();
  });

  test('take one of four types at random, each with its own animation', () => {
    const { game } = glade(Array(40).fill({ kind: 'monster', x: 700, y: 300 }));
    const types = new Set([...game.step(40).pool(Monster)].map(({ breed, showing }) => `${breed} ${showing}`));
    expect([...types].sort()).toEqual(['1 chatter', '2 haunt', '3 flap', '4 stare']);
  });

  test.each([
    ['skull', [-1], [0]],
    ['ghost', [0], [-1, 1]],
    ['bat', [-1], [-1, 1]],
    ['eye', [0], [0]],
  ])('the %s goes %j across and %j down', (breed, across, down) => {
    const { game, first } = glade([monster(breed, 780, 300)], { 'monsters.reloadTime': 60 });
    const path = each(game.step(40), 150, () => first('monster'));
    const ways = (axis) => [...new Set(path.map((step) => Math.sign(step[axis])))].sort();
    expect([ways('vx'), ways('vy')]).toEqual([across, down]);
  });

  test.each([
    ['eye', 3],
    ['ghost', 3],
    ['skull', 0],
    ['bat', 0],
  ])('the %s shoots %d times in 6.6 s', (breed, shots) => {
    const { game } = glade([monster(breed, 700, 100)], { 'monsters.speed': 0, 'evilMissile.speed': 1 });
    expect(game.step(39 + 396).entities('evil-missile')).toHaveLength(shots);
  });

  test('a shot is animated and flies at where she was, not after her', () => {
    const { game, first } = glade([monster('eye', 640, 120)]);
    game.stepUntil(() => first('evil-missile'));
    game.hold('ArrowDown').press('Space').step(20);
    expect(first('evil-missile')).toMatchObject({ vx: near(-152), vy: near(114) });
    expect([EvilMissile, Missile].map((kind) => game.pool(kind).first().showing)).toEqual(['throb', 'twinkle']);
  });

  test.each([
    ['view', [899]],
    ['world', [899, 901, 4099]],
  ])('they and missiles are removed 100 px outside the %s', (bounds, left) => {
    const kinds = ['monster', 'missile', 'evil-missile'];
    const placed = kinds.flatMap((kind) => [899, 901, 4099, 4101].map((x) => ({ kind, x, y: 100 })));
    const { game } = glade(placed, { 'monsters.bounds': bounds, 'missile.speed': 1, 'evilMissile.speed': 1 });
    game.step();
    for (const kind of kinds) expect(game.entities(kind).map(({ x }) => Math.round(x))).toEqual(left);
  });
});

describe('hits', () => {
  test.each([560, 5600])('a missile at %d px/s is spent on the first monster in its way', (speed) => {
    const { game } = glade([monster('eye', 650, 300), monster('eye', 640, 300)], { ...PEACE, 'missile.speed': speed });
    game.step(40).press('Space').step(40);
    expect([game.entities('monster'), game.entities('missile')]).toMatchObject([[{ x: 650 }], []]);
    expect(game.snapshot().hud.score).toBe(25);
  });

  test('a popping monster neither hurts nor stops a missile', () => {
    const { game, witch, showing } = glade([monster('eye', 500, 300)], PEACE);
    game.step(40).press('Space');
    game.stepUntil(() => showing() === 'pop');
    game.pool(Witch).first().teleport(500, 300);
    game.pool(Missile).add({ x: 490, y: 300 });
    expect([game.step(5) && witch().life, game.pool(Missile).count, showing()]).toEqual([100, 1, 'pop']);
  });

  test('touching a monster pops it and costs 10 of 100', () => {
    const { game, witch, showing } = glade([monster('skull', 500, 300)]);
    game.stepUntil(() => witch().life < 100, 120);
    expect([witch().life, showing()]).toEqual([90, 'pop']);
  });

  test('an evil missile costs 10 and is removed, and then nothing hurts her for 2 s', () => {
    const { game, witch } = glade();
    const lives = Array.from({ length: 121 }, () => curse(game) && game.step() && witch().life);
    expect([lives, game.entities('evil-missile')]).toEqual([[...Array(120).fill(90), 80], []]);
  });

  test('she blinks every 10 ticks while invulnerable', () => {
    const { game } = glade();
    curse(game);
    const opacity = () => {
      const { buffer, layers } = game.snapshot();
      return new Uint8Array(buffer)[layers.find(({ count }) => count > 0).first * 32 + 23] < 255 ? '.' : '#';
    };
    expect(each(game, 140, opacity).join('')).toBe('..........##########'.repeat(6) + '#'.repeat(20));
  });

  test('at no life the game is lost, unless she revives at the cost of half her score', () => {
    const [lost, revived] = [false, true].map((revives) => {
      const { game } = glade([], { 'witch.life': 5, 'witch.revives': revives });
      game.context.variables.score = 100;
      return curse(game) && game.step().snapshot();
    });
    expect(lost).toMatchObject({ state: 'over', hud: { life: 0, won: false, score: 100 } });
    expect(revived).toMatchObject({ state: 'play', hud: { life: 5, score: 50 } });
  });

  test('four deeds unhurt double her points, and damage ends that', () => {
    const { game } = glade([{ kind: 'herb', x: 3000, y: 300 }]);
    for (let herb = 0; herb < 5; herb++) game.pool(Herb).add({ x: 400, y: 300 });
    expect(game.step().snapshot().hud).toMatchObject({ score: 600, charm: 2 });
    expect(curse(game) && game.step().snapshot().hud.charm).toBe(1);
  });
});

describe('obstacles', () => {
  const oak = { kind: 'obstacle', sprite: 'oak', x: 600, y: 232.5 }; // its trunk is 36 × 54 around (600, 300)

  test('one listed by x takes a random type and stands on the ground', () => {
    const { game } = glade(Array.from({ length: 60 }, (_, index) => ({ kind: 'obstacle', x: 1000 + index })));
    const obstacles = [...game.pool(Obstacle)];
    expect(new Set(obstacles.map(({ showing }) => showing))).toEqual(new Set(['oak', 'pine', 'stone']));
    expect(new Set(obstacles.map(({ y }) => y)).size).toBe(60);
    expect(obstacles.filter(({ x, y }, index) => x === 1000 + index && y > 175 && y < 496)).toHaveLength(60);
  });

  test('one placed with a y or a prefab keeps it', () => {
    const placed = Array(9)
      .fill([
        { prefab: 'stone', x: 900 },
        { kind: 'obstacle', x: 1200, y: 77 },
      ])
      .flat();
    const { game } = glade(placed, {}, { prefabs: { stone: { kind: 'obstacle', sprite: 'stone' } } });
    const kept = [...game.pool(Obstacle)].map(({ x, y, showing }) => (x === 900 ? showing : y));
    expect(kept).toEqual(Array(9).fill(['stone', 77]).flat());
  });

  test.each([240, 3600])('a trunk stops her at %d px/s', (speed) => {
    const { game, witch } = glade([oak], { 'witch.speed': speed });
    expect(game.hold('ArrowRight').step(90) && witch()).toMatchObject({ x: near(568), y: 300 });
  });

  test('she slides along a trunk and past it', () => {
    const { game, witch } = glade([oak]);
    game.hold('ArrowRight').step(60).hold('ArrowDown').step(10);
    expect(witch()).toMatchObject({ x: near(568), y: near(328.3) });
    expect(game.step(40) && witch().x).toBeGreaterThan(640);
  });

  test('she flies into the leaves, which are drawn over her and thin out', () => {
    const { game, witch, first } = glade([{ ...oak, y: 330 }]);
    game.hold('ArrowRight').step(50);
    expect([witch().x, first('obstacle').alpha]).toEqual([600, 0.5]);
    const sizes = () => spritesOf(game.snapshot()).map(({ size }) => size);
    expect(sizes()).toEqual([80, 180]);
    game.pool(Witch).first().teleport(600, 480);
    expect([game.step(15) && sizes(), first('obstacle').alpha]).toEqual([[180, 80], 1]);
  });

  test('their light acts live', () => {
    const { game, first } = glade([oak]);
    expect(game.step().set('light.trees', '#102030').step() && first('obstacle').tint).toBe(0x102030);
  });
});

/** Holds Space and steers for the nearest herb. When a trunk stops her, she goes round it, by each side in turn. */
function gatherAll(game) {
  let [detour, stops] = [0, 0];
  const trail = [];
  game.hold('Space');
  for (let tick = 0; tick < 10_000 && game.state === 'play'; tick++) {
    const { x, y } = game.pool(Witch).first();
    const distance = (herb) => Math.hypot(herb.x - x, herb.y - y);
    const [herb] = [...game.pool(Herb)].sort((a, b) => distance(a) - distance(b));
    const toward = [herb.x - x, herb.y - y].map((way) => (Math.abs(way) > 6 ? Math.sign(way) : 0));
    const side = stops % 3 ? 1 : -1;
    const [across, down] = detour-- > 0 ? [-toward[1] * side, toward[0] * side] : toward;
    const keys = { ArrowLeft: across < 0, ArrowRight: across > 0, ArrowUp: down < 0, ArrowDown: down > 0 };
    for (const [key, held] of Object.entries(keys)) game.hold(key, Number(held));
    game.step();
    const before = trail[trail.push({ x, y }) - 8];
    if (detour < -8 && Math.hypot(before.x - x, before.y - y) < 6) [detour, stops] = [45, stops + 1];
  }
}

test.each([1, 2, 3, 4])('a player with only the keys wins classic with seed %d', (seed) => {
  const game = startBundled({ seed }).press('Space').step();
  gatherAll(game);
  expect(game.snapshot()).toMatchObject({ state: 'over', hud: { won: true, gathered: 20 } });
});

test('classic restores exactly', () => {
  startBundled({ state: 'play' }).step(400).hold('ArrowRight').hold('Space').step(20).checkRestore(300);
});

test('swarm stays in play with over 20,000 monsters all over a dark forest on every tick, and restores exactly', () => {
  const game = startBundled({ scene: 'swarm' });
  const first = new Set(game.entities('monster').map(({ id }) => id));
  let fewest = first.size;
  for (let tick = 0; tick < 3600; tick++) fewest = Math.min(fewest, game.step().pool(Monster).count);
  const { state, kinds, tuning } = game.snapshot();
  expect([state, Object.values(kinds).filter(({ refused }) => refused)]).toEqual(['play', []]);
  expect(fewest).toBeGreaterThan(23_000);
  expect(game.entities('monster').filter(({ id, y }) => !first.has(id) && y > 6000).length).toBeGreaterThan(500);
  expect(tuning.look.layers.find(({ name }) => name === 'night').backdrop.alpha).toBe(1);
  game.checkRestore();
}, 300_000);
