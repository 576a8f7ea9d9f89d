import { defineFog, lookOf, type Point } from 'emberfield/sim';
import { Arrow, Company, Fallen, Hold, Unit, Work } from './kinds.ts';
import type { LegionsTick } from './setup.ts';

const team = { field: 'team', tints: ['look.blue', 'look.red', '#d8d2c0'] } as const;

export const looks = [
  lookOf(Unit, {
    team,
    shadow: { x: 0.04, y: 0.08, width: 0.62, height: 0.26, below: 16 },
    ring: { field: 'selected', byPlayer: true, tint: '#e8fbff', alpha: 0.8, y: 0.07, width: 0.56, height: 0.32 },
    bar: { field: 'life', y: -0.68, width: 0.45, height: 0.04, below: 30 },
    far: { sprite: 'disc', below: 'look.far', size: 0.52, least: 1.5 },
  }),
  lookOf(Fallen, { team, far: { sprite: 'disc', below: 'look.far', size: 0.35 } }),
  lookOf(Arrow, { height: 'z', shadow: { height: 0.12, alpha: 0.25, below: 14 } }),
  lookOf(Company, { team }),
  lookOf(Hold, { team }),
  lookOf(Work, { team, bar: { field: 'life', width: 0.7, height: 0.07 } }),
];

export const fog = defineFog({
  layer: 'air',
  eyes: [
    { kind: Unit, team: 'team', range: 'company.sight' },
    { kind: Work, team: 'team', range: 'sight', overWalls: true },
    { kind: Hold, team: 'team', range: 620, overWalls: true },
  ],
  landmarks: [Hold, Fallen],
  ...{ every: 16, tint: '#0b101c', unseen: 0.86, seen: 0.45 },
});

/** A company's badge keeps its size on the screen, where a pixel is `pixel` wide. From far away, it has none. */
export function badgeOf({ config }: LegionsTick, { x, y }: Point, pixel: number) {
  const size = Math.min(pixel * 22, 60 + config.company.size / 12);
  return size < pixel * 13 ? undefined : { x, y: y - 38 - size / 2, size };
}

export const sees = ({ world, config }: LegionsTick, side: number, { x, y }: Point) =>
  !config.look.fog || world.fog.sees(side, x, y);
