import { eachRange } from 'emberfield/sim';
import { Alien } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

function marchingSpeed({ world, config, variables }: SpaceTick): number {
  const { speed, rush } = config.aliens;
  const fallen = Math.max(0, 1 - world.pool(Alien).count / Math.max(1, variables.waveSize));
  return speed * (1 + config.levels.faster * (variables.level - 1)) * (1 + (rush - 1) * fallen * fallen * fallen);
}

/** The pixels between the formation and the edge that it is heading for. One pass over the aliens. */
function roomAhead({ world, variables: { heading } }: SpaceTick): number {
  const { count, columns } = world.pool(Alien);
  const { x, size } = columns;
  let front = -Infinity;
  for (let row = 0; row < count; row++) {
    const edge = x[row] * heading + size[row] / 2;
    if (edge > front) front = edge;
  }
  return Math.max(0, (heading > 0 ? world.width : 0) - front);
}

/** The formation moves as one. It stops exactly at the edge, steps down and turns. */
export function marchAliens(tick: SpaceTick): void {
  const { world, config, variables, effects, dt } = tick;
  const { count, columns } = world.pool(Alien);
  const way = marchingSpeed(tick) * dt;
  const room = roomAhead(tick);
  const turns = way > room;
  columns.vx.fill((Math.min(way, room) * variables.heading) / dt, 0, count);
  columns.vy.fill(turns ? config.aliens.stepDown / dt : 0, 0, count);
  if (!turns) return;
  variables.heading = -variables.heading;
  if (config.aliens.stepDown > 0) effects.sound('step');
}

/** Adds each alien's circling to its march. The turn is the rational form of a rotation: no sine, and no drift outwards. */
export const wheelAliens = eachRange<SpaceTick>(Alien, function wheelAliens({ world, dt }, first, end) {
  const { vx, vy, orbitX, orbitY, spin } = world.pool(Alien).columns;
  for (let row = first; row < end; row++) {
    const half = (spin[row] * dt) / 2;
    const rate = spin[row] / (1 + half * half);
    const across = -rate * (orbitY[row] + half * orbitX[row]);
    const down = rate * (orbitX[row] - half * orbitY[row]);
    vx[row] += across;
    vy[row] += down;
    orbitX[row] += across * dt;
    orbitY[row] += down * dt;
  }
});
