import type { Sketch } from 'emberfield/sim';
import { Fireball } from './kinds.ts';
import type { ArenaTick } from './setup.ts';
import { fighterOf } from './systems/seat-players.ts';

/** A view whose pixels are wider than this many of the world's is too far out for lights to show. */
const FAR = 6;
/** A glow's width, in its fireball's radii. */
const GLOW = 11;
/** The width of the light that a player carries. */
const LANTERN = 700;

/** Each fireball's light and glow, and each player's own light. Several players also get their names. */
export function draw(tick: ArenaTick, sketch: Sketch): void {
  const { world, config, players } = tick;
  const fireballs = world.pool(Fireball);
  const { x, y, vx, vy, radius } = fireballs.columns;
  const light = { tint: config.fireball.color };
  const glow = { ...light, alpha: config.look.glow };
  const velocity = { vx: 0, vy: 0 };
  const sight = sketch.sightOf('lights');
  const widest = Math.max(config.look.light, GLOW);
  for (let row = 0; sketch.pixel < FAR && row < fireballs.count; row++) {
    const outside = Math.max(
      Math.abs(x[row] - sight.x) - sight.width / 2,
      Math.abs(y[row] - sight.y) - sight.height / 2,
    );
    if (outside > radius[row] * widest) continue;
    velocity.vx = vx[row];
    velocity.vy = vy[row];
    sketch.moveWith(velocity);
    sketch.sprite('lights', 'disc', x[row], y[row], radius[row] * config.look.light, light);
    sketch.sprite('glow', 'glow', x[row], y[row], radius[row] * GLOW, glow);
  }
  for (const player of players.all) {
    const fighter = fighterOf(tick, player);
    if (!fighter) continue;
    const { tint } = fighter;
    const scale = Math.max(sketch.pixel, 1);
    sketch.moveWith(fighter);
    sketch.sprite('lights', 'disc', fighter.x, fighter.y, LANTERN, { tint, alpha: 0.22 });
    if (players.all.length > 1)
      sketch.text('name', fighter.x, fighter.y - fighter.radius - 18 * scale, player.name, { tint, scale });
  }
}
