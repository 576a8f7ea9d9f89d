import { loadBundledGame } from 'emberfield/testing';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diskFolder } from '../../../engine/testing/disk-folder.ts';
import { goodPlayer } from './legions-pilot.js';

const start = await loadBundledGame('legions');
const { tiles, world } = JSON.parse(readFileSync('games/legions/scenes/skirmish.scene.json', 'utf8'));

const blue = (breed, x, y, more) => ({ kind: 'company', team: 0, breed, x, y, ...more });
/** A company that is led gets a second player who does nothing, so the computer leaves it alone. */
const red = (breed, x, y, more) => blue(breed, x, y, { team: 1, angle: Math.PI, isLed: 1, ...more });
function field(things, { map, set, ...options } = {}) {
  const entities = things.map((thing, id) => ({ id: `thing-${id}`, ...thing }));
  const game = start({
    state: 'play',
    set: { 'look.fog': false, ...set },
    scene: { world, entities, tiles: map && tiles },
    ...options,
  });
  if (things.some(({ isLed }) => isLed)) game.player(1).join();
  return game;
}
const unitsOf = (game, team) => game.entities('unit').filter((unit) => unit.team === team);
const companyOf = (game, team) => game.entities('company').find((company) => company.team === team);
const order = (game, x, y, to) => game.press('Digit4').step().send('order', { from: { x, y }, to });

test.each([
  ['spearmen', 'riders'],
  ['riders', 'archers'],
  ['archers', 'spearmen'],
])('%s beat %s, whoever attacks', (winner, loser) => {
  for (const [first, second] of [
    [winner, loser],
    [loser, winner],
  ]) {
    const game = field([blue(first, 1000, 1000), red(second, 1600, 1000)], { isChecked: false });
    order(game, 1600, 1000).stepUntil(() => [...game.pool({ name: 'company' })].some(({ fleeing }) => fleeing), 9000);
    expect(
      game
        .entities('company')
        .filter(({ fleeing }) => fleeing)
        .map(({ breed }) => breed),
    ).toEqual([loser]);
  }
});

test('arrows take time to fly, some miss, and none hurts its own side', () => {
  const game = field([blue('archers', 1000, 1000), red('spearmen', 1380, 1000)], {
    set: { 'arrows.harm': 0.05, 'company.alert': 0, 'spearmen.speed': 0 },
  });
  const harm = (team) => unitsOf(game, team).reduce((sum, { life }) => sum + 1 - life, 0);
  game.stepUntil(() => game.pool({ name: 'arrow' }).count > 0);
  const shot = new Set();
  for (let tick = 0; tick < 180; tick++) {
    for (const { id } of game.step().entities('arrow')) shot.add(id);
    if (tick === 20) expect(harm(1)).toBe(0);
  }
  const hits = harm(1) / ((0.05 * 2.6) / 1.2) / (shot.size - game.entities('arrow').length);
  expect([hits > 0.3, hits < 0.9, harm(0)]).toEqual([true, true, 0]);
});

test('riders push through a company that holds spearmen up', () => {
  const [riders, spearmen] = ['riders', 'spearmen'].map((breed) => {
    const set = {
      'arrows.rate': 0,
      'riders.speed': 44,
      'riders.blow': 0,
      'spearmen.blow': 0,
      'archers.blow': 0,
      'company.alert': 0,
    };
    const game = field([blue(breed, 1000, 1000), red('archers', 1250, 1000)], { set, isChecked: false });
    const own = unitsOf(order(game, 1250, 1000).step(1200), 0);
    return own.filter(({ x }) => x > companyOf(game, 1).x).length / own.length;
  });
  expect(riders).toBeGreaterThan(spearmen + 0.3);
});

test('a broken company flees to its keep, takes no order, and rallies', () => {
  const game = field(
    [blue('spearmen', 2000, 1000, { morale: 0 }), { kind: 'hold', team: 0, isKeep: 1, x: 500, y: 800 }],
    { set: { 'company.rally': 0 } },
  );
  order(game.step(30), 3000, 1000).step(600);
  expect(companyOf(game, 0)).toMatchObject({ fleeing: 1, goalX: 500, x: expect.toSatisfy((x) => x < 1600) });
  expect(companyOf(game.set('company.rally', 0.3).step(180), 0).fleeing).toBe(0);
});

