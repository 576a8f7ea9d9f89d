import { InputError, quote } from '../../config/input-error.ts';
import type { KeptData } from '../../formats/kept-data.ts';
import { keepData, walkData } from '../../formats/plain-data.ts';
import type { Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Feature, FeatureWorld, Viewer } from '../features/feature.ts';
import type { CellAccess } from '../features/cells.ts';
import type { Handling } from '../features/handling.ts';
import type { OverlayPen } from '../features/tools.ts';
import { checkKernels, OwnMemory, type FeatureMemory } from '../features/own-memory.ts';
import { OWN_PREFIX } from '../features/own-names.ts';
import { KernelModule } from '../memory/kernel-module.ts';
import type { World } from '../world.ts';
import type { Hook, OwnFeature } from './game.ts';
import type { Tick } from './tick.ts';

/** What `defineFeature` takes. */
export interface FeatureDefinition<State, Saved, Context = Tick, InRange extends object = object> {
  /** Each thread waits for it once, before the game starts. */
  load?(): Promise<unknown>;
  /** A WebAssembly file whose functions `memory` runs. Write it out as `new URL('./name.wasm', import.meta.url)`, so that a build finds it. */
  kernels?: URL;
  /** Makes its state, for each scene that starts and before each saved game is restored. The world has no entities yet. */
  create(world: World, memory: FeatureMemory): State;
  /** Runs whenever its regions have got their places: once after `create`, and again when they move. */
  open?(state: State): void;
  /** All of a state that the future depends on, as plain data and typed arrays. The engine keeps a copy. */
  save(state: State): Saved;
  /** Nothing that `save` gives is ever changed afterwards, and it has only lists, objects, numbers and typed arrays. The engine then keeps it with no copy, so checkpoints share what is the same. */
  immutable?: boolean;
  /** A state from what `save` gave. `earlier` is the one that it replaces, which it may refill and return. */
  restore(saved: Saved, earlier: State): State;
  /** Plain data to hash in place of what `save` gives, where that is costly or not the same for equal states. */
  digest?(state: State): unknown;
  /** Frees a state that has been replaced, or whose world has ended. */
  dispose?(state: State): void;
  /** Raise it when the form of what `save` gives changes. Default 1. */
  version?: number;
  /** Brings what an earlier version saved into today's form. If it throws, the saved game is refused with its message. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the game knows its earlier forms
  migrate?(saved: any, version: number): NoInfer<Saved>;
  /** Runs once as each scene starts, after its entities are placed and before the game's own `start`. */
  start?(state: State, tick: Context): void;
  /** These run in every state, before its systems and after them. */
  beginTick?(state: State, tick: Context): void;
  endTick?(state: State, tick: Context): void;
  /** The kinds that it moves itself, and that `move` leaves alone. */
  moves?: readonly Kind[];
  /** From `onSpawn` and `onDestroy`. They run before the game's own. */
  hooks?: readonly Hook<NoInfer<Context>>[];
  /** Runs when some of a pool's entities have left it or changed rows. It may only read the pool. */
  rowsMoved?(state: State, pool: Pool): void;
  /** Plain data for the page, which `player.onChannel` hears with each snapshot. It must change nothing. */
  channel?(state: State, viewer: Viewer): unknown;
  /** Plain data that the editor shows, in place of what `save` gives. */
  inspect?(state: State): unknown;
  /** What it draws over the editor's viewport, by the name of a button there. Each must change nothing. */
  overlays?: Record<string, (state: State, pen: OverlayPen) => void>;
  /** With it, the editor drags its entities by a pull, and offers **Settle**. */
  handling?: Handling<State, NoInfer<Context>>;
  /** With it, the engine draws its cells, and the editor reads, paints and plots them. */
  cells?: CellAccess<State>;
  /** What `world.use` gives in a range: those members of its state that only read. Each helper thread then runs `create` and `open` too, and shares the regions and nothing else. */
  inRange?(state: State): InRange;
  /** A number that every change of its state by a call alters. In development, `hud` and `draw` are stopped if they do. */
  mark?(state: State): number;
  /** How many entities its work counts as. A scene gets threads from 10,000 on. */
  weight?(state: State): number;
  /** Takes what `inspect` gave, as the editor has changed it. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- it has the form of what `inspect` gives
  edit?(state: State, data: any): void;
}

type Kept = { version: number } & ({ data: KeptData } | { immutable: unknown });

const savedIn = (kept: Kept) => ('data' in kept ? structuredClone(kept.data.$data) : kept.immutable);

/** Declares state that is no plain data, such as a class's or a library's. List it in the game's `features`, and get it from `world.use`. */
export function defineFeature<State, Saved, Context = Tick, InRange extends object = object>(
  ownName: string,
  definition: FeatureDefinition<State, Saved, Context, InRange>,
): Feature<State, unknown, keyof InRange> {
  const missing = (['create', 'save', 'restore'] as const).find((key) => typeof definition[key] !== 'function');
  if (missing) throw new InputError(`feature ${quote(ownName)} needs a function "${missing}".`);
  const { version = 1 } = definition;
  const name = OWN_PREFIX + ownName;
  const keep = (saved: unknown): Kept =>
    definition.immutable ? { version, immutable: saved } : { version, data: keepData(name, saved) };

  const kernels = definition.kernels && new KernelModule<never>();
  /** What it has in each world beside its state: its memory, and each pool's `rowsVersion` as it was last told. */
  const worlds = new WeakMap<FeatureWorld, { memory: OwnMemory; versions: number[] }>();
  const fit = (world: FeatureWorld) => worlds.get(world)!.memory.fit();
  let loading: Promise<unknown> | undefined;

  function rebuild(saved: Saved, earlier: State): State {
    const state = definition.restore(saved, earlier);
    if (state === undefined) throw new TypeError('restore must return a state.');
    if (state !== earlier) definition.dispose?.(earlier);
    return state;
  }

  function systemsOf(hook: 'start' | 'beginTick' | 'endTick') {
    function system(tick: Tick): void {
      if (hook === 'start') fit(tick.world);
      definition[hook]!(tick.world.use(feature), tick as Context);
    }
    return definition[hook] ? [Object.defineProperty(system, 'name', { value: `${ownName}.${hook}` })] : [];
  }

  const { channel, inspect, edit, rowsMoved } = definition;
  // A saved game from before the feature was added has nothing of it.
  const feature: Feature<State, Kept | undefined, keyof InRange> & Pick<OwnFeature, 'systems' | 'hooks'> = {
    name,
    systems: { start: systemsOf('start'), first: systemsOf('beginTick'), last: systemsOf('endTick') },
    hooks: definition.hooks as never,
    async load(read) {
      if (kernels) kernels.bytes ??= checkKernels(ownName, await read(definition.kernels!));
      await (loading ??= definition.load?.());
    },
    create(world) {
      const memory = new OwnMemory(ownName, world.sources.heap, world.entities, kernels);
      for (const kind of definition.moves ?? []) world.entities.unmoved.add(world.pool(kind));
      worlds.set(world, { memory, versions: versionsOf(world) });
      return definition.create(world as World, memory);
    },
    reserve(_, __, world) {
      const open = worlds.get(world)!.memory.place();
      return () => (open(), definition.open?.(world.use(feature)));
    },
    beginTick: (_, world) => fit(world),
    overlays: definition.overlays,
    handling: definition.handling,
    cells: definition.cells,
    forRanges: definition.inRange,
    weight: definition.weight,
    watched: definition.mark && { what: `the feature ${quote(ownName)}`, mark: definition.mark },
    dispose: (state) => definition.dispose?.(state),
    save: (state) => keep(definition.save(state)),
    restore(saved, earlier, world) {
      worlds.get(world)!.versions = versionsOf(world);
      fit(world);
      try {
        return saved ? rebuild(savedIn(saved) as Saved, earlier) : earlier;
      } catch (cause) {
        const advice = 'If its form has changed, raise its "version".';
        throw new Error(`the restore of feature ${quote(ownName)} failed: ${(cause as Error).message}\n${advice}`, {
          cause,
        });
      }
    },
    followRows:
      rowsMoved &&
      ((state, world) => eachMovedPool(world, worlds.get(world)!.versions, (pool) => rowsMoved(state, pool))),
    channel: channel && {
      pack: (state, viewer, _, read) =>
        read(`${ownName}.channel`, () => keepData(`${ownName}.channel`, channel(state, viewer)).$data),
    },
    inspector: inspect
      ? { read: inspect, write: edit && ((data, state) => (edit(state, data), state)) }
      : { read: (state) => definition.save(state), write: rebuild },
    digest(state, digests) {
      const data = definition.digest ? definition.digest(state) : definition.save(state);
      digests.addDigest(name, walkData(name, data).digest);
    },
    migrate(saved, { renames }) {
      if (!saved || saved.version === version) return saved;
      try {
        if (saved.version > version || !definition.migrate) throw new Error(`it is at version ${version} now`);
        return keep(definition.migrate(savedIn(saved), saved.version));
      } catch (error) {
        const cause = (error as Error).message.replace(/\.$/, '');
        renames.incompatibilities.add(`the feature ${quote(ownName)} was saved at version ${saved.version}: ${cause}`);
        return undefined;
      }
    },
  };
  return feature;
}

const versionsOf = ({ entities }: FeatureWorld) => entities.pools.map(({ rowsVersion }) => rowsVersion);

function eachMovedPool({ entities }: FeatureWorld, versions: number[], visit: (pool: Pool) => void): void {
  entities.pools.forEach((pool, index) => {
    if (versions[index] === pool.rowsVersion) return;
    versions[index] = pool.rowsVersion;
    pool.onWrite = () => {
      throw new Error(`a feature's rowsMoved may only read ${pool.kind.name}. Change it in beginTick or endTick.`);
    };
    pool.watchWrites();
    try {
      visit(pool);
    } finally {
      pool.onWrite = undefined;
    }
  });
}
