// A flow tile: the way to a goal from every node of one sector. The sector is marched from the ring of nodes around it, each of
// which has its own sector's cost by the gates. So a crowd crosses a border anywhere, and heads for gates that it never has to pass.
// No node's distance is above its cost by the gates, so a step into the next tile always leads down, and no flow runs in a circle.
import { clamp } from '../basics/math.ts';
import type { Goal } from './goal.ts';
import { Flow, PATCHES, Work } from './layout.ts';
import type { Network } from './network.ts';
import { flowOfBorder } from './rim.ts';
import type { Sector } from './sectors.ts';

const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const MOST_OFFSET = (1 << (Flow.offsetBits - 1)) - 1;

/** All that a tile follows from. While these are the same, so is the tile. */
export interface TileInputs {
  /** The costs of the nodes around it, side by side, and then those of its patches. */
  ring: Float32Array;
  /** The flows of its nodes on the border. Those cost a search round the map, so only a tile for those who are there has them. */
  leads: number[];
  /** The last change in and around the sector, the ends in it, the stand-ins of its regions, the goal's own node. */
  rest: string;
}

export const areSameInputs = (a: TileInputs, b: TileInputs) =>
  a.rest === b.rest && a.ring.every((cost, at) => cost === b.ring[at]);

/** The node that is straight ahead if nothing is in the way: that of a goal with one place and one end. */
const aimOf = ({ places, onlyEnd }: Goal) => (places.length === 1 ? onlyEnd?.node : undefined);

/** The costs of the nodes around a sector, side by side, with room for those of its patches. */
export function ringOf(network: Network, goal: Goal, sector: Sector): Float32Array {
  const { sectors } = network;
  const ring = new Float32Array(sectors.side * 4 + PATCHES * PATCHES).fill(Infinity);
  SIDES.forEach(([across, down], side) => {
    const other = sectors.beside(sector, across, down);
    if (other)
      costsAlong(network, goal, other, across, down, ring.subarray(side * sectors.side, (side + 1) * sectors.side));
  });
  return ring;
}

export function inputsOf(network: Network, goal: Goal, sector: Sector, isRim: boolean): TileInputs {
  const { ground, sectors, regions } = network;
  const standIns = Array.from(regions.within(sector), (region) => goal.standInFor(region));
  const ring = ringOf(network, goal, sector);
  const [aim, leads] = [aimOf(goal), [] as number[]];
  const [column, row] = aim === undefined ? [-1, -1] : [ground.columnOf(aim), ground.rowOf(aim)];
  ground.arena.kernels.lookFromPatches(sector.left + 1, sector.top + 1, sectors.side, column, row, ground.evenCost);
  ring.set(ground.arena.floats.subarray(Work.patches / 4, Work.patches / 4 + PATCHES * PATCHES), sectors.side * 4);
  if (isRim) eachBorderNode(network, sector, (node) => leads.push(flowOfBorder(network, goal, node)));
  const ends = standIns.map((end) => end && end.node * 2 + Number(end.isCutOff));
  let revision = 0;
  for (let at = 0; at < 9; at++)
    revision = Math.max(revision, sectors.beside(sector, (at % 3) - 1, Math.floor(at / 3) - 1)?.revision ?? 0);
  const costs = [ground.leastCost, ground.evenCost, aim && ground.costAt(aim)];
  return { ring, leads, rest: `${revision} ${goal.bySector.get(sector)} ${ends} ${aim} ${costs} ${leads}` };
}

/** Marches a sector from its ring and the ends in it. Returns where its distances begin among the arena's floats. */
export function marchSector({ ground, sectors: { side } }: Network, goal: Goal, sector: Sector, ring: Float32Array) {
  const field = ground.open(sector, Work.field);
  const { floats, kernels } = ground.arena;
  for (let along = 1, width = side + 2; along <= side; along++) {
    floats[field + along * width] = ring[along - 1];
    floats[field + along * width + side + 1] = ring[side + along - 1];
    floats[field + along] = ring[side * 2 + along - 1];
    floats[field + (side + 1) * width + along] = ring[side * 3 + along - 1];
  }
  for (const node of goal.bySector.get(sector) ?? []) floats[field + ground.placeIn(sector, node)] = 0;
  kernels.march(Work.field);
  return field;
}

