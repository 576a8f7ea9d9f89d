import { EvilMissile, Monster, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';
import { pop } from './pop-monsters.ts';

/** Whatever touches her is spent, also while she is invulnerable. */
export function hurtWitch(tick: WitchTick): void {
  const { world, collisions } = tick;
  const touches = collisions.contacts(Witch, Monster);
  for (let contact = 0; contact < touches.count; contact++) {
    if (pop(tick, touches.b[contact])) damage(tick, touches.a[contact]);
  }
  const hits = collisions.contacts(Witch, EvilMissile);
  for (let contact = 0; contact < hits.count; contact++) {
    world.pool(EvilMissile).destroy(hits.b[contact]);
    damage(tick, hits.a[contact]);
  }
}

function damage({ world, config, variables, effects }: WitchTick, row: number): void {
  if (world.timers.running('safe')) return;
  const witch = world.pool(Witch).at(row);
  const { safeTime, blinkEvery } = config.witch;
  witch.life = Math.max(0, witch.life - config.witch.damage);
  variables.streak = 0;
  world.timers.start('safe', safeTime);
  // The game freezes on her last moment, in which she should be seen.
  if (witch.life > 0 || config.witch.revives) witch.blink(safeTime, blinkEvery / world.tickRate);
  witch.flash(0.15);
  world.camera.shake(config.camera.shake);
  effects.burst('stars', witch.x, witch.y, { tint: 0xff5070 });
  effects.sound('hurt');
}
