/** The numbers of one text in a snapshot. */
export const enum TextValue {
  layer,
  /** Relative to the origin of its layer's `marks`. */
  x,
  y,
  /** The height of a line, in world pixels. */
  size,
  /** The share of each line that lies left of `x`. */
  align,
  tint,
  alpha,
  /** As a share of `size`. */
  outline,
  outlineTint,
  /** The greatest width of a line, in lines' heights, or 0. */
  wrap,
  /** As a sprite's record has it. */
  movement,
  length,
}

export const ALIGNS = { left: 0, center: 0.5, right: 1 };
