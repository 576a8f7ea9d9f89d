// Coloured lamps that cast shadows among pillars. Hold the mouse or a finger to call them.
import { color, defineGame, defineKind, integer, move, number } from 'emberfield/sim';

const Lamp = defineKind('lamp', {
  layer: 'lights',
  size: 1,
  body: { shape: 'circle', diameter: 0.03 },
});
const COLOURS = [0xff5030, 0xffb040, 0x30c0ff, 0x9060ff, 0x40e090];
const square = (fill: string, edge: string) =>
  `<svg width="40" height="40"><rect width="40" height="40" fill="${fill}" stroke="${edge}" stroke-width="3"/></svg>`;

export default defineGame({
  name: 'lights',
  scene: { tiles: { size: 40, columns: 32, rows: 18, palette: [], layers: {} } },
  config: {
    lamps: integer(14, { min: 0, max: 300, restart: true }),
    reach: number(520, { min: 50, max: 1200, unit: 'px' }),
    shadows: number(1, { min: 0, max: 1 }),
    night: color('#12121e'),
  },
  assets: {
    images: { floor: square('#b9b4aa', '#99948c'), pillar: square('#55586a', '#3a3c4a') },
    layers: {
      ground: { backdrop: { sprite: 'floor' } },
      lights: { blend: 'light', ambient: 'night', shadows: 'shadows' },
      glow: { blend: 'add' },
    },
    tiles: { pillar: { sprite: 'pillar', solid: true, layer: 'ground' } },
  },
  actions: { call: ['MouseLeft', 'Touch'] },
  kinds: [Lamp],
  start({ world, config, random }) {
    for (let column = 2; column < 31; column += 3)
      for (let row = 2; row < 17; row += 3)
        if (random.chance(0.7)) world.tiles.set('ground', column, row, 'pillar');
    for (let made = 0; made < config.lamps; made++) {
      const [x, y] = [random.between(0, world.width), 50 + random.below(6) * 120];
      world.pool(Lamp).add({
        x,
        y,
        vx: random.between(-90, 90),
        vy: random.between(-90, 90),
        tint: COLOURS[made % 5],
      });
    }
  },
  systems: [
    function drift({ world, steering, input, config }) {
      if (input.down('call')) steering.seek(Lamp, input.pointer, { speed: 200, lag: 1 });
      for (const lamp of world.pool(Lamp)) {
        lamp.size = config.reach;
        if (lamp.x < 0 || lamp.x > world.width)
          lamp.vx = Math.abs(lamp.vx) * (lamp.x < 0 ? 1 : -1);
        if (lamp.y < 0 || lamp.y > world.height)
          lamp.vy = Math.abs(lamp.vy) * (lamp.y < 0 ? 1 : -1);
      }
    },
    move,
    function bounce({ collisions }) {
      collisions.stopAtWalls(Lamp, { bounce: 1 });
    },
  ],
  draw({ world }, sketch) {
    for (const lamp of world.pool(Lamp)) {
      sketch.moveWith(lamp);
      sketch.sprite('glow', 'disc', lamp.x, lamp.y, 12);
    }
  },
  hud: ({ world }) => `${world.pool(Lamp).count} lamps`,
});
