// Each peer: the labels of its rows, how it is run, and what it does differently. No ratio is shown without this.
export const PEERS = [
  {
    name: 'Phaser',
    labels: /^Phaser/,
    note: 'Phaser runs Arcade bodies with no game objects, and separates each pair from its R-tree once. It also changes velocities on contact, which Emberfield does not, and it packs nothing to be drawn.',
  },
  {
    name: 'PixiJS',
    labels: /^PixiJS/,
    note: "PixiJS draws a `ParticleContainer` with only position and rotation dynamic. It is tried with its own `Particle` and with leaner objects, and the quicker counts. Its time includes moving the sprites, which it must do on the main thread. Emberfield moves them in its worker, which the main thread's time leaves out.",
  },
  {
    name: 'Box2D',
    labels: /^Box2D/,
    note: "Box2D is version 3, in the SIMD build of `box2d3-wasm`. Both sides run on one thread with four substeps, no sleep, a friction of 0.6 and 10 m/s² at 16 px to a metre, and are timed after 400 ticks. Emberfield's tick also writes every body back to its entity, and nothing is read back from Box2D. Overlaps and heights are measured from both sides' poses by one function.",
  },
  {
    name: "Rapier's rigid bodies",
    labels: /^Rapier with turning/,
    note: 'These are the same scenes in the SIMD build of Rapier, with its own four substeps.',
  },
  {
    name: 'Rapier',
    labels: /^Rapier$/,
    note: 'Rapier is its SIMD build, with one solver iteration, no turning or friction, and nothing read back. It does more physics: its contacts have mass and bounce.',
  },
  {
    name: 'C',
    labels: /^C\b/,
    note: 'The C program is `tests/bench/peers/crowd.c`, built with `cc -O3`, on one thread. It knows that all bodies have one size, and has no handles or culling. Beside a whole game it is only a yardstick, because it still runs the plain crowd.',
  },
  {
    name: 'bitECS',
    labels: /^bitECS/,
    note: 'bitECS has one component of typed arrays, and a plain loop that packs the same records.',
  },
  {
    name: 'Flatbush',
    labels: /^Flatbush/,
    note: 'Flatbush builds one index for each side anew, and calls `neighbors` for each soldier. It is a general index of rectangles, and knows no teams. Every answer is compared, and neither side packs a snapshot.',
  },
  {
    name: 'PathFinding.js',
    labels: /^PathFinding/,
    note: "Each row is the mean of 100 routes on a map of 512 × 512, beside the faster of PathFinding.js's A* and jump point search, whose grid is cleared outside its time. Those find the shortest way by steps in eight directions, and prepare nothing. Emberfield's routes run at any angle, and its first on each map, which prepares the map, is timed apart. The public maps are Nathan Sturtevant's Moving AI benchmarks, which the benchmark takes from `../shared/samples/pathfinding` if that is there.",
  },
  {
    name: 'a simpler wall kernel',
    labels: /^axis by axis/,
    note: '`tests/bench/peers/axis-walls.ts` stops bodies one axis at a time, and knows only square bodies and one box in a cell. Both sides stop the same movement.',
  },
];

export const peerOf = ({ label = '' }) => PEERS.find(({ labels }) => labels.test(label));
