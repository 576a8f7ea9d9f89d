import { TAU } from 'emberfield/sim';
import { Gem, Heap, Log, Rock } from '../kinds.ts';
import type { LandslideTick } from '../setup.ts';

const STRATA = [0xe8dcc4, 0x8d8a96, 0xe0a46a, 0xb3aca4, 0xb9705a];
/** A stratum is so many rocks thick. */
const THICKNESS = 7;
const GEM_TINTS = [0x4ff0d2, 0xff5fa2, 0x6fb7ff];
const ROW_HEIGHT = Math.sqrt(3) / 2;

/** Rocks lie in coloured strata, which show how they flow. */
export const stratumAt = (depth: number) => STRATA[Math.floor(Math.abs(depth)) % STRATA.length];

/** Fills the hollows of each heap from its bottom up, in staggered rows. */
export function fillHeaps(tick: LandslideTick): void {
  const { world, config, variables } = tick;
  const { spacing, most } = config.rubble;
  const half = spacing / 2;
  const isFree = (x: number, y: number) =>
    [-half, half].every((across) => [-half, half].every((down) => !world.tiles.isSolid(x + across, y + down)));
  let left = most;
  for (const heap of world.pool(Heap)) {
    const [top, right] = [heap.y - heap.height / 2, heap.x + heap.width / 2];
    for (let row = 0, y = top + heap.height; y > top; row++, y -= spacing * ROW_HEIGHT)
      for (let x = right - (row % 2) * half; x > right - heap.width && left > 0; x -= spacing)
        if (isFree(x, y)) left -= addRubble(tick, x, y, heap);
  }
  variables.gems = world.pool(Gem).count;
}

/** Returns how many it added. */
function addRubble(
  { world, config, random }: LandslideTick,
  x: number,
  y: number,
  shares: { gems: number; logs: number },
): number {
  const { spacing } = config.rubble;
  const [lot, angle] = [random.between(0, 1), random.between(0, TAU)];
  const added =
    lot < shares.gems
      ? world.pool(Gem).add({ x, y, angle, size: spacing * 1.3, tint: random.pick(GEM_TINTS) })
      : lot < shares.gems + shares.logs
        ? world.pool(Log).add({ x, y, size: spacing * 2.2 })
        : world.pool(Rock).add({
            x,
            y,
            angle,
            radius: spacing * random.between(0.38, 0.52),
            tint: stratumAt(y / spacing / THICKNESS + random.between(0, 0.4)),
          });
  return added ? 1 : 0;
}
