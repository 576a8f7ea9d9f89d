// How solids lie in memory, for TypeScript and for the kernels. This file is compiled as both.

/** The 64-bit floats of a convex piece: its bounds, its bits of `PieceFlag`, and how many corners follow, clockwise. */
export const enum PieceValue {
  left,
  top,
  right,
  bottom,
  flags,
  /** What passes it: a bit for each team, and `SIGHT`. */
  openTo,
  corners,
  length,
}

/** Those of a corner, with the outward normal and the length of the side that begins at it. A line has two sides. */
export const enum CornerValue {
  x,
  y,
  normalX,
  normalY,
  side,
  length,
}

export const enum PieceFlag {
  isOneWay = 1,
  /** Set if the piece has a slanted side, and needs the full trace. */
  isSlanted = 2,
  isDoor = 4,
}

/** The 64-bit floats of a lattice: a grid with a list of pieces for each cell. A list's node is a piece's offset and the next node. */
export const enum LatticeValue {
  /** The addresses of each cell's first node, which is 0 if it has none, of the nodes, and of the pieces. */
  cells,
  nodes,
  pieces,
  columns,
  rows,
  left,
  top,
  perWidth,
  perHeight,
  /** A piece of a tile is given from its cell's corner, so these are a cell's sides. For a scene's own solids they are 0. */
  stepX,
  stepY,
  /** How far a piece may reach past its cell. */
  overhangX,
  overhangY,
  length,
}

/** The solids of a world are two lattices: the tiles', and then the scene's own. */
export const LATTICES = 2;

/** The 64-bit floats that tell the kernel how to stop a kind. After them come a pool and a grid for each kind of solids. */
export const enum StopValue {
  pool,
  /** The address of the lattices, or 0 to leave them out. */
  lattices,
  solidKinds,
  /** 1 leaves velocities alone, and takes in only bodies that end in a solid or are fast. */
  onlyPushes,
  walks,
  upX,
  upY,
  /** The least share of a floor's normal that points up. */
  leastFloor,
  /** How far a walker is kept on the floor: this many pixels, and this many for each that it walks. */
  snap,
  snapSlope,
  bounce,
  bounceAbove,
  tickRate,
  /** The address of the column whose teams open doors, or 0, and its `ValueType`. */
  teams,
  teamType,
  /** From here on lie the words of `FootingWord`. */
  footing,
  length = 22,
}

/** The addresses of the columns of `footing`, or 0. */
export const enum FootingWord {
  onFloor,
  onWall,
  onCeiling,
  crushed,
  dropping,
  floorX,
  floorY,
  normalX,
  normalY,
  impact,
  hitEntity,
  hitColumn,
  hitRow,
  stillDropping,
}

/** The 64-bit floats that a ray leaves in its thread's block, from `TRACE_OFFSET` on. */
export const enum HitValue {
  normalX,
  normalY,
  column,
  row,
  length,
}

/** A trace lies in a thread's block past all that searches and steering keep there. */
export const TRACE_OFFSET = 30_720;
