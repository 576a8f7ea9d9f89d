import { ON_TICK } from '../feature-list.ts';
import type { Tick } from './tick.ts';

type Lasting = Pick<Tick, 'states' | 'random' | 'input' | 'players' | 'effects' | 'config' | 'profile'>;

/** What systems are handed. It is one object for a whole run, so all that a scene or a tick has of its own is read through. */
export function createTick(
  lasting: Lasting,
  simulation: Pick<Tick, 'world' | 'dt'> & { ticks: number },
  variables: { values: object },
): Tick {
  return Object.defineProperties({ ...lasting } as Tick, {
    world: { get: () => simulation.world, enumerable: true },
    ...Object.fromEntries(ON_TICK.map((name) => [name, { get: () => simulation.world[name], enumerable: true }])),
    variables: { get: () => variables.values, enumerable: true },
    player: { get: () => lasting.players.current, enumerable: true },
    dt: { get: () => simulation.dt, enumerable: true },
    tick: { get: () => simulation.ticks, enumerable: true },
  });
}
