// Turns what a game's `start` makes into the parts of a scene's file.
import type { GameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { ConfigValues } from '../config/values.ts';
import type { Start } from '../formats/events.ts';
import type { LiveValue } from '../formats/field-values.ts';
import type { JsonObject } from '../formats/json-edit.ts';
import { walkData } from '../formats/plain-data.ts';
import { writeRow } from '../formats/scene-tiles.ts';
import { sizeOfCells } from '../formats/tiling.ts';
import type { Baked, BakedEntity } from '../protocol/editing.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Game } from '../sim/game/game.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { World } from '../sim/world.ts';
import { Generation, handlesOf } from './generation.ts';
import { withOnly } from './preview.ts';
import { Runner } from './runner.ts';

const MOST_ENTITIES = 200_000;

/** An entity's fields as numbers, and its sprite. */
type Numbers = Record<string, number>;

const numbersOf = ({ kind, storage: { columns } }: Pool, row: number): Numbers =>
  Object.fromEntries([...Object.keys(kind.fields), 'sprite'].map((name) => [name, columns[name][row]]));

/** A spawn hook runs again for each baked entity. So what it spawns is left out, and what it changes is written as it was before. */
class HookTrace {
  readonly spawned = new Set<number>();
  readonly changes = new Map<number, [before: Numbers, after: Numbers]>();

  constructor({ entities: { pools } }: World) {
    for (const pool of pools) {
      const { onSpawn } = pool;
      pool.onSpawn &&= (row) => {
        const [counts, before] = [pools.map(({ count }) => count), numbersOf(pool, row)];
        onSpawn!(row);
        this.changes.set(pool.handle(row), [before, numbersOf(pool, row)]);
        pools.forEach((each, index) => {
          for (let made = counts[index]; made < each.count; made++) this.spawned.add(each.handle(made));
        });
      };
    }
  }

  numbersBefore(pool: Pool, row: number): Numbers {
    const now = numbersOf(pool, row);
    const [before, after] = this.changes.get(pool.handle(row)) ?? [];
    for (const name in after) if (now[name] === after[name]) now[name] = before![name];
    return now;
  }
}

export function bake(
  game: Game,
  files: GameFiles,
  start: Pick<Start, 'scene' | 'seed'>,
  overrides: ConfigValues,
): Baked {
  let trace!: HookTrace;
  const generation = new Generation(game, (world) => (trace = new HookTrace(world)));
  const { simulation } = Runner.start(generation.giveStart(withOnly(game, () => {})), files, start, overrides);
  try {
    const { world } = simulation;
    const made = world.entities.pools
      .flatMap(handlesOf)
      .filter((handle) => !generation.earlier.has(handle) && !trace.spawned.has(handle));
    if (made.length > MOST_ENTITIES)
      throw new InputError(`start makes ${made.length} entities, and at most ${MOST_ENTITIES} can be baked.`);
    return {
      world: { width: world.width, height: world.height },
      tiles: tilesOf(world),
      entities: entitiesOf(simulation, made, trace),
    };
  } finally {
    simulation.retire();
  }
}

function tilesOf({ scene, tiles }: World): Baked['tiles'] {
  if (scene.map !== undefined && tiles.isGenerated)
    throw new InputError("This scene's tiles come from a map file, so what start fills in can't be baked.");
  if (!scene.tiles) return undefined;
  const { columns, rows, palette, layers } = tiles.data;
  const rowsOf = (cells: Uint16Array) =>
    Array.from({ length: rows }, (_, row) => writeRow(cells.subarray(row * columns, (row + 1) * columns)));
  return {
    size: sizeOfCells(tiles.data),
    columns,
    rows,
    palette: palette.map(({ name }) => name),
    layers: Object.fromEntries(layers.map(({ name, cells }) => [name, rowsOf(cells)])),
  };
}

function entitiesOf({ world, sprites }: Simulation, made: number[], trace: HookTrace): BakedEntity[] {
  const taken = new Set(world.scene.entities.map(({ id }) => id));
  const ids = new Map<number, string>();
  const counts = new Map<Pool, number>();
  for (const handle of made) {
    const { pool } = world.entities.find(handle)!;
    do counts.set(pool, (counts.get(pool) ?? 0) + 1);
    while (taken.has(`${pool.kind.name}-${counts.get(pool)}`));
    ids.set(handle, `${pool.kind.name}-${counts.get(pool)}`);
  }
  return made.map((handle) => {
    const { pool, row } = world.entities.find(handle)!;
    const { kind, storage, coders } = pool;
    const values: Record<string, LiveValue> = {};
    for (const [name, value] of Object.entries(trace.numbersBefore(pool, row))) {
      if (name !== 'x' && name !== 'y' && value === storage.template.get(name)![0]) continue;
      if (name === 'sprite') values.sprite = sprites.names[value];
      else if (kind.fields[name].name !== 'handle') values[name] = coders.get(name)?.decode(value) ?? value;
      else if (world.entities.find(value))
        values[name] =
          ids.get(value) ??
          world.spawners.idOf(value) ??
          refuse(pool, name, 'names an entity that is not in the scene');
    }
    return { id: ids.get(handle)!, kind: kind.name, values, compounds: compoundsOf(pool, row) };
  });
}

function compoundsOf(pool: Pool, row: number): JsonObject {
  const written = Object.keys(pool.kind.compounds).map((name) => {
    const own = pool.compounds!.get(row, name);
    const value = pool.compounds!.arrays.has(name) ? Array.from(own as ArrayLike<number>) : own;
    const json = JSON.parse(JSON.stringify(value) ?? 'null');
    return [
      name,
      walkData(name, json).digest === walkData(name, value).digest ? json : refuse(pool, name, "holds what JSON can't"),
    ];
  });
  return Object.fromEntries(written);
}

function refuse({ kind }: Pool, field: string, cause: string): never {
  throw new InputError(`Nothing was baked, because "${field}" of a ${kind.name} ${cause}.`);
}
