// What a game's `start` makes of a scene, for the editor to show and to bake.
import { sizeOfCells } from '../formats/tiling.ts';
import type { Generated } from '../protocol/editing.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Game } from '../sim/game/game.ts';
import type { Tick } from '../sim/game/tick.ts';
import type { World } from '../sim/world.ts';

export const handlesOf = (pool: Pool) => Array.from({ length: pool.count }, (_, row) => pool.handle(row));

/** Watches the `start` of one run. That may be run several times, of which the last counts. */
export class Generation {
  /** The entities that were there before it. */
  earlier = new Set<number>();
  private layers: string[] = [];

  /** `before` runs ahead of each attempt. */
  constructor(
    private readonly game: Game,
    private readonly before?: (world: World) => void,
  ) {}

  /** Gives a game that has no `start` this one's. */
  giveStart(other: Game): Game {
    const { game } = this;
    const start = (tick: Tick) => {
      const { entities, tiles } = tick.world;
      const given = tiles.data.layers.map(({ cells }) => cells.slice());
      this.earlier = new Set(entities.pools.flatMap(handlesOf));
      this.before?.(tick.world);
      game.start?.(tick);
      const changed = tiles.data.layers.filter(({ cells }, index) =>
        cells.some((cell, at) => cell !== given[index][at]),
      );
      this.layers = changed.map(({ name }) => name);
    };
    return { ...other, start, around: { ...other.around, start: game.around.start } };
  }

  /** It is nothing unless `start` has resized the world or filled tiles. */
  outcomeIn({ scene, tiles, width, height }: World): Generated | undefined {
    if (!scene.isResized && !tiles.isGenerated) return undefined;
    return { world: { width, height }, tileSize: sizeOfCells(tiles.data), layers: this.layers };
  }
}
