// What Aseprite marks on a sprite, in its own files and in its JSON alike.

export const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;

/** Its frames are the sprite's own numbers. A repeat count is of passes: a ping-pong's way there is one, and its way back another. */
export interface Tag {
  name: string;
  from: number;
  to: number;
  direction: (typeof DIRECTIONS)[number];
  repeat: number;
}

export type Box = Record<'x' | 'y' | 'w' | 'h', number>;

export interface Slice {
  name: string;
  keys: { frame: number; bounds: Box; center?: Box; pivot?: { x: number; y: number } }[];
}
