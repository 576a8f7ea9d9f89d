// Where ways cross from one sector to the next.
import type { Ground } from './ground.ts';
import { GroundWord } from './layout.ts';

/** Two open nodes on either side of a border. Costs between gates are counted from the border itself. */
export interface Gate {
  /** It is twice the first node, and 1 more if the second lies below that. Every list of gates is in this order. */
  id: number;
  first: number;
  second: number;
  /** The cost from either node to the border. */
  half: number;
}

/** Two openings share a gate if one can step from each to the other within this many nodes of the border, on both sides. */
const GATE_DEPTH = 3;
/** A border that is all open has this many gates. */
const GATES_TO_SIDE = 2;

/** The gates on the `length` pairs of nodes that begin at `start`. */
export function gatesAlong(ground: Ground, start: number, length: number, side: number, isBelow: boolean): Gate[] {
  const [along, across] = isBelow ? [1, ground.stride] : [ground.stride, 1];
  const step = ground.arena.floats[isBelow ? GroundWord.down : GroundWord.across];
  const gates: Gate[] = [];
  let chain: number[] = [];

  /** Each stretch of a chain of openings gets a gate at its cheapest place, and of those the one nearest to its middle. */
  function endChain(): void {
    const span = (chain.at(-1)! - chain[0]) / along + 1;
    const stretches = Math.ceil((span * GATES_TO_SIDE) / side);
    const best: { node: number; cost: number; offCentre: number }[] = [];
    for (const node of chain) {
      const place = (((node - chain[0]) / along + 0.5) * stretches) / span;
      const cost = Math.max(ground.costAt(node), ground.costAt(node + across));
      const [offCentre, earlier] = [Math.abs((place % 1) - 0.5), best[place | 0]];
      if (!earlier || (cost - earlier.cost || offCentre - earlier.offCentre) < 0)
        best[place | 0] = { node, cost, offCentre };
    }
    best.forEach(({ node, cost }) =>
      gates.push({ id: node * 2 + Number(isBelow), first: node, second: node + across, half: (cost * step) / 2 }),
    );
    chain = [];
  }

  const areLinked = (a: number, b: number) =>
    canStepRound(ground, a, b, along, -across) && canStepRound(ground, a + across, b + across, along, across);
  for (let node = start; node < start + length * along; node += along) {
    if (ground.costAt(node) === 0 || ground.costAt(node + across) === 0) continue;
    if (chain.length > 0 && !areLinked(chain.at(-1)!, node)) endChain();
    chain.push(node);
  }
  if (chain.length > 0) endChain();
  return gates;
}

/** Whether a way in the shape of a U leads from one node of a border to another. */
function canStepRound(ground: Ground, from: number, to: number, along: number, inwards: number): boolean {
  for (let depth = 0; depth < GATE_DEPTH; depth++, from += inwards, to += inwards) {
    if (ground.costAt(from) === 0 || ground.costAt(to) === 0) return false;
    let node = from;
    while (node < to && ground.costAt(node) > 0) node += along;
    if (node === to) return true;
  }
  return false;
}
