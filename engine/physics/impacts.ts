import type { Pool } from '../sim/index.ts';
import { ImpactValue } from './layout.ts';

/** Two bodies, or a body and the ground, that have hit each other. */
export interface Impact {
  /** The handles of both. For the ground, `b` is 0. */
  a: number;
  b: number;
  x: number;
  y: number;
  /** The direction from `a` into `b`. */
  normalX: number;
  normalY: number;
  /** The pixels a second at which they met. */
  speed: number;
}

const impactAt = (values: Float64Array, at: number, a: number, b: number, sign: number): Impact => ({
  a,
  b,
  x: values[at + ImpactValue.x],
  y: values[at + ImpactValue.y],
  normalX: values[at + ImpactValue.normalX] * sign + 0,
  normalY: values[at + ImpactValue.normalY] * sign + 0,
  speed: values[at + ImpactValue.speed],
});

/** With pools, only those between their living entities, once for each of the first pool's that took part, as `a`. */
export function listImpacts(values: Float64Array, first?: Pool, second?: Pool): Impact[] {
  const impacts: Impact[] = [];
  const fits = (a: number, b: number) => (!first || first.rowOf(a) >= 0) && (!second || second.rowOf(b) >= 0);
  for (let at = 0; at < values.length; at += ImpactValue.length) {
    const own = values[at + ImpactValue.a];
    const other = values[at + ImpactValue.b];
    if (fits(own, other)) impacts.push(impactAt(values, at, own, other, 1));
    if (first && fits(other, own)) impacts.push(impactAt(values, at, other, own, -1));
  }
  return impacts;
}