test('a host crosses one bridge without a jam, and forms its line beyond', () => {
  const game = field(
    [0, 1, 2, 3, 4, 5].map((at) => blue('spearmen', 1300 + (at % 2) * 180, 1380 + Math.floor(at / 2) * 300)),
    { map: true, isChecked: false },
  );
  const units = unitsOf(order(game, 3000, 1300, { x: 3000, y: 2000 }).step(5400), 0);
  expect(units.filter(({ x }) => x < 2100)).toEqual([]);
  expect(units.filter(({ x, y, postX, postY }) => Math.hypot(x - postX, y - postY) > 26).length).toBeLessThan(
    units.length * 0.05,
  );
});

test('a stronghold is taken by standing there and raises companies, and taking the keep wins', () => {
  const holds = [
    { kind: 'hold', x: 1000, y: 1000 },
    { kind: 'hold', team: 1, isKeep: 1, x: 2000, y: 1000 },
  ];
  const game = field([blue('riders', 1000, 1000), ...holds], {
    set: { 'holds.muster': 10, 'holds.siege': 3, 'company.most': 2, 'works.shots': 0 },
  });
  for (const hold of game.pool({ name: 'hold' })) hold.muster = -100;
  expect([game.step(500).entities('hold')[0].team, game.step(60).entities('hold')[0].team]).toEqual([2, 0]);
  expect(game.step(1500).entities('company')).toHaveLength(2);
  order(game, 2000, 1000).stepUntil(() => game.state === 'over', 3000);
  expect(game.context.variables.winner).toBe(0);
});

test('palisades change the way, never close the last one, and are hacked down', () => {
  const holds = [400, 2600].map((x) => ({ kind: 'hold', x, y: 1680 }));
  const game = field([...holds, red('spearmen', 2500, 1000)], {
    map: true,
    set: { 'works.palisade': 1, 'works.hacking': 0.06 },
  });
  const distance = () => game.context.steering.wayTo({ x: 1700, y: 1680 }, { x: 2300, y: 1680 }).distance;
  const open = distance();
  const across = (x, y) =>
    game
      .send('erect', { isTower: false, from: { x, y: y - 90 }, to: { x, y: y + 90 } })
      .step()
      .snapshot().events;
  expect([across(1968, 1680), across(1920, 816), distance() > open * 2]).toEqual([[], [], true]);
  expect(across(1728, 2496)).toEqual([{ name: 'refused 0', payload: 'That would close the last way' }]);
  const built = game.entities('work').length;
  Object.assign([...game.pool({ name: 'company' })][0], { goalX: 2050, goalY: 1680, isUnformed: 1 });
  game.stepUntil(() => game.pool({ name: 'work' }).count < built, 3000);
  expect(distance()).toBeCloseTo(open);
});

test('a company that is taken away takes its soldiers along, and a soldier with no company does no harm', () => {
  const game = field([blue('spearmen', 1000, 1000)]).step(20);
  game.pool({ name: 'company' }).first().destroy();
  expect(game.step().entities('unit')).toEqual([]);
  game.pool({ name: 'unit' }).add({ x: 9, y: 9, vx: 900 });
  expect(game.step(60).entities('unit')).toMatchObject([{ pace: expect.toSatisfy(Number.isFinite) }]);
});

describe('the computer', () => {
  const keeps = [400, 5000].map((x, team) => ({ kind: 'hold', team, isKeep: 1, x, y: 1700 }));
  const free = (...values) => ({ ...red(...values), isLed: 0 });
  const set = { 'look.fog': true, 'holds.muster': 600, 'computer.patience': 0.1 };

  test('scouts an unseen stronghold with riders, and knows nothing of an enemy in the fog', () => {
    const game = field(
      [...keeps, { kind: 'hold', x: 4000, y: 400 }, free('riders', 4600, 1700), blue('archers', 3950, 2000)],
      { set },
    );
    expect(companyOf(game.step(5), 1)).toMatchObject({ goalX: 4000, quarry: 0 });
  });

  test('sends a far company to defend its keep', () => {
    const game = field([...keeps, free('spearmen', 1500, 300), blue('spearmen', 4600, 1700)], { set });
    expect(companyOf(game.step(5), 1).quarry).toBe(companyOf(game, 0).id);
  });

  test('sends riders round to the flank, and then in', () => {
    const game = field([...keeps, free('riders', 3560, 1200), blue('archers', 3010, 1200)], {
      set: { ...set, 'company.sight': 700 },
    });
    const goal = () => (({ goalX, goalY }) => Math.abs(goalY - 1200) - Math.abs(goalX - 3010))(companyOf(game, 1));
    game.step(5);
    expect(goal()).toBeGreaterThan(300);
    game.stepUntil(() => companyOf(game, 1).fighting, 1500);
    expect(Math.abs(Math.sin(companyOf(game, 1).facing))).toBeGreaterThan(0.7);
  });

  test.each([
    ['beats a player who does nothing', () => () => {}, false, [480, 780]],
    ['loses to a good player', goodPlayer, true, [200, 780]],
  ])(
    '%s, in minutes',
    (_, pilot, won, [least, most]) => {
      const game = start({ state: 'play', isChecked: false });
      for (const decide = pilot(game); game.state === 'play' && game.context.world.time < most; game.step(120))
        decide();
      expect([game.state, game.context.variables.winner === 0, game.context.world.time > least]).toEqual([
        'over',
        won,
        true,
      ]);
    },
    300_000,
  );
});

