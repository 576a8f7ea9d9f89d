import { clamp } from 'emberfield/sim';
import { Alien } from '../kinds.ts';
import { levelOf } from '../levels.ts';
import type { SpaceTick } from '../setup.ts';
import { deployArmada } from './deploy-armada.ts';
import { warmUpBarrages } from './fire-barrages.ts';
import { frameShip } from './frame-ship.ts';
import { musterEscorts } from './muster-escorts.ts';
import { dockShip } from './steer-ship.ts';

/** Seconds of animation between two aliens that stand one pixel apart, so that a ripple runs through a formation. */
const RIPPLE = 0.002;

function arrange(tick: SpaceTick): void {
  const { world, config } = tick;
  const aliens = world.pool(Alien);
  const { x } = aliens.columns;
  for (let row = 0; row < aliens.count; row++) aliens.show(row, aliens.showing(row), x[row] * RIPPLE);
  if (config.armada.squadrons > 0) deployArmada(tick);
  musterEscorts(tick);
  if (config.armada.squadrons > 0 || !config.ship.roams) dockShip(tick);
  frameShip(tick);
}

/** Behind the menu the first wave waits, fading out downwards so that the text can be read. */
export function beginMenu(tick: SpaceTick): void {
  arrange(tick);
  const { top, height } = tick.world.camera;
  for (const alien of tick.world.pool(Alien)) alien.alpha = clamp(1.7 - (5 * (alien.y - top)) / height, 0, 1);
  tick.effects.music('theme');
}

export function beginLevel(tick: SpaceTick): void {
  const { world, config, variables, states, effects } = tick;
  if (variables.level === 0) {
    variables.level = levelOf(states.scene) || 1;
    variables.lives = config.ship.lives;
  }
  arrange(tick);
  if (config.armada.squadrons > 0) warmUpBarrages(tick);
  variables.waveSize = world.pool(Alien).count;
  effects.music('theme');
}
