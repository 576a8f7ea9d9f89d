import { Food, Segment, type Snake } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';
import { SKINS } from '../skins.ts';

/** Turns a dead snake into berries of its colour. */
export function crumble({ world, config, variables, effects, random }: SnakeTick, head: Snake): void {
  const segments = world.pool(Segment);
  const foods = world.pool(Food);
  const tint = SKINS[head.skin].color;
  for (let part = segments.get(head.tail); part; part = segments.get(part.next)) {
    part.destroy();
    if (foods.alive === foods.capacity || !random.chance(config.food.remains)) continue;
    const berry = foods.add({ x: part.x, y: part.y, tint });
    berry?.show('berry', random.next());
    berry?.flash(0.15);
  }
  head.destroy();
  effects.burst('stars', head.x, head.y, { tint, scale: 1.4, speed: 1.5 });
  effects.sound(head.human ? 'crash' : 'pop', { x: head.x, y: head.y });
  if (!head.human) return;
  world.camera.shake(config.player.shake);
  variables.score = 0;
}