/** Returns the tile, which holds until the network is next used. */
export function makeTile(network: Network, goal: Goal, sector: Sector, { ring, leads }: TileInputs): Int32Array {
  const { ground, sectors } = network;
  const { side } = sectors;
  marchSector(network, goal, sector, ring);
  const { floats, kernels, words } = ground.arena;
  floats.set(ring.subarray(side * 4), Work.patches / 4);
  const aim = aimOf(goal);
  if (aim === undefined) kernels.writeTile(-1, -1, ground.leastCost, ground.evenCost);
  else kernels.writeTile(ground.columnOf(aim), ground.rowOf(aim), ground.costAt(aim), ground.evenCost);

  const tile = words.subarray(Work.tile / 4, Work.tile / 4 + side * side);
  const placeOf = (node: number) =>
    (ground.rowOf(node) - sector.top - 1) * side + ground.columnOf(node) - sector.left - 1;
  let at = 0;
  eachBorderNode(network, sector, (node) => (tile[placeOf(node)] = leads[at++] ?? 0));
  if (network.regions.within(sector).some((region) => goal.standInFor(region)))
    sectors.eachRow(sector, (first, end) => {
      for (let node = first; node < end; node++) tile[placeOf(node)] |= standInBits(network, goal, node);
    });
  return tile;
}

/** Lowers the costs of a sector's nodes along the side that faces back from it, where the node across the border is open too. */
function costsAlong(network: Network, goal: Goal, sector: Sector, across: number, down: number, costs: Float32Array) {
  const { ground, sectors } = network;
  const { side, fieldLength } = sectors;
  const [column, row] = [across < 0 ? side : 1, down < 0 ? side : 1];
  const [first, step] = [row * (side + 2) + column, across === 0 ? 1 : side + 2];
  const near = network.nearField(goal, sector);
  const [gates, fields] = [network.costsTo(goal, sector), sectors.fieldsOf(sector)];
  const { floats } = ground.arena;
  const start = (sector.top + row) * ground.stride + sector.left + column;
  const length = Math.min(side, across === 0 ? ground.stride - sector.left - 1 : ground.height - sector.top - 1);
  for (let along = 0; along < length; along++) {
    const node = start + along * (across === 0 ? 1 : ground.stride);
    if (ground.costAt(node) === 0 || ground.costAt(node - across - down * ground.stride) === 0) continue;
    const place = first + along * step;
    let least = near ? near[place] : Infinity;
    for (let gate = 0; gate < sector.ids.length; gate++) {
      const cost = floats[fields + gate * fieldLength + place] + floats[gates + gate];
      if (cost < least) least = cost;
    }
    costs[along] = least;
  }
}

function eachBorderNode({ ground, sectors }: Network, sector: Sector, visit: (node: number) => void): void {
  const { left, top, width, height } = sector;
  if (left >= 0 && top >= 0 && left + width <= ground.stride && top + height <= ground.height) return;
  sectors.eachRow(sector, (first, end) => {
    const isEdge = first < ground.stride || ground.rowOf(first) === ground.height - 1;
    for (let node = first; node < end; node += isEdge ? 1 : Math.max(end - 1 - node, 1))
      if (ground.innerOf(node) !== node) visit(node);
  });
}

function standInBits({ ground, regions }: Network, goal: Goal, node: number): number {
  const end = ground.costAt(node) > 0 ? goal.standInFor(regions.of(node)) : undefined;
  if (!end) return 0;
  const bitsOf = (nodes: number) => clamp(nodes, -MOST_OFFSET, MOST_OFFSET) & (MOST_OFFSET * 2 + 1);
  return (
    (bitsOf(ground.columnOf(end.node) - ground.columnOf(node)) << Flow.acrossShift) |
    (bitsOf(ground.rowOf(end.node) - ground.rowOf(node)) << Flow.downShift) |
    Flow.endsElsewhere |
    (end.isCutOff ? Flow.isCutOff : 0)
  );
}
