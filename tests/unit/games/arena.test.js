import { loadBundledGame, loadGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import arena from '../../../games/arena/game.ts';
import { Fighter, Fireball } from '../../../games/arena/kinds.ts';
import { spritesOf } from '../sim/sandbox.js';

const start = await loadGame(arena, 'games/arena');
const near = (value) => expect.closeTo(value, 2);

/** The player at (300, 360), and bots where the test puts them. Nobody casts or, unless told, walks. */
function duel(bots = [{ x: 900, y: 360 }], set = {}) {
  const entities = [{ x: 300, y: 360, human: 1 }, ...bots].map((values, index) => ({
    id: `${index}`,
    kind: 'fighter',
    ...values,
  }));
  const game = start({
    scene: { entities },
    state: 'play',
    set: { calmTime: 0, 'bots.castRate': 0, 'fighter.speed': 0, ...set },
  });
  const ids = game.entities('fighter').map(({ id }) => id);
  const fighter = (index) => game.entities('fighter').find(({ id }) => id === ids[index]);
  const shoot = (values) => game.pool(Fireball).add({ aimX: 1, rangeLeft: 3600, ...values });
  return {
    game,
    ids,
    shoot,
    player: () => fighter(0),
    bot: (index = 0) => fighter(index + 1),
    fireballs: () => game.entities('fireball'),
  };
}

/** A duel just after the player's fireball has hit the bot. */
function afterHit(bot = {}, set = {}) {
  const fight = duel(
    [
      { x: 600, y: 360, ...bot },
      { x: 1200, y: 60 },
    ],
    set,
  );
  fight.shoot({ x: fight.bot().x - fight.bot().radius - 8, y: 360, owner: fight.ids[0] });
  fight.game.step();
  return fight;
}

describe('the start', () => {
  test('a white player and five bots in their colours stand at the centre', () => {
    const fighters = start({ state: 'play' }).entities('fighter');
    expect(fighters).toMatchObject([1, 0, 0, 0, 0, 0].map((human) => ({ x: 640, y: 360, radius: 36, human })));
    expect(fighters[0].tint).toBe(0xffffff);
    const tints = start({ set: { 'bots.count': 200 } })
      .entities('fighter')
      .slice(1)
      .map(({ tint }) => tint);
    expect(new Set(tints)).toEqual(new Set([0xc66f35, 0x008000, 0xc0d6cb, 0x1cce31, 0x9fa0d7, 0xcc99ff]));
  });

  test('Space starts from the centre, P pauses a frozen game, and Space or P resumes', () => {
    const game = start().step(100);
    expect([game.state, game.press('Space').step().state]).toEqual(['menu', 'play']);
    expect(game.entities('fighter')).toMatchObject(Array(6).fill({ x: 640, y: 360 }));
    for (const key of ['Space', 'KeyP']) {
      const frozen = game.step(5).press('KeyP').step().entities('fighter');
      expect([game.step(50).state, game.entities('fighter')]).toEqual(['paused', frozen]);
      expect(game.press(key).step().state).toBe('play');
    }
  });

  test('nobody can cast for four seconds', () => {
    const { game, fireballs } = duel(undefined, { calmTime: 4, 'bots.castRate': 5 });
    for (let tick = 1; tick < 240; tick++) expect(game.press('KeyQ').step() && fireballs()).toEqual([]);
    expect(game.press('KeyQ').step() && fireballs().length).toBeGreaterThan(0);
  });
});

describe('walking', () => {
  const walking = { 'fighter.speed': 108 };

  test('a right click walks there at 108 px/s and stops exactly on the spot', () => {
    const { game, player } = duel(undefined, walking);
    game.point(420.3, 199.6).press('MouseRight').point(0, 0).step(60);
    expect(Math.hypot(player().x - 300, player().y - 360)).toBeCloseTo(108, 2);
    game.step(200);
    expect(player()).toMatchObject({ x: Math.fround(420.3), y: Math.fround(199.6), vx: 0, vy: 0 });
  });

  test('a bot walks to a point, then picks another', () => {
    const { game, bot } = duel(undefined, walking);
    const goals = new Set();
    for (let round = 0; round < 4; round++) {
      const { goalX, goalY } = game.step() && bot();
      game.stepUntil(() => bot().goalX !== goalX);
      expect(bot()).toMatchObject({ x: goalX, y: goalY });
      goals.add(goalX);
    }
    expect(goals.size).toBe(4);
  });

  test.each([
    [72, 108 * Math.SQRT1_2, 7200],
    [18, 108 * Math.SQRT2, 1800],
  ])('radius %d walks at %d px/s and casts %d px', (radius, speed, range) => {
    const { game, player, fireballs } = duel(undefined, walking);
    game.pool(Fighter).first().radius = radius;
    game.point(900, 360).press('MouseRight').press('KeyQ').step();
    expect([player().vx, fireballs()[0].rangeLeft]).toEqual([near(speed), range - 6]);
  });

  test('nobody leaves the map, by walking or by a knockback', () => {
    const { game, player } = duel(undefined, walking);
    game.point(-500, 2000).press('MouseRight').step(400);
    expect(player()).toMatchObject({ x: 36, y: 684 });
    const fight = afterHit({ x: 1230 });
    for (let tick = 0; tick < 60; tick++)
      expect(fight.game.step() && fight.bot().x + fight.bot().radius).toBeLessThan(1280.001);
  });
});

describe('casting', () => {
  test('Q casts an orange fireball at the cursor at once', () => {
    const { game, fireballs } = duel();
    game.point(330, 320).press('KeyQ').step(10);
    expect(fireballs()).toMatchObject([{ x: near(336), y: near(312), radius: near(7.2), tint: 0xffa500 }]);
  });

  test('with quick-cast off, Q arms and one left click casts', () => {
    const { game, fireballs } = duel(undefined, { 'player.quickCast': false });
    expect(game.point(300, 0).press('MouseLeft').step().press('KeyQ').step(5) && fireballs()).toEqual([]);
    game.point(0, 360).press('MouseLeft').step(10).press('MouseLeft').step();
    expect(fireballs()).toMatchObject([{ vx: -360, vy: 0 }]);
  });

  test('a fireball flies 3,600 px, and a change of speed acts on it in flight', () => {
    const { game, fireballs } = duel();
    game.point(0, 360).press('KeyQ').step(100).set('fireball.speed', 1800).step(99);
    expect(fireballs()).toMatchObject([{ x: near(300 - 3570), y: 360 }]);
    expect(game.step() && fireballs()).toEqual([]);
  });

  test('bots cast about once in six seconds', () => {
    const bots = Array.from({ length: 99 }, (_, index) => ({
      x: 500 + (index % 11) * 70,
      y: 40 + Math.floor(index / 11) * 70,
      radius: 12,
    }));
    const { game, fireballs } = duel(bots, { 'bots.castRate': 1 / 6, 'fireball.range': 27 }); // each lives two ticks
    let casts = 0;
    for (let tick = 0; tick < 3600; tick++) casts += game.step() && fireballs().length;
    expect(Math.abs(casts - 990)).toBeLessThan(100);
  });

  test("a bot aims 0.3 s ahead along the target's own velocity", () => {
    const { game, player, bot, fireballs } = duel(undefined, { 'fighter.speed': 108 });
    game.point(300, 0).press('MouseRight').step(5).set('bots.castRate', 5);
    let before;
    game.stepUntil(() => fireballs().length > 0 || !(before = [player(), bot()]));
    const [target, caster] = before;
    const [{ vx, vy }] = fireballs();
    expect(Math.atan2(vy, vx)).toBeCloseTo(Math.atan2(target.y - 108 * 0.3 - caster.y, target.x - caster.x), 5);
  });

  test.each([
    [false, ['left']],
    [true, ['down', 'left']],
  ])('with attackEachOther %s, a bot casts %j', (attackEachOther, ways) => {
    const set = { 'bots.castRate': 5, 'bots.attackEachOther': attackEachOther, 'fireball.range': 30 };
    const { game, ids, fireballs } = duel(
      [
        { x: 900, y: 360 },
        { x: 900, y: 680 },
      ],
      set,
    );
    const seen = new Set();
    for (let tick = 0; tick < 300; tick++) {
      for (const { owner, vx, vy } of game.step() && fireballs())
        if (owner === ids[1]) seen.add(vx < 0 ? 'left' : vy > 0 ? 'down' : 'itself');
    }
    expect([...seen].sort()).toEqual(ways);
  });

  test('two fireballs that touch cancel each other, even head on at ten times the speed', () => {
    const { game, shoot, fireballs } = duel(undefined, { 'fireball.speed': 3600 });
    shoot({ x: 100, y: 50 });
    shoot({ x: 400, y: 50, aimX: -1 });
    shoot({ x: 400, y: 65, aimX: -1 });
    expect(game.step(4) && fireballs()).toMatchObject([{ y: 65 }]);
  });
});

describe('a hit', () => {
  test('removes the fireball, shrinks the victim, and heals the caster up to 72', () => {
    const { game, ids, shoot, player, bot, fireballs } = afterHit();
    expect([fireballs(), bot().radius, player().radius]).toEqual([[], near(28.8), near(39.6)]);
    game.pool(Fighter).first().radius = 70;
    shoot({ x: bot().x, y: 360, owner: ids[0] });
    expect(game.step() && player().radius).toBe(72);
  });

  test('never strikes the caster, and strikes only the first fighter in the way', () => {
    const { game, player, bot } = duel(
      [
        { x: 440, y: 360 },
        { x: 420, y: 360 },
      ],
      { 'fireball.speed': 3600, 'hit.heal': 0 },
    );
    game.point(900, 360).press('KeyQ').step(5);
    expect([player().radius, bot(0).radius, bot(1).radius]).toEqual([36, 36, near(28.8)]);
  });

  test('kills below radius 10', () => {
    expect([afterHit({ radius: 17.3 }).bot()?.radius, afterHit({ radius: 17.1 }).bot()]).toEqual([
      near(10.1),
      undefined,
    ]);
  });

  test('knocks the victim away at 50 radii a second, ×0.9 each tick until below 10, and then it walks on', () => {
    const { game, bot } = afterHit({}, { 'fighter.speed': 108 });
    const { goalX } = bot();
    for (let speed = 28.8 * 50; speed >= 10; speed *= 0.9)
      expect(game.step() && bot()).toMatchObject({ vx: near(speed), vy: 0 });
    const { vx, vy } = game.step() && bot();
    expect([Math.hypot(vx, vy), bot().goalX]).toEqual([near(108 * Math.sqrt(36 / 28.8) * 0.8), goalX]);
  });

  test('slows the victim to 0.8 for one second', () => {
    const { game, bot } = afterHit({}, { 'fighter.speed': 10, 'knockback.speed': 0 });
    const pace = (ticks) => game.step(ticks) && Math.hypot(bot().vx, bot().vy) / (10 * Math.sqrt(36 / 28.8));
    expect([pace(1), pace(59), pace(1)]).toEqual([near(0.8), near(0.8), near(1)]);
  });

  test("throws 20 to 30 particles of the victim's colour, size and speed, which last until the largest is under 1 px", () => {
    const { game, bot } = afterHit({}, { 'fighter.speed': 108 });
    const { buffer, emitters, particles, tuning } = game.snapshot();
    const [floats, words] = [Float32Array, Uint32Array].map((Type) => new Type(buffer, emitters[0].first * 32, 8));
    expect(particles).toBeGreaterThanOrEqual(20);
    expect(particles).toBeLessThanOrEqual(30);
    expect([words[5], floats[3], floats[7]]).toEqual([bot().tint, 36, 108]);
    const rule = {
      count: [20, 30],
      radius: [0, 0.4],
      speed: [20, 20],
      speedKept: 0.85,
      travel: [2, 4],
      radiusKept: 0.98,
      goneBelow: 1,
    };
    expect(tuning.look.emitters[0]).toMatchObject(rule);
    expect(game.stepUntil(() => game.snapshot().particles === 0)).toBe(Math.ceil(Math.log(1 / 14.4) / Math.log(0.98)));
  });
});

test('moving things leave trails that fade 20% a tick', () => {
  const { game } = duel();
  const snapshot = game.point(300, 0).press('KeyQ').step(40).snapshot();
  expect(snapshot.tuning.look.layers.slice(-2)).toMatchObject([{ trailFade: 0.2 }, { trailFade: 0.2 }]);
  expect(spritesOf(snapshot).map(({ trail }) => Math.round(trail[1]))).toEqual([0, 0, -112]);
});

describe('the end', () => {
  test("the dead can't cast, and their fireballs fly on", () => {
    const { game, ids, player, fireballs } = duel(
      [
        { x: 900, y: 360 },
        { x: 900, y: 60 },
      ],
      { 'bots.castRate': 5 },
    );
    game.stepUntil(() => fireballs().some(({ owner }) => owner === ids[1]));
    game.pool(Fighter).get(ids[1]).destroy();
    game.set('bots.castRate', 0).step().set('bots.castRate', 5).step(60);
    expect(fireballs().filter(({ owner }) => owner === ids[1])).toHaveLength(1);
    game.set('bots.castRate', 0).stepUntil(() => player().radius < 36);
  });

  test('the last fighter standing wins, and Space starts afresh', () => {
    const { game, shoot, ids } = duel([{ x: 900, y: 360, radius: 12 }]);
    shoot({ x: 800, y: 360, owner: ids[0] });
    game.stepUntil(() => game.state === 'over', 60);
    expect(game.snapshot().hud).toMatchObject({ won: true, scores: [{ hits: 1, knockouts: 1 }] });
    expect([game.press('Space').step().state, game.snapshot().hud]).toMatchObject([
      'play',
      { won: false, fighters: 2, scores: [{ hits: 0 }] },
    ]);
  });

  test('a player who stands still is burnt out', () => {
    const game = start({ state: 'play' });
    game.stepUntil(() => game.state === 'over');
    expect(game.snapshot().hud.won).toBe(false);
    expect(game.entities('fighter').filter(({ human }) => human)).toEqual([]);
  });
});

describe('brawl', async () => {
  const startBundled = await loadBundledGame('arena');

  test('stays in play at 20,000 bots with no input, and restores exactly', () => {
    const game = startBundled({ scene: 'brawl' });
    const first = new Set(game.entities('fighter').map(({ id }) => id));
    for (let second = 0; second < 20; second++) {
      const { state, kinds } = game.step(60).snapshot();
      expect([state, kinds.fireball.refused]).toEqual(['play', 0]);
      expect(kinds.fighter.count).toBeGreaterThan(19_950);
    }
    expect(game.entities('fighter').filter(({ id }) => !first.has(id)).length).toBeGreaterThan(500);
    game.checkRestore();
  });

  test('thins out with no spawn rate, and brings back a fallen player under the camera', () => {
    const game = startBundled({ scene: 'brawl', set: { 'bots.spawnRate': 0, calmTime: 0, 'hit.damage': 30 } });
    game.pool(Fighter).get(game.context.variables.fighters[0]).destroy();
    expect(game.step(120).pool(Fighter).count).toBeLessThan(17_000);
    const { x, y } = game
      .point(17_000, 9000)
      .press('MouseRight')
      .step(60)
      .pool(Fighter)
      .get(game.context.variables.fighters[0]);
    const { camera } = game.context.world;
    expect([x > 16_050, Math.hypot(camera.x - x, camera.y - y) < 30]).toEqual([true, true]);
  });
});

describe('for several', () => {
  const humans = (game) => game.entities('fighter').filter(({ human }) => human);

  test('each who joins gets a fighter of their own colour, which goes when they do', () => {
    const game = start({ state: 'play' });
    for (const number of [1, 3]) game.player(number).join();
    expect(humans(game.step()).map(({ seat, tint }) => [seat, tint])).toEqual([
      [0, 0xffffff],
      [1, 0x45c4ff],
      [3, 0xffe84d],
    ]);
    game.leave().step(2);
    expect([game.state, humans(game).map(({ seat }) => seat)]).toEqual(['play', [1, 3]]);
  });

  test('with no bots, the last player standing wins, and each has their own score', () => {
    const game = start({ state: 'play', set: { 'bots.play': false, calmTime: 0, 'hit.damage': 30 } });
    game.player(1).join('Bo').point(640, 360);
    expect(game.step(2).entities('fighter')).toHaveLength(2);
    game.player(1).press('KeyQ');
    game.stepUntil(() => game.state === 'over', 200);
    expect(game.snapshot().hud).toMatchObject({
      won: true,
      scores: [
        { isStanding: false, knockouts: 0 },
        { name: 'Bo', isStanding: true, knockouts: 1 },
      ],
    });
  });

  test('the game goes on while any player stands', () => {
    const game = start({ state: 'play' });
    game.player(1).join();
    const fell = (seat) =>
      game.pool(Fighter).get(game.context.variables.fighters[seat]).destroy() ?? game.step(2).state;
    game.step();
    expect([fell(0), fell(1)]).toEqual(['play', 'over']);
  });
});

test('a fireball lights the picture from beyond its edge, and one that is far off is not drawn', () => {
  const game = start({ state: 'play', scene: { world: { width: 9000, height: 720 }, camera: { x: 640, y: 360 } } });
  const marks = () => game.snapshot().marks.map(({ count }) => count);
  const fireball = game.pool(Fireball).add({ x: 600, y: 360 });
  const [inView, reach] = [marks(), (fireball.radius * game.context.config.look.light) / 2];
  const at = (x) => ((fireball.x = x), marks());
  expect([inView.slice(1, 3), at(1280 + reach - 1)[1], at(5000).slice(1, 3)]).toEqual([[1, 1], 1, [0, 0]]);
});
