/** Every scene that is large enough for threads, cut down to where a test can afford it. */
export const LARGE_SCENES = [
  { game: 'arena', scene: 'brawl', set: { calmTime: 0 } },
  { game: 'horde', scene: 'siege', set: { 'spawn.keep': 40_000 } },
  { game: 'horde', scene: 'million', set: { 'spawn.keep': 40_000, 'spawn.most': 50_000 } },
  { game: 'landslide', scene: 'avalanche', set: { 'rubble.most': 16_000 } },
  { game: 'legions', scene: 'battle', set: { 'company.size': 90, 'look.fog': true } },
  { game: 'snake', scene: 'pit', set: {} },
  { game: 'space-attack', scene: 'armada', set: {} },
  { game: 'witch', scene: 'swarm', set: {} },
  ...['crowd', 'sprites', 'churn', 'currents', 'tweens'].map((scene) => ({
    game: 'stress',
    scene,
    set: { count: 30_000 },
  })),
  { game: 'stress', scene: 'hills', set: { 'hills.walkers': 20_000 } },
  ...['armies', 'squads', 'queue'].map((scene) => ({ game: 'stress', scene, set: { 'armies.soldiers': 20_000 } })),
];
