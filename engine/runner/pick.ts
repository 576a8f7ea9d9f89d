// Finding entities by where they are drawn, for the editor and for a game's view. Nothing here changes the state.
import { toPicture } from '../layouts/projection.ts';
import { centred, depthOf, type Hit, type PickRequest } from '../protocol/editing.ts';
import type { LookRequest, SeenEntity } from '../protocol/service.ts';
import { withParallax } from '../protocol/view.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Simulation } from '../sim/simulation.ts';
import { entityRowOf } from './entity-rows.ts';
import { figureOf } from './figure.ts';

const MOST_HITS = 4000;

/** The entities whose picture's box holds a point, the top one first. Their figures are where they are drawn. */
export function pick(simulation: Simulation, { x, y, slack, sight }: PickRequest): Hit[] {
  const { world, look, game, sprites } = simulation;
  const hits = world.layers.all.flatMap(({ pools }, layer) => {
    const shifted = withParallax(sight, game.view, look.layers[layer].parallax);
    const [atX, atY] = [x + shifted.x - sight.x, y + shifted.y - sight.y];
    return pools.flatMap((pool) => {
      const { columns } = pool.storage;
      const { isRegion, measure } = pool.kind;
      const [measures, { heights }] = [columns[measure], pool.storage];
      // An upright picture hides more ground than its own size.
      const spread = game.view.isometric ? 2 + 2 * Math.abs(pool.kind.foot ?? 0) : 1;
      const found = [];
      for (let row = 0; row < pool.count; row++) {
        const extent = isRegion
          ? Math.abs(columns.width[row]) + Math.abs(columns.height[row])
          : Math.abs(measures[row]) * (1 + Math.abs(columns.stretch[row]) * sprites.tallest);
        const reach = (extent + slack) * spread + Math.abs(heights?.[row] ?? 0);
        if (
          Math.abs(atX - columns.x[row]) > reach ||
          Math.abs(atY - columns.y[row]) > reach ||
          !(isRegion || columns.alpha[row] > 0)
        )
          continue;
        const figure = figureOf(simulation, pool, row);
        const { width, height, angle, frame, ...centre } = centred(figure);
        const { x: dx, y: dy } = toPicture(figure, { x: atX - centre.x, y: atY - centre.y });
        const across = Math.abs(dx * Math.cos(angle) + dy * Math.sin(angle)) / (Math.abs(width) / 2 + slack);
        const down = Math.abs(dy * Math.cos(angle) - dx * Math.sin(angle)) / (Math.abs(height) / 2 + slack);
        if ((frame === 0 ? Math.hypot(across, down) : Math.max(across, down)) > 1) continue;
        const depth = look.layers[layer].order === 'y' ? depthOf(figure, pool.kind.foot) : 0;
        found.push({
          handle: pool.handle(row),
          kind: pool.kind.name,
          layer,
          figure: { ...figure, x: figure.x + x - atX, y: figure.y + y - atY },
          depth,
          order: look.layers[layer].order === 'any' ? row : columns.ticket[row],
        });
      }
      return found;
    });
  });
  return hits
    .sort((a, b) => b.layer - a.layer || b.depth - a.depth || b.order - a.order)
    .slice(0, MOST_HITS)
    .map(({ handle, kind, layer, figure }) => ({ handle, kind, layer, figure }));
}

/** The entity with a handle, or the top one at a point, unless it is hidden from `team`. */
export function look(simulation: Simulation, at: number | LookRequest, team?: number): SeenEntity | undefined {
  const { entities, cover, layers } = simulation.world;
  const layerOf = (pool: Pool) => layers.all.findIndex(({ pools }) => pools.includes(pool));
  const kinds = typeof at === 'number' ? undefined : at.kinds?.map((name) => entities.named(name).kind);
  const isPickable = ({ pool }: { pool: Pool }) =>
    kinds?.includes(pool.kind) ?? (!pool.kind.isRegion && simulation.look.layers[layerOf(pool)].blend !== 'light');
  const isSeen = ({ pool, row }: { pool: Pool; row: number }) =>
    team === undefined ||
    layerOf(pool) > cover!.layer ||
    cover!.shows(team, pool.kind, pool.columns.x[row], pool.columns.y[row]);
  const found =
    typeof at === 'number'
      ? [entities.find(at) ?? []].flat()
      : pick(simulation, at)
          .map(({ handle }) => entities.find(handle)!)
          .filter(isPickable);
  const top = found.find(isSeen);
  if (!top) return undefined;
  const { pool, row } = top;
  return { handle: pool.handle(row), kind: pool.kind.name, sprite: pool.showing(row), fields: entityRowOf(pool, row) };
}
