import { toGround } from '../layouts/projection.ts';
import { NO_FRAME, type Figure } from '../protocol/editing.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Simulation } from '../sim/simulation.ts';

/** How a row is drawn. An animation counts as its poster frame. */
export function figureOf({ sprites, game, look }: Simulation, { kind, storage }: Pool, row: number): Figure {
  const { columns, heights } = storage;
  const { x, y, angle, tint, alpha, flipX, flipY, stretch, sprite } = columns;
  const natural = sprites.sizeOf(sprite[row]);
  const width = kind.isRegion ? columns.width[row] : columns[kind.measure][row] * (kind.measure === 'radius' ? 2 : 1);
  const team = game.looks.find((own) => own.kind === kind)?.team;
  const { flat } = look.layers.find(({ name }) => name === kind.layer) ?? look.layers[0];
  const isometric = flat || kind.isRegion ? 0 : (game.view.isometric ?? 0);
  const lift = toGround(game.view, { x: 0, y: 0 - (heights?.[row] ?? 0) - (isometric && width * (kind.foot ?? 0)) });
  return {
    x: x[row],
    y: y[row],
    width,
    height: kind.isRegion ? columns.height[row] : (width * stretch[row] * natural.height) / natural.width,
    angle: angle[row],
    frame: kind.isRegion ? NO_FRAME : sprites.posterOf(sprite[row]),
    tint: tint[row] & 0xffffff,
    team: team && columns[team.field]?.[row],
    alpha: alpha[row],
    flipX: flipX[row],
    flipY: flipY[row],
    pivotX: natural.pivot?.[0] ?? 0.5,
    pivotY: natural.pivot?.[1] ?? 0.5,
    isometric,
    liftX: lift.x,
    liftY: lift.y,
  };
}
