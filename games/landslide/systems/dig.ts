import { hypot, lerp } from 'emberfield/sim';
import type { LandslideTick } from '../setup.ts';

/** The cells that the spade may still dig. */
export const spadeLeft = ({ config, variables }: LandslideTick) =>
  config.spade.cells > 0 ? Math.max(config.spade.cells - variables.dug, 0) : Infinity;

/** Digs along the pointer's way since the last tick, also in the tick of the release, so that a quick stroke is whole. */
export function dig(tick: LandslideTick): void {
  const { input, variables, config, effects } = tick;
  const wasDigging = variables.isDigging;
  variables.isDigging = input.down('dig');
  if (!wasDigging && !variables.isDigging) return;
  const to = input.pointer;
  const from = input.pressed('dig')
    ? (input.pressedAt('dig') ?? to)
    : wasDigging
      ? { x: variables.spadeX, y: variables.spadeY }
      : to;
  const dabs = Math.ceil((2 * hypot(to.x - from.x, to.y - from.y)) / config.spade.radius) || 1;
  const before = variables.dug;
  for (let dab = 0; dab <= dabs; dab++) digAround(tick, lerp(from.x, to.x, dab / dabs), lerp(from.y, to.y, dab / dabs));
  [variables.spadeX, variables.spadeY] = [to.x, to.y];
  if (variables.dug === before) return;
  effects.burst('crumbs', to.x, to.y, { scale: config.spade.radius / 22 });
  effects.sound('dig', to);
}

/** Only the layer `earth` gives way. Bedrock lies on another. */
function digAround(tick: LandslideTick, x: number, y: number): void {
  const { tiles } = tick.world;
  const size = tiles.cellWidth;
  const { radius } = tick.config.spade;
  for (let row = Math.floor((y - radius) / size); row * size < y + radius; row++)
    for (let column = Math.floor((x - radius) / size); column * size < x + radius; column++) {
      const isInReach = hypot((column + 0.5) * size - x, (row + 0.5) * size - y) <= radius;
      if (!isInReach || !tiles.at('earth', column, row) || spadeLeft(tick) === 0) continue;
      tiles.set('earth', column, row);
      tick.variables.dug++;
    }
}
