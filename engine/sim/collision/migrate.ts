import type { Fitting } from '../features/feature.ts';
import type { Renames } from '../rules/renames.ts';
import type { Collisions } from './collisions.ts';
import type { RememberedContacts } from './contact-changes.ts';

type CollisionsCheckpoint = ReturnType<Collisions['checkpoint']>;

/** Which pairs touched, under the names that their kinds and their team have now. */
function fitContacts({ kinds, team, ...rest }: RememberedContacts, renames: Renames): RememberedContacts[] {
  const [first, second] = kinds.map((kind) => renames.follow('kind', kind)?.name);
  const field = team && renames.follow('field', team, kinds[0])?.name;
  return first && second && (field || !team) ? [{ ...rest, kinds: [first, second], team: field }] : [];
}

/** @internal */
export function fitCollisions(saved: CollisionsCheckpoint, { renames }: Fitting): CollisionsCheckpoint {
  return { ...saved, contacts: saved.contacts.flatMap((each) => fitContacts(each, renames)) };
}
