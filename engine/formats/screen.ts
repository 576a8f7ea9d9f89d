// What the rules have done to the whole picture.

/** The most shockwaves that show at once. */
export const MOST_WAVES = 8;

export interface ScreenPicture {
  /** In their order, each takes a value of `post`, or one of a view's own passes, by a share of the way to another. */
  changes: [name: string, value: number, share: number, isFlash?: boolean][];
  /** Rings in the world, and the pixels by which each shifts the picture. */
  waves: { x: number; y: number; radius: number; strength: number }[];
}
