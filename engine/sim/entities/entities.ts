import { lookUp, withPlace } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Digests } from '../../formats/digests.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import { u32 } from '../basics/number-types.ts';
import { assertFinitePositions } from './finite-positions.ts';
import { kindIdOf } from './handles.ts';
import type { Kind } from './kind.ts';
import { MAX_GENERATION, POOL_TABLE_BYTES, RowFlag } from './layout.ts';
import type { StringTableCheckpoint } from './string-table.ts';
import { digestBytes, digestPool } from './pool-digest.ts';
import { checkpointPool, restorePool, type PoolCheckpoint } from './pool-state.ts';
import { beginTick, latestGeneration, makeRoom, removeDestroyed, runDestroyHooks } from './pool-upkeep.ts';
import type { PoolPlan, PoolSetting } from './pool-rows.ts';
import { isPushable, movePushed } from './pushable.ts';
import { Pool } from './pool.ts';

export interface EntitiesCheckpoint {
  firstGeneration: number;
  pools: Record<string, PoolCheckpoint>;
  /** The string table, under the key that saved games have it by. */
  lexicon: StringTableCheckpoint;
}

export const generationAfter = (generation: number) => (generation % MAX_GENERATION) + 1;

/** The pools of a world. */
export class Entities {
  /** The pools, in the order of the game's kinds. */
  readonly pools: Pool[];
  /** Those that a feature moves, and `move` does not. */
  readonly unmoved = new Set<Pool>();
  private readonly byKind: Map<Kind, Pool>;
  private readonly byName: Map<string, Pool>;
  private readonly byId: Pool[] = [];

  constructor(
    kinds: readonly Kind[],
    planOf: (kind: Kind) => PoolPlan,
    readonly setting: PoolSetting,
  ) {
    this.pools = kinds.map((kind) => new Pool(kind, planOf(kind), setting));
    this.byKind = new Map(this.pools.map((pool) => [pool.kind, pool]));
    this.byName = new Map(this.pools.map((pool) => [pool.kind.name, pool]));
    for (const pool of this.pools) this.byId[pool.id] = pool;
  }

  /** Whoever is given a pool may write to its columns. */
  of<Columns>(kind: Kind<Columns>): Pool<Columns> {
    const pool = this.byKind.get(kind as Kind);
    if (!pool) throw new Error(`${kind.name} is not among the game's kinds. Add it to "kinds".`);
    pool.mayBeWritten = true;
    return pool as Pool<Columns>;
  }

  named(name: string): Pool {
    return this.of(lookUp('kind', name, this.byName).kind);
  }

  /** The pool and the row of a handle's entity, if it is alive. */
  find(handle: number): { pool: Pool; row: number } | undefined {
    const pool = this.byId[kindIdOf(handle)];
    const row = pool?.rowOf(handle) ?? -1;
    return row < 0 ? undefined : { pool, row };
  }

  /** Writes the table by which kernels find a handle's entity, and returns its address. */
  describePools(address: number): number {
    const table = this.setting.heap.view({ type: u32, address, length: POOL_TABLE_BYTES / 4 }).fill(0);
    for (const { id, storage, count } of this.pools) table.set([storage.address, count], id * 2);
    return address;
  }

  /** Works out again all that may name a config path: the defaults and the bodies. */
  followConfig(config: LiveConfig): void {
    const { sprites } = this.setting;
    for (const pool of this.pools) {
      const { kind, storage, coders } = pool;
      withPlace(
        () => `kind "${kind.name}"`,
        () => {
          storage.describeShape(config);
          pool.isIndexStale = true;
          const sprite = sprites.idOf(kind.sprite ?? 'disc');
          const size = kind.size ?? sprites.sizeOf(sprite).width;
          for (const [name, amount] of Object.entries({ ...kind.defaults, sprite, flags: RowFlag.fresh, size }))
            storage.template.get(name)?.fill(coders.get(name)?.encode(amount) ?? config.resolve(amount ?? 0));
        },
      );
    }
  }

  beginTick(worldRuns: boolean): void {
    this.makeRoom();
    for (const pool of this.pools) beginTick(pool, worldRuns);
  }

  move(dt: number): void {
    for (const pool of this.pools) {
      if (pool.still || this.unmoved.has(pool)) continue;
      pool.beginWrite(true);
      pool.settleSpawns(isPushable(pool) ? 'pushing' : 'moving');
      if (isPushable(pool)) movePushed(this.setting.heap, pool, dt);
      this.setting.heap.inChunks('move', pool.count, LIGHT_ROWS, pool.storage.address, dt);
    }
  }

  /** A system writes columns unseen, so after each one the grids must check them again. */
  invalidateIndexes(): void {
    for (const pool of this.pools)
      if (pool.still) pool.still.beginSystem();
      else pool.isIndexStale = true;
  }

  assertFinitePositions(): void {
    for (const pool of this.pools) {
      if (pool.mayBeWritten && pool.still) pool.still.checkWrites();
      else if (pool.mayBeWritten) assertFinitePositions(this.setting.heap, pool);
      pool.mayBeWritten = false;
      pool.watchWrites();
    }
  }

  /** A destroy hook may destroy more, so all hooks run before any row moves. */
  removeDestroyed(): void {
    while (this.pools.some(runDestroyHooks));
    for (const pool of this.pools) removeDestroyed(pool);
    this.makeRoom();
  }

  /** `least` has the rows that some kinds are to get at once. */
  makeRoom(least?: ReadonlyMap<string | undefined, number>): void {
    for (const pool of this.pools) makeRoom(pool, least?.get(pool.kind.name));
  }

  /** A generation above every one that was used here, so that a handle carried into the next scene names nothing. */
  nextGeneration(): number {
    const latest = this.pools.map(latestGeneration);
    return generationAfter(Math.max(this.setting.firstGeneration, ...latest));
  }

  reserve(heap: Heap): () => void {
    heap.reserveScratch(() => digestBytes(this.pools, this.setting.sprites));
    const openers = this.pools.map((pool) => pool.reserve(heap));
    return () => openers.forEach((open) => open());
  }

  checkpoint(): EntitiesCheckpoint {
    const pools = this.pools.map((pool) => [pool.kind.name, checkpointPool(pool)]);
    const { firstGeneration, strings } = this.setting;
    return { firstGeneration, pools: Object.fromEntries(pools), lexicon: strings.checkpoint() };
  }

  /** Its world has restored the string table. */
  restore({ firstGeneration, pools }: EntitiesCheckpoint): void {
    this.setting.firstGeneration = firstGeneration;
    for (const pool of this.pools) restorePool(pool, pools[pool.kind.name]);
  }

  digest(digests: Digests): void {
    for (const pool of this.pools) {
      digestPool(pool, this.setting, digests);
      pool.compounds?.digest(digests);
    }
  }

  dataColumns() {
    return this.pools.flatMap(({ compounds, count }) =>
      [...(compounds?.data.values() ?? [])].map((column) => ({ column, count })),
    );
  }

  /** The columns and defaults that are wide enough for a text's code. */
  wideNumbers(): Float64Array[] {
    const all = this.pools.flatMap(({ storage: { columns, template }, compounds, count }) => [
      ...Object.values(columns).map((column) => column.subarray(0, count)),
      ...template.values(),
      ...[...(compounds?.arrays.values() ?? [])].map(({ values, length }) => values.subarray(0, count * length)),
    ]);
    return all.filter((values) => values instanceof Float64Array);
  }
}
