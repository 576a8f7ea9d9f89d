import { clamp } from 'emberfield/sim';
import { Obstacle, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** The opacity of a tree that she is behind, and how much of it changes in a second. */
const SEE_THROUGH = 0.5;
const FADE_RATE = 3;

/** Keeps the obstacles in the configured light, and thins the leaves that would hide her. */
export function lightForest({ world, config, variables, dt }: WitchTick): void {
  const obstacles = world.pool(Obstacle);
  const { x, y, size, tint, alpha } = obstacles.columns;
  if (variables.treeLight >= 0 && variables.treeLight !== config.light.trees)
    tint.fill(config.light.trees, 0, obstacles.count);
  variables.treeLight = config.light.trees;

  const { x: witchX = Infinity, y: witchY = Infinity } = world.pool(Witch).first() ?? {};
  for (let row = 0; row < obstacles.count; row++) {
    const isInLeaves =
      Math.abs(witchX - x[row]) < size[row] * 0.45 &&
      Math.abs(witchY - y[row] + size[row] * 0.16) < size[row] * 0.42 &&
      obstacles.showing(row) !== 'stone';
    if (isInLeaves || alpha[row] < 1)
      alpha[row] = clamp(alpha[row] + (isInLeaves ? -dt : dt) * FADE_RATE, SEE_THROUGH, 1);
  }
}
