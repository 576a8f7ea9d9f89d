// Entities as plain data.
import type { EntityRow } from '../protocol/service.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Simulation } from '../sim/simulation.ts';

/** A kind's entities in the order of their spawning. */
export function listEntities(simulation: Simulation, kind: string): EntityRow[] {
  const pool = simulation.world.entities.named(kind);
  const { columns } = pool.storage;
  const rows = Array.from({ length: pool.count }, (_, row) => row).sort(
    (a, b) => columns.ticket[a] - columns.ticket[b],
  );
  return rows.map((row) => entityRowOf(pool, row));
}

/** A copy of one entity's fields. */
export function entityRowOf(pool: Pool, row: number): EntityRow {
  const { columns } = pool.storage;
  const { measure, ownFields, fields, compounds } = pool.kind;
  const size = columns[measure][row] * (measure === 'radius' ? 2 : 1);
  const entity: EntityRow = { id: pool.handle(row), x: columns.x[row], y: columns.y[row], size };
  for (const name of [measure, ...ownFields]) entity[name] = pool.valueAt(row, name);
  for (const name in compounds)
    entity[name] = pool.compounds!.arrays.get(name)?.at(row).slice() ?? structuredClone(pool.compounds!.get(row, name));
  for (const name in fields) entity[name] ??= pool.valueAt(row, name);
  return entity;
}
