/** Speed and life are shares of a ghoul's. `from` is the share of the night after which it comes, and `odds` how often. */
export const BREEDS = [
  { sprite: 'shamble', radius: 6, pace: 1, life: 1, from: 0, odds: 5, ash: 0x6fbf73 },
  { sprite: 'flit', radius: 4, pace: 1.65, life: 0.5, from: 0.06, odds: 4, ash: 0xb97cff },
  { sprite: 'stomp', radius: 8, pace: 0.75, life: 3.5, from: 0.2, odds: 1, ash: 0xdc5147 },
  { sprite: 'loom', radius: 40, pace: 1, life: 1, from: Infinity, odds: 0, ash: 0xeadcc0 },
];

export const BOSS = BREEDS.length;
