import { InputError, quote } from '../../config/input-error.ts';
import type { KeptData } from '../../formats/kept-data.ts';
import { keepData, walkData } from '../../formats/plain-data.ts';
import type { Feature, FeatureWorld } from './feature.ts';

/** What `defineFeature` takes. */
export interface FeatureDefinition<State, Saved> {
  /** Makes its state, for each scene that starts and before each saved game is restored. The world has no entities yet. */
  create(world: Pick<FeatureWorld, 'width' | 'height' | 'tickRate' | 'use'>): State;
  /** All of a state that the future depends on, as plain data and typed arrays. The engine keeps a copy. */
  save(state: State): Saved;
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
}

/** @internal The names of a game's own features begin so, which none of the engine's do. */
export const OWN_PREFIX = 'features.';

interface Kept {
  version: number;
  data: KeptData;
}

/** Declares state that is no plain data, such as a class's or a library's. List it in the game's `features`, and get it from `world.use`. */
export function defineFeature<State, Saved>(
  ownName: string,
  definition: FeatureDefinition<State, Saved>,
): Feature<State> {
  const missing = (['create', 'save', 'restore'] as const).find((key) => typeof definition[key] !== 'function');
  if (missing) throw new InputError(`feature ${quote(ownName)} needs a function "${missing}".`);
  const { version = 1 } = definition;
  const name = OWN_PREFIX + ownName;
  const keep = (saved: unknown): Kept => ({ version, data: keepData(name, saved) });

  // A saved game from before the feature was added has nothing of it.
  const feature: Feature<State, Kept | undefined> = {
    name,
    create: (world) => definition.create(world),
    dispose: (state) => definition.dispose?.(state),
    save: (state) => keep(definition.save(state)),
    restore(saved, earlier) {
      const state = saved ? definition.restore(structuredClone(saved.data.$data) as Saved, earlier) : earlier;
      if (state === undefined) throw new TypeError(`the restore of feature ${quote(ownName)} must return a state.`);
      if (state !== earlier) definition.dispose?.(earlier);
      return state;
    },
    digest(state, digests) {
      const data = definition.digest ? definition.digest(state) : definition.save(state);
      digests.addDigest(name, walkData(name, data).digest);
    },
    migrate(saved, { renames }) {
      if (!saved || saved.version === version) return saved;
      try {
        if (saved.version > version || !definition.migrate) throw new Error(`it is at version ${version} now`);
        return keep(definition.migrate(structuredClone(saved.data.$data), saved.version));
      } catch (error) {
        const cause = (error as Error).message.replace(/\.$/, '');
        renames.incompatibilities.add(`the feature ${quote(ownName)} was saved at version ${saved.version}: ${cause}`);
        return undefined;
      }
    },
  };
  return feature;
}
