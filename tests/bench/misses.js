// What profiles have shown of the goals that are missed. The benchmark prints each under its table, when one of its rows misses.
export const MISSES = [
  [
    /^crowd-c/,
    "The crowd spends 34% of its tick in separation's search, 11% packing records, 9% filling the grid and 7% applying pushes. Batched packing, SIMD lists of candidates and a snapshot with no copy did not close the gap to C.",
  ],
  [
    /^crowd-awkward/,
    'A pile that spreads is four fifths separation, which pushes each body from 16 others before it counts as piled.',
  ],
  [
    /^sprites-100-/,
    "A frame's fixed cost is spread thin, and runs on cold caches. Reading the worker's message and comlink's own work are a quarter of it, and most of the rest is a long tail in three.js.",
  ],
  [
    /^homestead-city/,
    "Ways are over two fifths of the city's tick, and run on one thread, since each thread would need a ground of its own: 1.7 ms of planning, 1.3 ms of reviewing ways after a path has worn, 1.5 ms of looking ahead and counting those who share an end, and 1 ms of reading legs. Packing takes 2 ms, of which a third copies the trees in view. Sorting legs as soon as their rows were, counting ends in one pass with no new array, and constant offsets took an eighth off the tick.",
  ],
  [
    /^legions-isometric/,
    'The isometric battle also pays for `face` and for a pass that projects each row, and has a fifth more sprites in view.',
  ],
  [
    /^sprites-1000000/,
    'Over half of the main thread is the upload of 32 MB, at the speed of a plain copy. Uploading only every other chunk, as records of 16 bytes for dots would, took it from 3.3 to 2.2 ms, and uploading nothing to 1.5. Such records would be a second format in the kernels, the packer and the shaders. Leaving out what has not changed gains nothing here, where all sprites move.',
  ],
  [
    /^armies-(?!separation|flock|orders|queue)/,
    "Ten times the soldiers make the tree a quarter deeper, and no longer fit the cache. Single `nearest` calls lose where nobody is in reach: each pays for a call into WebAssembly and its share of the grid and the tree, while Flatbush's searches end at its root.",
  ],
  [
    /^armies-orders/,
    "`obey` does what `seek` does not: looking up each row's goal is an eighth of its time, and stepping aside in jams a fifth.",
  ],
  [
    /^legions-battle-2/,
    "On two threads, the battle's serial rest is about 0.6 ms of the soldiers' turns, 0.6 ms of waking the helper and waiting for it, 0.2 ms of forming up, and many parts of under 0.1 ms. Its searches, steering and culling already run in SIMD or only every few ticks, and longer runs of turns gained nothing.",
  ],
  [
    /^legions-minimap/,
    'The minimap is painted with one snapshot in 20, and laid over every frame as one quad. It adds 0.1 to 0.5 ms to the main thread, which is about the spread of the samples.',
  ],
  [
    /^ways-travel/,
    'Half of the tick plans some 230 ways, and most of that waits for the matrices and fields to come from memory. Another sixth reads the legs. Legs in the order of their rows, a shorter sight for most plans, and products over only the columns that are needed took it down from 23 ms.',
  ],
  [
    /^plain-objects/,
    'Each row makes an entity object, whose reads and writes first check that its row still holds. Generators, a class for each kind and slow paths by handle were tried.',
  ],
  [
    /^plain-every-call/,
    'Taking all entities in turn, each the `nearest` to one point, clears a disc. Every search looks at the leaves on its rim, which grow with the root of the count. The tree is built once and follows each write.',
  ],
  [
    /^physics-(heap|pyramid|net)/,
    'Finding and preparing contacts is 46% of the step for the heap and the pyramids, and solving 28 to 32%. Reading the columns, sorting and writing back, which Box2D does not do, are about a quarter of those and a third for the net. That is the price of bodies that are plain entities, with nothing kept by row.',
  ],
  [
    /^grids-(life|sand)/,
    'A rule is the same JavaScript as the plain loop, so it can at best be as fast. Copying each square in and out adds 1.1 ms to Life and 0.9 ms to sand. The rest is the rule itself, which V8 compiles less well in runs of 64 cells, and grains that jam where squares meet. A constant stride gave nothing, and plain constants in the rule took a sixth off sand in one run and nothing in the next.',
  ],
  [
    /^grids-filling/,
    "Filling is at its goal's edge, and its profile is flat. Writing each cell, with its digest and those who listen, is about half of it, and choosing the terrain's tiles most of the rest.",
  ],
  [
    /^grids-ants/,
    'Half of the tick is cache misses: each ant reads three cells and writes one, anywhere in 4 MB. On a grid of 128 × 128 the same ants take 15.6 ms, of which 4.5 are packing. Finding the cells first and visiting them in a loop of their own took off a third. Sorting the ants by place would take off more, but a kind with no body keeps its rows in the order of spawning.',
  ],
];
