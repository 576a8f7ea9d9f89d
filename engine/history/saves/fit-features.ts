import type { WorldCheckpoint } from '../../sim/feature-list.ts';
import { FEATURE_TOOLS } from '../../sim/feature-tools.ts';
import { OWN_PREFIX, ownNameOf } from '../../sim/features/own-names.ts';
import type { Feature, Fitting } from '../../sim/features/feature.ts';

const ownName = (name: string) => (name.startsWith(OWN_PREFIX) ? [ownNameOf(name)] : []);

/** What each of the game's features saved, fitted by that feature. One of the game's own may have been renamed or dropped. */
export function fitFeatures(features: readonly Feature[], world: WorldCheckpoint, fitting: Fitting): WorldCheckpoint {
  const saved: Record<string, unknown> = world;
  const found = fitting.renames.findAll(
    'feature',
    Object.keys(saved).flatMap((name) => ownName(name).map((own) => [own, saved[name]] as const)),
    features.flatMap(({ name }) => ownName(name)),
  );
  const fitted = features.map((feature) => {
    const [own] = ownName(feature.name);
    const earlier = own === undefined ? saved[feature.name] : found.get(own)?.value;
    const migrate = feature.migrate ?? FEATURE_TOOLS[feature.name]?.migrate;
    return [feature.name, migrate ? migrate(earlier, fitting) : earlier];
  });
  return Object.fromEntries(fitted);
}
