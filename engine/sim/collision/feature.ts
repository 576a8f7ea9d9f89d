import { featureOf, type FeatureWorld } from '../features/feature.ts';
import type { Renames } from '../rules/renames.ts';
import { tiles } from '../tiles/feature.ts';
import { Collisions } from './collisions.ts';
import type { RememberedContacts } from './contact-changes.ts';

function create(world: FeatureWorld): Collisions {
  const { heap, profile, game } = world.sources;
  return new Collisions(heap, profile, world.entities, world.use(tiles), game.contacts);
}

/** Which pairs touched, under the names that their kinds and their team have now. */
function fitContacts({ kinds, team, ...rest }: RememberedContacts, renames: Renames): RememberedContacts[] {
  const [first, second] = kinds.map((kind) => renames.follow('kind', kind)?.name);
  const field = team && renames.follow('field', team, kinds[0])?.name;
  return first && second && (field || !team) ? [{ ...rest, kinds: [first, second], team: field }] : [];
}

export const collisions = featureOf('collisions', create, {
  beginTick: (state) => state.beginTick(),
  endTick: (state, { ticks }, dt) => state.endTick(dt > 0 ? ticks : undefined),
  migrate: (saved, { renames }) => ({
    ...saved,
    contacts: saved.contacts.flatMap((each) => fitContacts(each, renames)),
  }),
});
