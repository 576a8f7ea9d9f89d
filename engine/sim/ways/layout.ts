// What ways keep in memory, for TypeScript and for the kernels. This file is compiled as both.

/** A sector's side is 2 to a power from the first of these to the second, so that a map has at most about 64 × 64. */
export const LEAST_SECTOR_BITS = 4;
export const MOST_SECTOR_BITS = 6;
/** A key of a flow tile has this many bits for its sector's column, and as many for its row. */
export const SECTOR_KEY_BITS = 7;

/** A flow tile has this many patches on a side, each of which may see the goal as a whole. */
export const PATCHES = 4;

/** The most nodes in a window, with its ring: 128 on a side. */
const WINDOW_NODES = 0x4000;

/** The 32-bit words at the start of a ground's own memory. */
export const enum GroundWord {
  /** The address of a byte for each node: 0 if it is closed, and else its cost in tenths. */
  costs,
  /** The nodes across and down, with the closed border. */
  stride,
  height,
  /** These are floats: what a step across and a step down cost, for each tenth of a cost. */
  across,
  down,
  /** The open window: its ring's first node, and its size with that ring. */
  windowColumn,
  windowRow,
  windowWidth,
  windowHeight,
  length,
}

/** Where the kernels' working space lies in that memory. */
export const enum Work {
  /** The open window's costs. They are also read a row before and after, and the compiler takes no address below 1,024 to be used. */
  costs = 2048,
  queued = costs + WINDOW_NODES + 1024,
  queue = queued + WINDOW_NODES,
  /** A window's distances, for a caller with no place of its own. */
  field = queue + WINDOW_NODES * 2,
  /** A flow tile. */
  tile = field + WINDOW_NODES * 4,
  /** For each patch of that tile, what a straight way from it to the goal costs, for each pixel and in tenths, as a float. */
  patches = tile + (4 << (MOST_SECTOR_BITS * 2)),
  /** The nodes of a descent, as two floats each. */
  trail = patches + PATCHES * PATCHES * 4,
  bytes = trail + WINDOW_NODES * 8,
}

/** The 32-bit words of a front: the gates that meet in one area of the dissection. Those inside come first, and then those on its rim. */
export const enum FrontWord {
  parent,
  first,
  second,
  inner,
  size,
  /** The bytes of a row of the matrix, which is padded to `FRONT_PADDING` floats. */
  pitch,
  /** The addresses of the costs between its gates, and of theirs from the goal: within the area, and by any way. */
  matrix,
  within,
  anyWay,
  /** The address of each rim gate's place in the parent's front. */
  places,
  /** The numbers of the searches for which `within` and `anyWay` hold. */
  withinFor,
  anyWayFor,
  length,
}
export const FRONT_PADDING = 16;

/** A direction is 1 more than a place on the diamond |x| + |y| = 1, clockwise from the right, with this many to a side. */
export const WAYS_TO_SIDE = 63;
/** The directions of the diamond's corners. */
export const enum Heading {
  right = 1,
  down = 64,
  left = 127,
  up = 190,
}

/**
 * A node of a flow tile has 32 bits. The low byte is its direction, or 0 where the way is straight. In a closed node, it has a bit
 * for each open neighbour instead, clockwise from the right.
 */
export const enum Flow {
  /** The next byte is the cells left to walk. */
  walkShift = 8,
  /** Where the way ends elsewhere than at the goal, these have the cells to there, with a sign. */
  acrossShift = 16,
  downShift = 21,
  offsetBits = 5,
  /** Its direction is along an axis, past a closed corner. A body heads for the middle of that side of the node, or it would catch. */
  isTight = 1 << 27,
  endsElsewhere = 1 << 28,
  /** Set if the goal can't be reached, and the way ends as near to it as it can get. */
  isCutOff = 1 << 29,
  isClosed = 1 << 30,
}

/** The 32-bit words of an entry in the table through which steering finds flow tiles. */
export const enum TileWord {
  /** Its sector, and above that its flow's number from 1. It is 0 in a free entry. */
  place,
  /** The body's cells across and down, and its team from 1, in a byte each, and then `ON_RIM`. */
  walker,
  /** It is 0 while the tile is wanted, and not yet there. */
  address,
  length = 4,
}
/** The bit of a walker who is beyond the map. */
export const ON_RIM = 1 << 24;
/** The most cells that a body counts for on an axis. */
export const MOST_SPAN = 64;
/** A body that is wider than a gap by this share of a cell still fits, so that rounding decides no exact fit. */
export const FIT_SLACK = 0.0001;
