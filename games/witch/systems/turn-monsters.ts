import { eachRange, type RangeTick } from 'emberfield/sim';
import { BREED_LOOKS } from '../breeds.ts';
import { Monster, Stage, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Turns bubbles into monsters, and removes those whose pop has played. */
export const turnMonsters = eachRange<WitchTick>(Monster, function turnMonsters(tick, first, end) {
  const monsters = tick.world.pool(Monster);
  const { stage } = monsters.columns;
  for (let row = first; row < end; row++) {
    if (stage[row] === Stage.abroad || !monsters.ended(row)) continue;
    if (stage[row] === Stage.popped) monsters.destroy(row);
    else hatch(tick, row);
  }
});

/** One that can see her sets off towards her. Its swing and animation start anywhere, so a crowd is not in step. */
function hatch({ world, config, random }: RangeTick<WitchTick>, row: number): void {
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