test('a skirmish with orders and towers restores, saves and replays alike', () => {
  const game = start({ state: 'play' });
  order(game, 2600, 1700)
    .send('erect', { isTower: true, from: { x: 1300, y: 1600 } })
    .step(300);
  const [saved, replay, hash] = [game.save(), game.replay(), game.hash()];
  game.checkRestore(60);
  const later = game.load(saved).step(130).hash();
  expect(game.openReplay(replay).step(game.end).hash()).toBe(hash);
  expect(game.step(130).hash()).toBe(later);
});

test('the battle starts in play with 100,000, who fight within seconds, and has half of them after 30', () => {
  const game = start({ scene: 'battle', isChecked: false });
  const soldiers = () => game.pool({ name: 'unit' }).count;
  const first = soldiers();
  expect([game.state, first >= 100_000]).toEqual(['play', true]);
  game.step(420);
  expect(soldiers()).toBeLessThan(first - 50);
  game.step(1380);
  expect([soldiers() > first / 2, soldiers() < first - 3000]).toEqual([true, true]);
}, 300_000);

test('its source is under 1,500 lines', () => {
  const sources = diskFolder('games/legions').files.filter((file) => /\.(ts|css)$/.test(file));
  expect(sources.length).toBeGreaterThan(10);
  expect(
    sources.flatMap((file) => readFileSync(`games/legions/${file}`, 'utf8').trimEnd().split('\n')).length,
  ).toBeLessThan(1500);
});

describe('for two', () => {
  const pair = (set) => {
    const game = start({ state: 'play', set });
    return [game, game.player(1).join()];
  };
  const led = (game, team) => game.entities('company').filter((each) => each.team === team && each.isMarching).length;

  test('the second player takes red from the computer, sees through its fog, and gives it back on leaving', () => {
    const [game, second] = pair();
    game.step(300);
    expect([led(game, 1), game.snapshot({ player: 1 }).fog.team]).toEqual([0, 1]);
    const withoutHud = game.runner.pack(new ArrayBuffer(0), { zoom: 1, player: 1 }, false);
    expect(withoutHud.fog.team).toBe(1);
    second.press('Digit3').send('order', { from: { x: 3500, y: 1680 } });
    game.step(2);
    expect([led(game, 0), led(game, 1)]).toEqual([0, 3]);
    second.leave();
    expect(led(game.step(130), 1)).toBeGreaterThan(3);
  });

  test('together, both lead blue with selections of their own, and the computer leads red', () => {
    const [game, second] = pair({ together: true });
    game.press('Digit2');
    second.press('Digit3');
    game.step(300);
    expect([0, 1].map((player) => game.snapshot({ player }).hud.selection.length)).toEqual([4, 3]);
    expect([game.snapshot({ player: 1 }).fog.team, led(game, 1) > 0]).toEqual([0, true]);
  });

  test('no payload that fits its shape stops the game', () => {
    const [game, second] = pair();
    const numbers = [0, -1e7, 1e7, 24, 4300, 1680];
    for (let count = 0; count < 216; count++) {
      const [x, y, slack] = [1, 6, 36].map((period) => numbers[Math.floor(count / period) % 6]);
      const given = { from: { x, y }, to: [undefined, { x, y }, { x: y, y: slack }][(count % 7) % 3], slack };
      second
        .send('select', given)
        .send('tap', given)
        .send('erect', { ...given, isTower: count % 2 === 0 });
      game.step();
      second.press('Digit4').send('order', given);
      game.step(2);
    }
    expect(game.entities('company').every(({ goalX, goalY }) => Number.isFinite(goalX + goalY))).toBe(true);
  });
});
