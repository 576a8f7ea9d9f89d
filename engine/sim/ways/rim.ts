// Ways beyond the map, whose edge is no wall. They lead round it to the nearest opening.
import type { Ground } from './ground.ts';
import { Flow, Heading } from './layout.ts';
import type { Regions } from './regions.ts';

/** What is asked of a goal here. */
interface Reached {
  places: readonly { x: number; y: number }[];
  isReachedFrom(region: number): boolean;
}

/** The next node of the border, clockwise or against that. */
function nextOnBorder(ground: Ground, node: number, isClockwise: boolean): number {
  const { stride, height } = ground;
  const [column, row] = [ground.columnOf(node), ground.rowOf(node)];
  const [isTop, isBottom, isLeft, isRight] = [row === 0, row === height - 1, column === 0, column === stride - 1];
  if (isClockwise)
    return node + (isTop && !isRight ? 1 : isRight && !isBottom ? stride : isBottom && !isLeft ? -1 : -stride);
  return node + (isTop && !isLeft ? -1 : isLeft && !isBottom ? stride : isBottom && !isRight ? 1 : -stride);
}

/** The first open node of the map's edge that `fits`, going round the border both ways from one of its nodes, and which way that was. */
function searchRound(ground: Ground, border: number, fits: (node: number) => boolean) {
  const ends = [border, border];
  for (let steps = 0; steps < (ground.stride + ground.height) * 2; steps++) {
    const isClockwise = steps % 2 === 0;
    const node = ground.innerOf(ends[steps % 2]);
    if (ground.costAt(node) > 0 && fits(node)) return { node, isClockwise, isHere: steps === 0 };
    ends[steps % 2] = nextOnBorder(ground, ends[steps % 2], isClockwise);
  }
  return undefined;
}

/** The node by which to leave the map for one of the border: the nearest open one on a side that it lies beyond. */
export function exitTo(ground: Ground, border: number): number | undefined {
  const inner = ground.innerOf(border);
  const isOnSide = (node: number, lineOf: (node: number) => number) =>
    lineOf(inner) !== lineOf(border) && lineOf(node) === lineOf(inner);
  const fits = (node: number) =>
    isOnSide(node, (each) => ground.columnOf(each)) || isOnSide(node, (each) => ground.rowOf(each));
  return searchRound(ground, border, fits)?.node;
}

function openingFor({ ground, regions }: { ground: Ground; regions: Regions }, goal: Reached, border: number) {
  return (
    searchRound(ground, border, (node) => goal.isReachedFrom(regions.of(node))) ??
    searchRound(ground, border, () => true)
  );
}

/** The node on the map's edge by which to come in from one of the border. It is one from which the goal is reached, if any is. */
export const entranceOf = (...given: Parameters<typeof openingFor>) => openingFor(...given)?.node;

/** The places on the way round from a node of the border to an entrance, counted in nodes: each corner of the map, and the spot before it. */
export function wayRound(ground: Ground, border: number, entrance: number): number[] {
  const { isClockwise } = searchRound(ground, border, (node) => node === entrance)!;
  const clear = (line: number, lines: number, span: number) =>
    line === 0 ? 1.5 - span : line === lines - 1 ? lines + span - 1.5 : line + 0.5;
  const places: number[] = [];
  for (let node = border; ; node = nextOnBorder(ground, node, isClockwise)) {
    const inwards = Math.abs(ground.innerOf(node) - node);
    const isCorner = inwards !== 1 && inwards !== ground.stride;
    const isThere = !isCorner && ground.innerOf(node) === entrance;
    if (isCorner || isThere)
      places.push(
        clear(ground.columnOf(node), ground.stride, ground.spanX),
        clear(ground.rowOf(node), ground.height, ground.spanY),
      );
    if (ground.innerOf(node) === entrance) return places;
  }
}

/**
 * The flow in a node of the border. It is straight beside a wide opening, and where a place of the goal lies beyond that side too.
 * With no opening at all, those who are there have no way.
 */
export function flowOfBorder(network: Parameters<typeof openingFor>[0], goal: Reached, border: number): number {
  const { ground } = network;
  const lines = (node: number) => [ground.columnOf(node), ground.rowOf(node)];
  const [own, inner] = [lines(border), lines(ground.innerOf(border))];
  const isBeyond = (node: number) => lines(node).some((line, axis) => line === own[axis] && line !== inner[axis]);
  if (goal.places.some((place) => isBeyond(ground.nodeAt(place)))) return 0;
  const opening = openingFor(network, goal, border);
  if (!opening) return Flow.endsElsewhere | Flow.isCutOff;
  const step = (opening.isHere ? opening.node : nextOnBorder(ground, border, opening.isClockwise)) - border;
  const along = Math.abs(step) === 1 ? ground.stride : 1;
  const isWide = () => ground.costAt(opening.node - along) > 0 && ground.costAt(opening.node + along) > 0;
  if (opening.isHere && ((Math.abs(step) !== 1 && Math.abs(step) !== ground.stride) || isWide())) return 0;
  if (Math.abs(step) === 1) return step > 0 ? Heading.right : Heading.left;
  return step > 0 ? Heading.down : Heading.up;
}
