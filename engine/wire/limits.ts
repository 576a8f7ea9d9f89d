// The limits and the times that a relay and its peers agree on. docs/players.md lists them.

/** It rises whenever a peer and a relay of different versions would misunderstand each other. */
export const PROTOCOL = 2;

export const MAX_NAME = 24;
/** The bytes of one command, or of any other message that is no piece of a checkpoint. */
export const MAX_MESSAGE = 4096;

/** A checkpoint goes in pieces of this many bytes, before they are packed. So many may be on their way, and so many make the largest. */
export const [PIECE_BYTES, PIECES_IN_FLIGHT, MAX_PIECES] = [65_536, 8, 4096];
/** Packing may add a little to a piece. */
export const MAX_FRAME = PIECE_BYTES + 1024;

/** A peer reports its tick this often, in milliseconds. */
export const REPORT_MS = 100;
/** A peer that is this far behind, or that has been silent for this long, is shown as lagging. */
export const LAGGING_MS = 1000;
/** A connection that is silent for this long counts as lost. */
export const SILENT_MS = 10_000;
/** A player whose connection is lost stays in the game for this long, while the others play. */
export const AWAY_MS = 30_000;
/** A peer tries to come back for this long, and a room with nobody in it waits as long. */
export const RETURN_MS = 600_000;
