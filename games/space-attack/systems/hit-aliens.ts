import { hypot } from 'emberfield/sim';
import { Alien, Rocket } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Pixels a second at which a carrier's blast runs through its escorts. */
const BLAST_SPEED = 450;
/** The size of the alien that the emitters and sounds are made for. */
const PLAIN_SIZE = 40;

/** Each rocket hits the first alien on its way. */
export function hitAliens(tick: SpaceTick): void {
  const { world, collisions, effects } = tick;
  const rockets = world.pool(Rocket);
  const aliens = world.pool(Alien);
  const { x, y, size, health, color } = aliens.columns;
  const { count, a, b } = collisions.contacts(Rocket, Alien);
  for (let contact = 0; contact < count; contact++) {
    const row = b[contact];
    if (!rockets.isAlive(a[contact]) || !aliens.isAlive(row)) continue;
    rockets.destroy(a[contact]);
    if (health[row] <= 1) {
      explode(tick, row);
      continue;
    }
    health[row]--;
    aliens.flash(row, 0.06);
    effects.burst('sparks', x[row], y[row] + size[row] * 0.4, { tint: color[row] });
    effects.sound('clang', { x: x[row], y: y[row] });
  }
}

export function spreadBlasts(tick: SpaceTick): void {
  const aliens = tick.world.pool(Alien);
  const { blastIn } = aliens.columns;
  for (let row = 0; row < aliens.count; row++) {
    if (blastIn[row] === 0) continue;
    blastIn[row] -= tick.dt;
    if (blastIn[row] <= 0 && aliens.isAlive(row)) explode(tick, row);
  }
}

function explode(tick: SpaceTick, row: number): void {
  const { world, variables, effects } = tick;
  const aliens = world.pool(Alien);
  const { x, y, size, color, points, pattern, rings } = aliens.at(row);
  const scale = size / PLAIN_SIZE;
  const isGreat = pattern > 0 || rings > 0;
  variables.score += points * (variables.streak + 1);
  effects.burst('fireball', x, y, { tint: color, scale });
  effects.burst('debris', x, y, { tint: color, scale, speed: scale });
  effects.sound(isGreat ? 'blast' : 'pop', { x, y });
  world.camera.shake(isGreat ? 14 : 1.5, isGreat ? 0.5 : 0.12);
  if (isGreat) effects.burst('shockwave', x, y, { tint: color, scale: 2, speed: 2.5 });
  if (rings > 0) {
    variables.streak++;
    blastEscorts(tick, aliens.handle(row));
  }
  aliens.destroy(row);
}

/** One pass over the aliens, for each carrier that falls. */
function blastEscorts({ world }: SpaceTick, carrier: number): void {
  const { count, columns } = world.pool(Alien);
  const { leader, blastIn, orbitX, orbitY } = columns;
  for (let row = 0; row < count; row++) {
    if (leader[row] === carrier) blastIn[row] = hypot(orbitX[row], orbitY[row]) / BLAST_SPEED;
  }
}
