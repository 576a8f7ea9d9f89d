import { atan2, cos, eachRange, hypot, sin, TAU } from 'emberfield/sim';
import { Breed } from '../breeds.ts';
import { EvilMissile, Missile, Monster, Stage, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Radians between two missiles of a fan, until it closes into a ring. */
const FAN = 0.2;

export function castMissiles({ world, config, input, effects }: WitchTick): void {
  const witch = world.pool(Witch).first();
  if (!witch || !input.down('cast') || world.timers.running('cast')) return;
  const { count, cooldown } = config.missile;
  const facing = witch.flipX ? -1 : 1;
  world.timers.start('cast', cooldown);
  effects.sound('cast');
  for (let index = 0; index < count; index++) {
    const turn = (index - (count - 1) / 2) * Math.min(FAN, TAU / count);
    const [aimX, aimY] = [facing * cos(turn), sin(turn)];
    world
      .pool(Missile)
      .add({ x: witch.x + facing * witch.size * 0.25, y: witch.y, aimX, aimY, angle: atan2(aimY, aimX) });
  }
}

/** Eyes and ghosts shoot at where she is now. */
export const shootAtWitch = eachRange<WitchTick>(
  Monster,
  function shootAtWitch({ world, config, effects, dt }, first, end) {
    const witch = world.pool(Witch).first();
    if (!witch) return;
    const monsters = world.pool(Monster);
    const { x, y, stage, breed, charge } = monsters.columns;
    const gain = dt / config.monsters.reloadTime;
    for (let row = first; row < end; row++) {
      if (stage[row] !== Stage.abroad || (breed[row] !== Breed.eye && breed[row] !== Breed.ghost)) continue;
      charge[row] += gain;
      if (charge[row] < 1) continue;
      charge[row] -= 1;
      const toX = witch.x - x[row];
      const toY = witch.y - y[row];
      const distance = hypot(toX, toY);
      if (distance === 0 || distance > config.monsters.sight) continue;
      world.pool(EvilMissile).add({ x: x[row], y: y[row], aimX: toX / distance, aimY: toY / distance });
      monsters.flash(row);
      effects.sound('curse', { x: x[row], y: y[row] });
    }
  },
);

/** Speeds are read every tick, so that a change also acts on the missiles in flight. */
export function flyMissiles({ world, config }: WitchTick): void {
  for (const kind of [Missile, EvilMissile]) {
    const { speed } = kind === Missile ? config.missile : config.evilMissile;
    const { count, columns } = world.pool(kind);
    const { vx, vy, aimX, aimY } = columns;
    for (let row = 0; row < count; row++) {
      vx[row] = aimX[row] * speed;
      vy[row] = aimY[row] * speed;
    }
  }
}
