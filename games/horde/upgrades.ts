/** What a level can give. The first five are the weapons. */
export const UPGRADES = [
  {
    id: 'bolts',
    name: 'Firebolts',
    first: 'Seek the nearest enemy.',
    next: 'One more bolt, which hits harder and pierces.',
  },
  {
    id: 'blades',
    name: 'Moon blades',
    first: 'Two blades circle you.',
    next: 'One more blade, larger and further out.',
  },
  {
    id: 'lance',
    name: 'Dawn lance',
    first: 'Pierces everything in the way you face.',
    next: 'Wider, harder, and in more directions.',
  },
  {
    id: 'nova',
    name: 'Ember nova',
    first: 'Burns and throws back all around you.',
    next: 'Reaches further and burns hotter.',
  },
  {
    id: 'chain',
    name: 'Chain lightning',
    first: 'Leaps from enemy to enemy.',
    next: 'More leaps, and more bolts of it.',
  },
  { id: 'might', name: 'Might', first: 'All damage rises by a quarter.' },
  { id: 'haste', name: 'Haste', first: 'Weapons strike 12% more often.' },
  { id: 'boots', name: 'Swift boots', first: 'You walk 8% faster.' },
  { id: 'magnet', name: 'Lodestone', first: 'Gems come from 40% further.' },
  { id: 'vigor', name: 'Vigor', first: 'A quarter more life and mending, and heals you.' },
] as const;

export type UpgradeId = (typeof UPGRADES)[number]['id'];

export const WEAPONS = 5;
export const LAST_RANK = 6;

export const placeOf = (id: UpgradeId) => UPGRADES.findIndex((upgrade) => upgrade.id === id);
