import { atan2, hypot } from 'emberfield/sim';
import { Alien, Bomb, Ship } from './kinds.ts';
import type { SpaceTick } from './setup.ts';

/** Seconds for which a level's name is shown. */
const INTRO = 2.5;

/** How many carriers are left, and the direction of the nearest if it is out of view. */
function scanCarriers({ world }: SpaceTick) {
  const { camera } = world;
  const aliens = world.pool(Alien);
  const { x, y, rings } = aliens.columns;
  let [carriers, across, down] = [0, Infinity, Infinity];
  for (let row = 0; row < aliens.count; row++) {
    if (rings[row] === 0) continue;
    carriers++;
    if (hypot(x[row] - camera.x, y[row] - camera.y) >= hypot(across, down)) continue;
    across = x[row] - camera.x;
    down = y[row] - camera.y;
  }
  const isInView = Math.abs(across) < camera.width / 2 && Math.abs(down) < camera.height / 2;
  return { carriers, bearing: carriers === 0 || isInView ? undefined : atan2(down, across) };
}

export function hud(tick: SpaceTick) {
  const { world, config, variables } = tick;
  const { score, lives, level, streak, won } = variables;
  const aliens = world.pool(Alien).count;
  const ship = world.pool(Ship).first();
  return {
    ship: ship && config.ship.roams ? { x: ship.x, y: ship.y, vx: ship.vx, vy: ship.vy, size: ship.size } : undefined,
    score,
    level,
    won,
    lives: config.ship.respawns ? 0 : lives,
    multiplier: streak + 1,
    isArmada: config.armada.squadrons > 0,
    isIntro: world.time < INTRO,
    isCleared: aliens === 0,
    hostiles: aliens + world.pool(Bomb).count,
    ...scanCarriers(tick),
  };
}

export type SpaceHud = ReturnType<typeof hud>;
