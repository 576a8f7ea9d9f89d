import { cos, sin, TAU } from 'emberfield/sim';
import { Alien } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Pixels: the first ring's radius, the gap between rings, and an escort's size and share of its ring. */
const INNERMOST = 92;
const GAP = 29;
const SIZE = 30;
const SPACING = 26;

const crab = { sprite: 'crab-snap', color: 0x8dff7a };
const jelly = { sprite: 'jelly-swim', color: 0xb98cff };
const moth = { sprite: 'moth-flap', color: 0x5fd8ff };

/** By the carrier's pattern. Round rings turn against each other; lobed ones would cross, so they turn as one. */
const ESCORTS = [
  { lobes: 3, inner: crab, outer: jelly },
  { lobes: 0, inner: jelly, outer: moth },
  { lobes: 6, inner: moth, outer: crab },
  { lobes: 5, inner: moth, outer: jelly },
];

function musterRing({ world }: SpaceTick, carrier: number, ring: number): void {
  const aliens = world.pool(Alien);
  const { x, y, size, color, orbitX, orbitY, spin, leader, pattern, rings } = aliens.columns;
  const { lobes, inner, outer } = ESCORTS[pattern[carrier] % ESCORTS.length];
  const breed = ring * 2 < rings[carrier] ? inner : outer;
  const radius = INNERMOST + ring * GAP;
  const count = Math.floor((TAU * radius) / SPACING);
  for (let place = 0; place < count; place++) {
    const angle = (place * TAU) / count;
    const reach = radius * (1 + 0.12 * sin(lobes * angle));
    const row = aliens.spawn(x[carrier] + reach * cos(angle), y[carrier] + reach * sin(angle));
    if (row < 0) return;
    aliens.show(row, breed.sprite, angle);
    size[row] = SIZE;
    color[row] = breed.color;
    orbitX[row] = x[row] - x[carrier];
    orbitY[row] = y[row] - y[carrier];
    spin[row] = (lobes || ring) % 2 ? 0.25 : -0.25;
    leader[row] = aliens.handle(carrier);
  }
}

/** Surrounds each alien that has `rings` with its escorts. */
export function musterEscorts(tick: SpaceTick): void {
  for (const { row, rings } of tick.world.pool(Alien)) {
    for (let ring = 0; ring < rings; ring++) musterRing(tick, row, ring);
  }
}
