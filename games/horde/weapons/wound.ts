import { BOSS, BREEDS } from '../breeds.ts';
import { Enemy, Gem } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';

/** In a crowd, one gem stands for many kills: for one more with each this many enemies. */
const CROWD_FOR_GEM = 4000;
const BOSS_WORTH = 60;

/** Hurts an enemy, shows by how much, and drops a gem if it falls. */
export function wound(tick: HordeTick, row: number, damage: number, tint: number): void {
  const { world, effects, variables, profile } = tick;
  const enemies = world.pool(Enemy);
  const { x, y, breed, fullLife, wound: wounds } = enemies.columns;
  if (!enemies.isAlive(row)) return;
  wounds[row] += damage / fullLife[row];
  // Where hundreds are hit at once, a number for each would hide them all.
  if ((row + world.ticks) % (1 + Math.floor(enemies.count / 15_000)) === 0)
    effects.text('damage', x[row], y[row] - 6, Math.round(damage), {
      tint,
      scale: Math.max(1, 0.8 / world.camera.zoom),
    });
  if (wounds[row] < 1) return enemies.flash(row, 0.08);

  enemies.destroy(row);
  variables.kills++;
  profile.count('kills');
  effects.burst('ash', x[row], y[row], { tint: BREEDS[breed[row] - 1].ash, scale: breed[row] === BOSS ? 6 : 1 });
  effects.sound(breed[row] === BOSS ? 'slam' : 'fall', { x: x[row], y: y[row] });
  variables.undropped += breed[row] === BOSS ? BOSS_WORTH * variables.bossesSent : 1;
  if (variables.undropped < 1 + enemies.count / CROWD_FOR_GEM - 0.5) return;
  const gems = world.pool(Gem);
  const worth = variables.undropped;
  if (gems.count >= gems.capacity) return gems.destroy(0); // the oldest makes room, and the next kill drops this one
  gems.add({
    x: x[row],
    y: y[row],
    worth,
    size: worth < 5 ? 9 : worth < 50 ? 13 : 24,
    tint: worth < 5 ? 0x4fe0ff : worth < 50 ? 0x7dff9a : 0xffd257,
  });
  variables.undropped = 0;
}
