/** A rectangle in world pixels. */
export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** @internal The members of a rectangle that also has its size. */
export const RECTANGLE_KEYS = ['left', 'top', 'right', 'bottom', 'width', 'height'] as const;
