// A platformer whose level is drawn in letters. Run with the arrows, and jump with Space.
import {
  defineGame,
  defineKind,
  directionActions,
  footing,
  move,
  number,
} from 'emberfield/sim';

const CELL = 32;
const LEVEL = `
#..............................#
#..........................oo..#
#.......ooo...............####.#
#.......===.......oo...........#
#.oo.............####..===.....#
#####........===...............#
#..........................oo..#
#......===...........ooo..===..#
#...................#####......#
#..oo......ooo.................#
#..===....#####...===..........#
#.........#####..........===...#
#.@.....#######..............o.#
#######################..#######
#######################oo#######
################################`
  .trim()
  .split('\n');

const Hero = defineKind('hero', {
  sprite: 'hero',
  body: { shape: 'box' },
  fields: { ...footing },
});
const Coin = defineKind('coin', {
  radius: 7,
  body: { shape: 'circle' },
  defaults: { tint: '#ffd76e' },
});
const svg = (width: number, shapes: string) =>
  `<svg width="${width}" height="32">${shapes}</svg>`;

export default defineGame({
  name: 'platformer',
  view: { width: 32 * CELL, height: 16 * CELL },
  scene: {
    background: '#27406b',
    tiles: { size: CELL, columns: 32, rows: 16, palette: [], layers: {} },
  },
  config: {
    speed: number(230, { min: 0, max: 600, unit: 'px/s' }),
    jump: number(620, { min: 0, max: 1500, unit: 'px/s' }),
    gravity: number(1700, { min: 0, max: 5000, unit: 'px/s²' }),
  },
  assets: {
    images: {
      hero: svg(
        22,
        '<rect width="22" height="32" rx="7" fill="#ff7a59"/><path d="M12 9v6m5-6v6" stroke="#222" stroke-width="3"/>',
      ),
      earth: svg(
        32,
        '<path d="M0 0h32v32H0z" fill="#6b4a35"/><path d="M5 9h6v3H5zm14 12h7v3h-7z" fill="#573a29"/>',
      ),
      grass: svg(
        32,
        '<path d="M0 0h32v32H0z" fill="#6b4a35"/><path d="M0 0h32v7l-8 3-8-3-8 3-8-3z" fill="#6fc25b"/>',
      ),
      plank: svg(32, '<path d="M0 0h32v7H0z" fill="#d9a566"/>'),
    },
    tiles: {
      earth: { sprite: 'earth', solid: true, layer: 'main' },
      grass: { sprite: 'grass', solid: true, layer: 'main' },
      plank: { sprite: 'plank', solid: [0, 0, 1, 0.2], oneWay: true, layer: 'main' },
    },
    emitters: { glitter: { life: 0.4, tint: '#ffe9a0' } },
    sounds: {
      coin: { volume: 0.3, voices: [{ wave: 'square', pitch: 'B5 E6', seconds: 0.06 }] },
    },
  },
  actions: { ...directionActions, jump: ['Space', 'PadA', 'TouchA'] },
  kinds: [Coin, Hero],
  contacts: [[Hero, Coin]],
  start({ world }) {
    LEVEL.forEach((line, row) =>
      [...line].forEach((letter, column) => {
        const place = { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
        if (letter === '#')
          world.tiles.set(
            'main',
            column,
            row,
            LEVEL[row - 1]?.[column] === '#' ? 'earth' : 'grass',
          );
        if (letter === '=') world.tiles.set('main', column, row, 'plank');
        if (letter === 'o') world.pool(Coin).add(place);
        if (letter === '@') world.pool(Hero).add(place);
      }),
    );
  },
  systems: [
    function run({ world, input, config, dt }) {
      const hero = world.pool(Hero).first()!;
      hero.vx = input.axis('left', 'right') * config.speed;
      hero.vy =
        hero.onFloor && input.pressed('jump')
          ? -config.jump
          : hero.vy + config.gravity * dt;
      if (input.released('jump') && hero.vy < 0) hero.vy /= 2;
      if (hero.vx !== 0) hero.flipX = Number(hero.vx < 0);
      hero.dropping = Number(input.pressed('down'));
    },
    move,
    function collect({ world, collisions, effects }) {
      collisions.stopAtWalls(Hero, { walks: true });
      const { count, b: coins } = collisions.contacts(Hero, Coin);
      for (const row of coins.subarray(0, count)) {
        const coin = world.pool(Coin).at(row);
        effects.burst('glitter', coin.x, coin.y);
        effects.sound('coin');
        coin.destroy();
      }
    },
  ],
  hud: ({ world }) =>
    world.pool(Coin).count > 0
      ? `${world.pool(Coin).count} coins to go`
      : 'You have them all!',
});
