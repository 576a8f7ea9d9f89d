// Ways from beyond the map, whose edge is no wall. They lead along its side to the nearest opening.
import type { Goal } from './goal.ts';
import { Heading } from './layout.ts';
import type { Network } from './network.ts';

/** The node on the map's edge by which to come in from one of the border, if its side has one from which the goal is reached. */
export function entranceOf({ ground, regions }: Network, goal: Goal, border: number): number | undefined {
  const inner = ground.innerOf(border);
  const isLevel = ground.rowOf(inner) !== ground.rowOf(border);
  const [along, place, length] = isLevel
    ? [1, ground.columnOf(inner), ground.stride]
    : [ground.stride, ground.rowOf(inner), ground.height];
  for (let steps = 0; steps < length; steps = steps > 0 ? -steps : 1 - steps) {
    const node = inner + steps * along;
    const isOnSide = place + steps > 0 && place + steps < length - 1;
    if (isOnSide && ground.costAt(node) > 0 && goal.isReachedFrom(regions.of(node))) return node;
  }
  return undefined;
}

/** The direction of a node of the border. It is 0, for straight, beside a wide opening and where a place of the goal lies beyond that side too. */
export function headingFromBorder(network: Network, goal: Goal, border: number): number {
  const { ground } = network;
  const inwards = ground.innerOf(border) - border;
  const isLevel = Math.abs(inwards) === ground.stride;
  const lineOf = (node: number) => (isLevel ? ground.rowOf(node) : ground.columnOf(node));
  if (!isLevel && Math.abs(inwards) !== 1) return 0;
  if (goal.places.some((place) => lineOf(ground.nodeAt(place)) === lineOf(border))) return 0;
  const [entrance, along] = [entranceOf(network, goal, border), isLevel ? 1 : ground.stride];
  if (entrance === undefined) return 0;
  if (entrance < border + inwards) return isLevel ? Heading.left : Heading.up;
  if (entrance > border + inwards) return isLevel ? Heading.right : Heading.down;
  if (ground.costAt(entrance - along) > 0 && ground.costAt(entrance + along) > 0) return 0;
  if (isLevel) return inwards > 0 ? Heading.down : Heading.up;
  return inwards > 0 ? Heading.right : Heading.left;
}
