// The engine's own systems. A game lists them among its own, where it wants them to run.
import { placeAttached } from '../entities/attachment.ts';
import { keepNames } from './keep-names.ts';
import type { Tick } from './tick.ts';

type Running = Pick<Tick, 'world' | 'dt'>;

/** Moves every entity by its velocity, and by its push if it is `pushable`. */
export function move({ world, dt }: Running): void {
  world.entities.move(dt);
}

/** Lets the scene's spawners add entities at their rates. */
export function runSpawners({ world, dt }: Running): void {
  world.spawners.run(dt);
}

/** Puts each attached entity in its place, and destroys those whose parent is gone. List it after what moves the parents. */
export function followParents({ world, dt }: Running): void {
  placeAttached(world.entities, dt);
}

keepNames({ move, runSpawners, followParents });
