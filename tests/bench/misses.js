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
    /^sprites-1000000/,
    '1,000,000 sprites cost the main thread about 2.3 ms for the 32 MB upload alone, at the speed of a plain copy. Only smaller records would cut that.',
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
    "On two threads, the battle's serial rest is about 0.6 ms of packing, 0.5 ms of the soldiers' turns, and 0.15 ms each of orders, forming up and flow fields. Its searches, steering and culling already run in SIMD or only every few ticks, and longer runs of turns gained nothing.",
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
    /^physics-(heap|pyramids|net)/,
    'Finding and preparing contacts is 46% of the step for the heap and the pyramids, and solving 28 to 32%. Reading the columns, sorting and writing back, which Box2D does not do, are about a quarter of those and a third for the net. That is the price of bodies that are plain entities, with nothing kept by row.',
  ],
];
