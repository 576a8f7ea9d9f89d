// The light, the snow and the flames, and what the HUD is told.
import { lerp, lookOf, type Sketch } from 'emberfield/sim';
import { calendarOf, SEASONS } from './calendar.ts';
import { Chore, Field, GOODS, House, Settler, Site, STONE, Store, Tree, type HouseEntity } from './kinds.ts';
import { projection, type HomesteadTick } from './setup.ts';
import { lackOf } from './systems/building.ts';

export const looks = [
  lookOf(Settler, {
    shadow: { width: 0.6, height: 0.28, alpha: 0.3 },
    bar: { field: 'health', y: -1.2, width: 0.7, tint: '#ff6b5e' },
    far: { sprite: 'disc', below: 4, size: 0.6, least: 1.5 },
  }),
  lookOf(Tree, { far: { sprite: 'traces/2', below: 6, size: 0.9, least: 2 } }),
  lookOf(Chore, { height: 'lift' }),
  lookOf(Site, { bar: { field: 'progress', y: -0.3, width: 0.4, height: 0.03, tint: '#ffd45e' } }),
  lookOf(House, { bar: { field: 'whole', y: -0.75, width: 0.4, height: 0.03, tint: '#ff6b5e' } }),
];

/** What the sun adds to the night's own light: red, green and blue, when it is low and when it is high. */
const LOW_SUN = [169, 80, 0];
const HIGH_SUN = [169, 157, 103];
/** A window's light is left out where it would be smaller than this many pixels of the screen. */
const LEAST_GLOW = 6;
/** A burning house's flames, back to front: where each stands on its picture, and how fierce the fire must be for it. */
const TONGUES = [
  { right: 28, up: 24, size: 30, from: 0.5 },
  { right: -32, up: 30, size: 32, from: 0.25 },
  { right: -6, up: 28, size: 48, from: 0 },
  { right: 10, up: 14, size: 28, from: 0.15 },
  { right: -38, up: 3, size: 15, from: 0.6 },
  { right: 37, up: 3, size: 15, from: 0.7 },
];

export function draw(tick: HomesteadTick, sketch: Sketch): void {
  const { world } = tick;
  const { daylight, snow, dryness } = calendarOf(tick);
  const whole = [world.width / 2, world.height / 2, world.width, world.height] as const;
  sketch.rect('ground', ...whole, { tint: 0xc2a24a, alpha: dryness * 0.45 });
  sketch.rect('ground', ...whole, { tint: 0xeef3fb, alpha: snow * 0.92 });

  const sight = sketch.sightOf('lights');
  const [red, green, blue] = LOW_SUN.map((low, at) => Math.round(lerp(low, HIGH_SUN[at], daylight)));
  const sun = { tint: (red << 16) | (green << 8) | blue, alpha: Math.min(daylight * 1.3, 1) };
  sketch.rect('lights', sight.x, sight.y, sight.width * 2, sight.height * 2, sun);

  const houses = world.pool(House);
  const { x, y, dwellers, fire } = houses.columns;
  const window = { tint: 0xffb45a, alpha: 1 - daylight };
  const hasGlow = daylight < 1 && sketch.pixel * LEAST_GLOW < 190;
  for (let row = 0; row < houses.count; row++) {
    if (hasGlow && dwellers[row] > 0) sketch.sprite('lights', 'disc', x[row] + 10, y[row] + 10, 190, window);
    if (fire[row] === 0) continue;
    sketch.sprite('lights', 'disc', x[row], y[row], 420, { tint: 0xff7a28, alpha: fire[row] * (1 - daylight) });
    drawFire(sketch, houses.at(row), world.time);
  }
}

function drawFire(sketch: Sketch, { x, y, fire, whole }: HouseEntity, time: number): void {
  const onHouse = (right: number, up: number) => projection.above({ x: x + right / 2, y: y - right / 2 }, up);
  const roof = onHouse(-10, 30);
  sketch.sprite('flames', 'puff', roof.x, roof.y, 84, { tint: 0x1c1410, alpha: Math.min(fire * 0.5 + 1 - whole, 0.9) });
  for (const [at, { right, up, size, from }] of TONGUES.entries()) {
    if (fire <= from) continue;
    const foot = onHouse(right, up);
    const frame = Math.floor(time * 9 + at * 1.7 + x) % 4;
    sketch.sprite('flames', `flame/${frame}`, foot.x, foot.y, size * lerp(0.45, 1, (fire - from) / (1 - from)));
  }
}

export type HomesteadHud = ReturnType<typeof hud>;

export function hud(tick: HomesteadTick) {
  const { world, config, variables } = tick;
  const { days, season, daysToWinter, outside, wind } = calendarOf(tick);
  const stores = world.pool(Store);
  const stock = GOODS.map(() => 0);
  for (let at = 0; at < stores.count * GOODS.length; at++) stock[at % GOODS.length] += stores.columns.stock[at];
  const settlers = world.pool(Settler).count;
  return {
    day: Math.floor(days) + 1,
    season: SEASONS[season],
    daysToWinter,
    outside: Math.round(outside),
    wind,
    settlers,
    dead: variables.dead,
    beds: world.pool(House).count * config.hearths.beds,
    fields: world.pool(Field).count,
    stock,
    waitsForStone: stock[STONE] === 0 && [...world.pool(Site)].some((site) => lackOf(tick, site)?.good === STONE),
    news: variables.news.filter(({ time }) => world.time - time < 8),
    used: variables.used,
    isBuilt: config.valley.isBuilt,
    seconds: world.time,
  };
}
