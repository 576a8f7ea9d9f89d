// A direction that can be asked for anew at each step. Routes from two neighbouring places may lead towards each other, because gates
// only estimate a way. A flow's distances have no such hollow, so this leads down those.
import type { Point } from '../basics/point.ts';
import { straightWay } from './course.ts';
import { marchSector, ringOf } from './flow-tile.ts';
import type { Goal } from './goal.ts';
import type { Network } from './network.ts';
import { ROUNDING } from './trail.ts';

/** A point to head for, and what the whole way costs. */
export interface Aim {
  point: Point;
  cost: number;
}

/** From an open node that a shared goal is reached from: straight to it if no way could be cheaper, and else into a node that is nearer. */
export function descend(network: Network, from: Point, goal: Goal, radius: number): Aim {
  const { ground, sectors } = network;
  const node = ground.nodeAt(from);
  const end = goal.ends.get(node) ?? goal.onlyEnd;
  const line = end && straightWay(ground, from, goal, end, radius, ROUNDING);
  if (line) return line;

  const sector = sectors.of(node);
  const place = marchSector(network, goal, sector, ringOf(network, goal, sector)) + ground.placeIn(sector, node);
  const { floats } = ground.arena;
  const cost = floats[place];
  const stepX = floats[place - 1] < floats[place + 1] ? -1 : 1;
  const stepY = floats[place - sector.width] < floats[place + sector.width] ? -1 : 1;
  const slopeX = (cost - floats[place + stepX]) / ground.map.cellWidth;
  const slopeY = (cost - floats[place + stepY * sector.width]) / ground.map.cellHeight;
  if (slopeX > 0 && slopeY > 0 && ground.costAt(node + stepX + stepY * ground.stride) > 0)
    return { point: { x: from.x + stepX * slopeX, y: from.y + stepY * slopeY }, cost };
  return { point: ground.centreOf(node + (slopeX >= slopeY ? stepX : stepY * ground.stride)), cost };
}
