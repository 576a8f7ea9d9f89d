import { eachRange } from 'emberfield/sim';
import { Breed } from '../breeds.ts';
import { Monster, Stage } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Skulls fly sideways, ghosts up and down, and bats swoop in arcs. Eyes stay still. */
export const steerMonsters = eachRange<WitchTick>(Monster, function steerMonsters({ world, config, dt }, first, end) {
  const { vx, vy, stage, breed, phase, flipX } = world.pool(Monster).columns;
  const { speed, swingTime } = config.monsters;
  const gain = dt / swingTime;
  for (let row = first; row < end; row++) {
    if (stage[row] !== Stage.abroad || breed[row] === Breed.eye) continue;
    const swing = (phase[row] += phase[row] + gain < 1 ? gain : gain - 1);
    if (breed[row] === Breed.ghost) {
      vy[row] = speed * 2 * (Math.abs(4 * swing - 2) - 1);
      continue;
    }
    vx[row] = flipX[row] ? -speed : speed;
    if (breed[row] === Breed.bat) vy[row] = speed * 2 * (1 - 2 * swing);
  }
});
