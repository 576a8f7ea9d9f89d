import { APPEAR_SECONDS } from '../assets.ts';
import { BREED_LOOKS } from '../breeds.ts';
import { Monster, Stage, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Turns bubbles into monsters, and removes those whose pop has played. */
export function turnMonsters(tick: WitchTick): void {
  const monsters = tick.world.pool(Monster);
  const { stage, phase } = monsters.columns;
  const gain = 1 / tick.config.monsters.bubbleTime;
  for (let row = 0; row < monsters.count; row++) {
    if (stage[row] === Stage.abroad) continue;
    if (stage[row] === Stage.popped) {
      if (monsters.ended(row)) monsters.destroy(row);
      continue;
    }
    // An animation's speed is fixed, so this one is wound on each tick, and held short of its end until the last.
    phase[row] += gain;
    monsters.show(row, 'appear', APPEAR_SECONDS * (phase[row] > 1 - gain / 2 ? 1 : Math.min(phase[row], 0.98)));
    if (monsters.ended(row)) hatch(tick, row);
  }
}

/** One that can see her sets off towards her. Its swing and animation start anywhere, so a crowd is not in step. */
function hatch({ world, config, random }: WitchTick, row: number): void {
  const monsters = world.pool(Monster);
  const witches = world.pool(Witch);
  const { x, stage, breed, phase, charge, flipX } = monsters.columns;
  if (!BREED_LOOKS[breed[row] - 1]) breed[row] = 1 + random.below(BREED_LOOKS.length);
  const toWitch = witches.count > 0 ? witches.columns.x[0] - x[row] : Infinity;
  flipX[row] = Number(Math.abs(toWitch) <= config.monsters.sight ? toWitch < 0 : random.chance(0.5));
  stage[row] = Stage.abroad;
  phase[row] = random.next();
  charge[row] = random.between(0.4, 0.85);
  monsters.show(row, BREED_LOOKS[breed[row] - 1].animation, random.next());
}
