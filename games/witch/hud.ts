import { atan2, hypot } from 'emberfield/sim';
import { Herb, Monster, Witch } from './kinds.ts';
import { charmOf } from './score.ts';
import type { WitchTick } from './setup.ts';

export function hud(tick: WitchTick) {
  const { world, config, variables } = tick;
  const { camera } = world;
  const { x, y, life } = world.pool(Witch).first() ?? { x: camera.x, y: camera.y, life: 0 };
  const herbs = [...world.pool(Herb)].map((herb) => ({ x: herb.x, y: herb.y }));
  return {
    life,
    fullLife: config.witch.life,
    gathered: variables.gathered,
    score: variables.score,
    charm: charmOf(tick),
    won: variables.won,
    seconds: Math.floor(world.time),
    /** Given only where they fill the whole forest. */
    monsters: config.monsters.bounds === 'world' ? world.pool(Monster).count : undefined,
    map: { width: world.width, height: world.height, witch: { x, y }, herbs },
    bearing: bearingOfNearest(tick, herbs, x, y),
  };
}

/** The direction of the herb nearest to her, from the view's centre. Nothing if it is in view, or none is left. */
function bearingOfNearest({ world: { camera } }: WitchTick, herbs: { x: number; y: number }[], x: number, y: number) {
  if (herbs.length === 0) return undefined;
  const nearest = herbs.reduce((a, b) => (hypot(a.x - x, a.y - y) <= hypot(b.x - x, b.y - y) ? a : b));
  const across = (nearest.x - camera.x) / camera.width;
  const down = (nearest.y - camera.y) / camera.height;
  return Math.max(Math.abs(across), Math.abs(down)) > 0.5 ? atan2(down, across) : undefined;
}

export type WitchHud = ReturnType<typeof hud>;
