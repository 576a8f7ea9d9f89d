import { loadBundledGame, loadGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import spaceAttack from '../../../games/space-attack/game.ts';
import { Alien, Bomb } from '../../../games/space-attack/kinds.ts';
import { pilot } from './space-attack-pilot.js';

const start = await loadGame(spaceAttack, 'games/space-attack');
const startBundled = await loadBundledGame('space-attack');
const near = (value) => expect.closeTo(value, 1);
const shipOf = (game) => game.entities('ship')[0];
const variablesOf = (game) => game.context.variables;

/** The ship, and aliens where the test puts them. Unless told, they neither march nor drop bombs. */
function range(aliens = [{ x: 100, y: 100 }], set = {}) {
  const entities = [{ kind: 'ship', x: 400, y: 565 }, ...aliens].map((values, index) => ({
    id: `${index}`,
    kind: 'alien',
    ...values,
  }));
  return start({ scene: { entities }, state: 'play', set: { 'aliens.speed': 0, 'aliens.bombRate': 0, ...set } });
}

function bombShip(game) {
  game.pool(Bomb).add({ x: shipOf(game).x, y: shipOf(game).y });
  return game.step();
}

function clearWave(game) {
  for (const alien of game.pool(Alien)) alien.destroy();
  return game.step(61);
}

describe('the ship', () => {
  test('it is 60 px wide and starts centred, 5 px above the bottom edge', () => {
    expect(start({ state: 'play' }).entities('ship')).toMatchObject([{ x: 400, y: 565, size: 60 }]);
    expect(shipOf(range(undefined, { 'ship.size': 100, 'ship.margin': 20 }))).toMatchObject({ y: 530, size: 100 });
  });

  test.each([250, 5000])('at %i px/s it stays on screen', (speed) => {
    const game = range(undefined, { 'ship.speed': speed });
    expect(shipOf(game.hold('ArrowLeft').hold('ArrowUp').step(200))).toMatchObject({ x: 30, y: 565 });
    expect(shipOf(game.release('ArrowLeft').hold('ArrowRight').step(200)).x).toBe(770);
  });

  test('held keys move it 250 px a second and fire every 0.4 s, both at once', () => {
    const game = range().hold('ArrowRight').hold('Space').step(50);
    expect(shipOf(game).x).toBe(650);
    expect(game.entities('rocket').map(({ x }) => x)).toEqual([400, 500, 600]);
  });

  test('tapping Space fires no faster than holding it', () => {
    const game = range();
    for (let tick = 0; tick < 40; tick++) game.press('Space').step();
    expect(game.entities('rocket')).toHaveLength(2);
  });

  test('a gamepad starts, moves and fires', () => {
    const game = start().press('PadA').step().hold('StickLeft', 0.5).hold('PadRT').step(10);
    expect([shipOf(game).x, game.entities('rocket').length]).toEqual([375, 1]);
  });

  test('the Space that starts or resumes does not fire', () => {
    const game = start().hold('Space').step(10);
    expect([game.state, game.entities('rocket')]).toEqual(['play', []]);
    expect(game.release('Space').press('KeyP').step().state).toBe('paused');
    expect([game.hold('Space').step(10).state, game.entities('rocket')]).toEqual(['play', []]);
  });
});

describe('rockets', () => {
  test("one is 30 px long and rises from the ship's middle at 500 px a second, or at a speed tuned in flight", () => {
    const game = range().press('Space').step(10);
    expect(game.entities('rocket')).toMatchObject([{ x: 400, y: 465, size: 30 }]);
    expect(game.set('rocket.speed', 1000).step(10).entities('rocket')).toMatchObject([{ y: 265 }]);
  });

  test('they are removed as they leave the screen, so a minute of fire never piles them up', () => {
    const game = range().press('Space').step(58);
    expect(game.entities('rocket')).toMatchObject([{ y: -15 }]);
    expect(game.step().entities('rocket')).toEqual([]);
    expect(game.hold('Space').step(3000).entities('rocket')).toHaveLength(2);
  });

  test.each([500, 11_000])('at %i px/s one is spent on the first alien in its way, and scores', (speed) => {
    const game = range(
      [
        { x: 400, y: 20 },
        { x: 400, y: 70 },
      ],
      { 'rocket.speed': speed },
    );
    game.press('Space').step(60);
    expect([game.entities('alien'), game.entities('rocket'), variablesOf(game).score]).toMatchObject([
      [{ y: 20 }],
      [],
      10,
    ]);
  });

  test('an armoured alien takes two', () => {
    const game = range([{ x: 400, y: 400, health: 2 }]);
    expect(game.press('Space').step(20).entities('alien')).toMatchObject([{ health: 1 }]);
    expect(game.press('Space').step(20).entities('alien')).toEqual([]);
  });
});

describe('aliens', () => {
  test('level 1 is five rows of ten, all animated', () => {
    const game = start({ state: 'play' });
    const aliens = game.entities('alien');
    expect([aliens.length, ...['y', 'x'].map((axis) => new Set(aliens.map((alien) => alien[axis])).size)]).toEqual([
      50, 5, 10,
    ]);
    expect(new Set([...game.pool(Alien)].map(({ showing }) => showing))).toEqual(new Set(['jelly-swim', 'crab-snap']));
  });

  test('they march as one, and step down and turn at each edge', () => {
    const game = range(
      [
        { x: 100, y: 100 },
        { x: 679, y: 200 },
      ],
      { 'aliens.speed': 100 },
    );
    expect(game.step(50).entities('alien')).toMatchObject([
      { x: 200, y: 100 },
      { x: 779, y: 200 },
    ]);
    expect(game.step(2).entities('alien')).toMatchObject([
      { x: 199, y: 116 },
      { x: 778, y: 216 },
    ]);
    expect(game.step(91).entities('alien')).toMatchObject([
      { x: 22, y: 132 },
      { x: 601, y: 232 },
    ]);
  });

  test('they speed up as they thin out', () => {
    const game = start({ state: 'play' });
    const speeds = [0, 25, 24].map((fallen) => {
      for (let row = 0; row < fallen; row++) game.pool(Alien).destroy(row);
      return game.step(2).entities('alien')[0].vx;
    });
    expect(speeds).toEqual([32, 48, near(152.5)]);
  });

  test('one with a spin circles its centre', () => {
    const game = range([{ x: 500, y: 200, orbitX: 100, spin: Math.PI / 2 }]);
    expect(game.step(50).entities('alien')).toMatchObject([{ x: near(400), y: near(300) }]);
  });

  test('they drop bombs at the set rate, which fall and are removed off screen', () => {
    const game = range(undefined, { 'aliens.bombRate': 100 }).step(10);
    expect(game.entities('bomb')).toMatchObject(Array(20).fill({ x: 100, vx: 0, vy: 190 }));
    expect(game.set('aliens.bombRate', 0).step(140).entities('bomb')).toEqual([]);
  });

  test('one that aims throws its bombs at the ship', () => {
    const game = range([{ x: 250, y: 100, aims: 1 }], { 'aliens.bombRate': 50 }).step();
    expect(variablesOf(game.set('aliens.bombRate', 0).step(140)).lives).toBe(2);
  });

  test('reaching the height of the ship ends the game, whatever lives are left', () => {
    expect(range([{ x: 100, y: 514 }]).step(100).state).toBe('play');
    const game = range([{ x: 100, y: 515 }]).step(61);
    expect([game.state, variablesOf(game).won]).toEqual(['over', false]);
  });
});

describe('lives and levels', () => {
  test.each([190, 4000])('a bomb at %i px/s costs one of three lives, and one that misses costs none', (speed) => {
    const game = range(
      [
        { x: 100, y: 100 },
        { kind: 'bomb', x: 400, y: 125 },
        { kind: 'bomb', x: 435, y: 300 },
      ],
      { 'bomb.speed': speed },
    );
    expect([variablesOf(game).lives, variablesOf(game.step(200)).lives]).toEqual([3, 2]);
  });

  test('after a hit the ship is safe for 1.5 s', () => {
    const game = bombShip(range());
    expect(variablesOf(bombShip(game.step(40))).lives).toBe(2);
    expect(variablesOf(bombShip(game.step(35))).lives).toBe(1);
  });

  test('each cleared wave loads a tougher, faster formation with score and lives kept, and the sixth wins', () => {
    const game = bombShip(start({ state: 'play' }));
    variablesOf(game).score = 120;
    const seen = [];
    while (game.state === 'play') {
      const aliens = game.step().entities('alien');
      const { level, score, lives } = variablesOf(game);
      const health = aliens.reduce((sum, alien) => sum + alien.health, 0);
      seen.push([game.scene, level, score, lives, health, aliens.find(({ spin }) => !spin)?.vx]);
      clearWave(game);
    }
    expect(seen).toEqual([
      ['classic', 1, 120, 2, 50, 32],
      ['level-2', 2, 120, 2, 55, near(33.9)],
      ['level-3', 3, 120, 2, 64, near(35.8)],
      ['level-4', 4, 120, 2, 72, near(37.8)],
      ['level-5', 5, 120, 2, 77, undefined],
      ['level-6', 6, 120, 2, 82, near(41.6)],
    ]);
    expect([game.state, variablesOf(game).won]).toEqual(['over', true]);
  });

  test('a held Space goes on firing in the next level', () => {
    const game = clearWave(start({ state: 'play' }).hold('Space')).step();
    expect([game.scene, game.entities('rocket').length]).toEqual(['level-2', 1]);
  });

  test.each(['classic', 'level-3'])(
    'the last life ends a game opened at %s, and Space goes back to level 1',
    (scene) => {
      const game = clearWave(start({ scene, state: 'play', set: { 'aliens.bombRate': 0 } }));
      variablesOf(game).score = 70;
      for (let life = 0; life < 3; life++) bombShip(game).step(80);
      expect([game.state, game.snapshot().hud]).toMatchObject(['over', { score: 70, lives: 0, won: false }]);
      game.press('Space').step();
      expect([game.state, game.scene, variablesOf(game)]).toMatchObject([
        'play',
        'classic',
        { score: 0, lives: 3, level: 1 },
      ]);
    },
  );

  test('a scripted player wins level 1 by keys alone', () => {
    const game = startBundled().press('Space').step();
    for (let tick = 0; tick < 6000 && game.scene === 'classic'; tick++) pilot(game);
    expect([game.scene, variablesOf(game).score]).toEqual(['level-2', 700]);
  });

  test('a checkpoint restores exactly, also across a change of level', () => {
    const game = start({ state: 'play' }).hold('Space').step(100);
    game.checkRestore();
    for (const alien of game.pool(Alien)) alien.destroy();
    game.step().checkRestore();
    expect(game.scene).toBe('level-2');
  });
});

describe('the armada', () => {
  const population = (game) => game.pool(Alien).count + game.pool(Bomb).count;
  const small = (set) => startBundled({ scene: 'armada', set: { 'armada.squadrons': 12, ...set } });

  test('with no input it stays in play with 50,000 aliens and bombs on every tick, and restores exactly', () => {
    const game = startBundled({ scene: 'armada' });
    let least = population(game);
    for (let tick = 0; tick < 3600; tick++)
      least = Math.min(least, game.step().state === 'play' ? population(game) : 0);
    expect(least).toBeGreaterThanOrEqual(50_000);
    expect([game.pool(Alien).refused, game.pool(Bomb).refused]).toEqual([0, 0]);
    game.hold('Space').hold('ArrowUp').checkRestore();
  });

  test('the world and the fleet scale with the number of squadrons', () => {
    const game = small();
    expect([game.pool(Alien).count, game.context.world.width]).toEqual([3624, 4200]);
  });

  test('one shot is a fan of 13 rockets, which are removed as they leave the view and not the world', () => {
    const game = small().press('Space').step();
    const angles = game.entities('rocket').map(({ angle }) => angle);
    expect([angles.length, angles[0], angles[12]]).toEqual([13, near(-0.6), near(0.6)]);
    game.pool(Alien).columns.y.fill(50);
    expect(game.step(80).entities('rocket')).toEqual([]);
  });

  test.each([
    [1, 80],
    [2, 78],
    [3, 25],
    [4, 84],
  ])('pattern %i fires %i bombs in two seconds, which burn out', (pattern, bombs) => {
    const game = range([{ x: 400, y: 300, pattern }], { 'bomb.speed': 10 }).step(100);
    expect(game.entities('bomb')).toHaveLength(bombs);
    expect(game.set('barrage.rate', 0).step(276).entities('bomb')).toEqual([]);
  });

  test("a carrier's blast takes its escorts at double points, and a hit ends the streak but costs no life", () => {
    const game = range(
      [
        { x: 100, y: 50 },
        { x: 400, y: 250, rings: 1 },
      ],
      { 'ship.respawns': true },
    );
    expect(game.entities('alien')).toHaveLength(24);
    game.hold('Space').stepUntil(() => variablesOf(game).streak === 1);
    const [score, escorts] = [variablesOf(game).score, game.entities('alien').length - 1];
    game.release('Space').step(15);
    expect([game.entities('alien').length, variablesOf(game).score - score]).toEqual([1, escorts * 20]);
    expect(variablesOf(bombShip(game))).toMatchObject({ streak: 0, lives: 3 });
  });

  test('a roaming ship flies up, and is hurt by touching an alien and not by passing it', () => {
    const game = range(
      [
        { x: 100, y: 500 },
        { x: 400, y: 200 },
      ],
      { 'ship.roams': true },
    )
      .hold('ArrowUp')
      .step(50);
    expect([shipOf(game).y, variablesOf(game).lives]).toEqual([315, 3]);
    expect(variablesOf(game.step(30)).lives).toBe(2);
  });

  test('destroying it wins, and Space starts the armada again', () => {
    const game = small();
    for (const alien of game.pool(Alien)) alien.destroy();
    expect([game.step(61).state, variablesOf(game).won]).toEqual(['over', true]);
    expect([game.press('Space').step().scene, game.pool(Alien).count]).toEqual(['armada', 3624]);
  });
});
