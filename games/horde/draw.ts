import { sin, type Sketch } from 'emberfield/sim';
import { Blade, Gem, Hero, Shot } from './kinds.ts';
import type { HordeTick } from './setup.ts';
import { fullLifeOf } from './stats.ts';
import { livingBosses } from './systems/lead-bosses.ts';
import { BLADE_TINT } from './weapons/blades.ts';
import { CHAIN_GLOW, CHAIN_TINT } from './weapons/chain.ts';
import { NOVA_GLOW, NOVA_TINT, novaRadius } from './weapons/nova.ts';
import { BOLT_TINT, LANCE_TINT } from './weapons/shots.ts';

const DANGER = 0xff4060;

/** The lights of all that shines, the weapons' rings and arcs, and the bars. */
export function draw(tick: HordeTick, sketch: Sketch): void {
  const { world, config, variables } = tick;
  const { timers } = world;
  const far = Math.max(1, 1 / world.camera.zoom);
  const gems = world.pool(Gem);
  for (let row = 0, { x, y, size, tint } = gems.columns; row < gems.count; row++)
    sketch.sprite('lights', 'disc', x[row], y[row], size[row] * 5, { tint: tint[row], alpha: 0.35 });

  const lightning = timers.left('chain glow') / CHAIN_GLOW;
  for (let arc = 0; lightning > 0 && arc < variables.arcCount; arc++) {
    const [x, y, toX, toY] = variables.arcs.subarray(arc * 4);
    const kink = sin(arc * 7 + (world.ticks >> 2) * 3) * 0.2;
    const [midX, midY] = [(x + toX) / 2 + (toY - y) * kink, (y + toY) / 2 - (toX - x) * kink];
    const ink = { tint: CHAIN_TINT, alpha: lightning * 2, width: 2 * far };
    sketch.line('magic', x, y, midX, midY, ink);
    sketch.line('magic', midX, midY, toX, toY, ink);
    sketch.sprite('lights', 'disc', toX, toY, 130, { tint: 0x7088ff, alpha: lightning * 0.3 });
  }
  if (timers.running('slam')) {
    const { slamRadius, slamWarning } = config.boss;
    const grown = slamRadius * (1 - timers.left('slam') / slamWarning);
    sketch.ring('loot', variables.slamX, variables.slamY, slamRadius, { tint: DANGER, width: 3 * far });
    sketch.ring('loot', variables.slamX, variables.slamY, grown, { tint: DANGER, width: grown, alpha: 0.35 });
  }
  for (const shot of world.pool(Shot)) {
    sketch.moveWith(shot);
    sketch.sprite('lights', 'disc', shot.x, shot.y, 70 + shot.size * 2, {
      tint: shot.hitsLeft > 0 ? BOLT_TINT : LANCE_TINT,
      alpha: 0.6,
    });
  }
  for (const boss of livingBosses(tick)) {
    const top = boss.y - boss.radius - 8 * far;
    sketch.moveWith(boss);
    sketch.sprite('lights', 'disc', boss.x, boss.y, 340, { tint: 0xff90b0 });
    sketch.bar('words', boss.x, top, 70 * far, 1 - boss.wound, { tint: DANGER, height: 5 * far });
    sketch.text('name', boss.x, top - 12 * far, 'Hollow King', { scale: far });
  }

  const hero = world.pool(Hero).first();
  if (!hero) return;
  sketch.moveWith(hero);
  for (const blade of world.pool(Blade))
    sketch.sprite('lights', 'disc', blade.x, blade.y, 90, { tint: BLADE_TINT, alpha: 0.2 });
  const nova = timers.left('nova glow') / NOVA_GLOW;
  if (nova > 0) {
    const radius = novaRadius(tick) * (1 - nova * nova * nova);
    sketch.ring('magic', hero.x, hero.y, radius, { tint: NOVA_TINT, width: 4 + 14 * nova, alpha: nova });
    sketch.sprite('lights', 'disc', hero.x, hero.y, novaRadius(tick) * 4, { tint: NOVA_TINT, alpha: nova * 0.6 });
  }
  if (far > 1) sketch.ring('hero', hero.x, hero.y, 15 * far, { width: 1.5 * far, alpha: 0.8 });
  const health = hero.life / fullLifeOf(tick);
  if (health < 1)
    sketch.bar('words', hero.x, hero.y + 20 * far, 26 * far, health, {
      tint: health > 0.3 ? 0x7dff9a : DANGER,
      height: 3 * far,
    });
}
