import type { LiveConfig } from '../../config/live-config.ts';
import type { Scene } from '../../formats/scene.ts';
import { capacityOf } from '../../sim/entities/capacity.ts';
import { generationAfter } from '../../sim/entities/entities.ts';
import type { Column } from '../../sim/basics/number-types.ts';
import { ANIMATION_FIELDS, ENGINE_FIELDS, HEIGHT_FIELDS, TRAIL_FIELDS } from '../../sim/entities/fields.ts';
import { assignKindIds } from '../../sim/entities/handles.ts';
import type { Kind } from '../../sim/entities/kind.ts';
import type { PoolCheckpoint } from '../../sim/entities/pool-state.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import type { Checkpoint } from '../../sim/simulation.ts';
import type { VariableValues } from '../../sim/rules/variables.ts';
import { FieldFitter } from './fit-fields.ts';
import type { Renames } from '../../sim/rules/renames.ts';
import type { SavedState } from './saved-state.ts';

const ENGINE_COLUMNS = Object.keys({ ...ENGINE_FIELDS, ...ANIMATION_FIELDS, ...HEIGHT_FIELDS, ...TRAIL_FIELDS });

const emptyPool = (): PoolCheckpoint => ({
  ...{ count: 0, refused: 0, slot: new Int32Array(0), generation: new Int32Array(0) },
  columns: { ticket: new Uint32Array(0) },
});

/** The saved entities in the game's present kinds, with their layers, their spawners and the kinds' ids. */
export function fitEntities(
  library: SceneLibrary,
  saved: SavedState,
  scene: Scene,
  config: LiveConfig,
  renames: Renames,
  savedData: VariableValues,
): { data: VariableValues } & Pick<Checkpoint, 'kindIds'> &
  Pick<Checkpoint['world'], 'entities' | 'layers' | 'spawners'> {
  const { kinds } = library.game;
  const { kindIds, world } = saved.checkpoint;
  const names = kinds.map(({ name }) => name);
  // A kind with no entities may simply be gone.
  const savedPools = Object.entries(world.entities.pools);
  const needed = savedPools.filter(
    ([name, { count }]) => count > 0 || names.includes(renames.follow('kind', name)?.name ?? ''),
  );
  const found = renames.findAll('kind', needed, names);

  const { spawners: savedSpawners, placed, linked } = world.spawners;
  const spawnerNumbers = new Map(scene.spawners.map(({ id }, index) => [id, index + 1]));
  const renumbered = [0, ...savedSpawners.map(({ id }) => spawnerNumbers.get(id) ?? 0)];

  const fields = new FieldFitter(saved, savedData, renames, library.vocabulary.scenes);
  const pools = kinds.map((kind): PoolCheckpoint => {
    const earlier = found.get(kind.name);
    const isDeclared = kind.capacity !== undefined || Object.hasOwn(scene.capacity, kind.name);
    const isDeclaredAlike =
      Object.hasOwn(scene.capacity, kind.name) ||
      JSON.stringify(kind.capacity) === JSON.stringify(saved.capacities[earlier?.savedName ?? '']);
    const capacity =
      (isDeclared && isDeclaredAlike ? earlier?.value.capacity : undefined) ?? capacityOf(kind, scene, config);
    if (!earlier?.value.count)
      return { ...emptyPool(), ...earlier?.value, columns: emptyPool().columns, arrays: {}, capacity };
    const { columns } = earlier.value;
    const own = Object.entries(columns).filter(([name]) => !ENGINE_COLUMNS.includes(name));
    const fitted = fields.fit(kind, earlier.savedName, own, earlier.value);
    return {
      ...earlier.value,
      capacity,
      arrays: fitted.arrays,
      columns: {
        ...Object.fromEntries(Object.entries(columns).filter(([name]) => ENGINE_COLUMNS.includes(name))),
        ...fitted.columns,
        sprite: fitSprites(library, kind, columns.sprite, saved.sprites, renames),
        spawner: columns.spawner.map((number) => renumbered[number]),
        ticket: columns.ticket.slice(),
      },
    };
  });

  const alive = new Int32Array(scene.spawners.length + 1);
  for (const { columns } of pools) for (const number of columns.spawner ?? []) alive[number]++;
  const owed = new Map(savedSpawners.map(({ id, owed }) => [id, owed]));

  // A new kind may take the id of one that is gone, so its handles must differ from all that were given out before.
  const survivors = [...found.values()];
  const gone = savedPools.filter(([name]) => !survivors.some(({ savedName }) => savedName === name));
  const latest = gone.reduce((most, [, { generation }]) => generation.reduce((a, b) => Math.max(a, b), most), 0);
  const { layers } = library.vocabulary;
  const poolsIn = (layer: string) => pools.filter((_, index) => (kinds[index].layer ?? layers[0]) === layer);
  return {
    data: fields.data,
    kindIds: assignKindIds(
      kinds,
      Object.fromEntries(survivors.map(({ name, savedName }) => [name, kindIds[savedName]])),
    ),
    entities: {
      firstGeneration: Math.max(world.entities.firstGeneration, generationAfter(latest)),
      pools: Object.fromEntries(names.map((name, index) => [name, pools[index]])),
      lexicon: fields.strings.checkpoint(),
    },
    layers: Object.fromEntries(layers.map((layer) => [layer, renumberTickets(poolsIn(layer))])),
    spawners: {
      spawners: scene.spawners.map(({ id }, index) => ({ id, owed: owed.get(id) ?? 0, alive: alive[index + 1] })),
      placed: placed.length === scene.entities.length ? placed : new Float64Array(0),
      linked,
    },
  };
}

/** An entity whose sprite was dropped shows its kind's own. */
function fitSprites(
  { sprites }: SceneLibrary,
  kind: Kind,
  column: Column,
  savedNames: string[],
  renames: Renames,
): Column {
  const ids: number[] = [];
  const idOf = (saved: number) =>
    sprites.idOf(renames.find('sprite', savedNames[saved], sprites.names)?.name ?? kind.sprite ?? 'disc');
  return column.map((saved) => (ids[saved] ??= idOf(saved)));
}

/** Gives a layer's entities tickets from 0 up, in the order of those that they have. Returns how many. */
function renumberTickets(pools: PoolCheckpoint[]): number {
  const count = pools.reduce((sum, pool) => sum + pool.count, 0);
  // Each is a ticket in the high half and a place in the low half, so the built-in sort of numbers does the work.
  const pairs = new BigUint64Array(count);
  const halves = new Uint32Array(pairs.buffer);
  let place = 0;
  for (const { columns } of pools) for (const ticket of columns.ticket) halves.set([place, ticket], 2 * place++);
  pairs.sort();
  const ranks = new Uint32Array(count);
  for (let rank = 0; rank < count; rank++) ranks[halves[2 * rank]] = rank;
  place = 0;
  for (const { columns, count } of pools) columns.ticket.set(ranks.subarray(place, (place += count)));
  return count;
}
