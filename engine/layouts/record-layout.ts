// The records in a snapshot's buffer, field by field. The packing kernel, the packer, the shaders and the ghosts all read
// this file, which is compiled as both TypeScript and AssemblyScript.

export const RECORD_WORDS = 8;
export const RECORD_BYTES = RECORD_WORDS * 4;

// A field is one number: its 32-bit word times WORD, plus its lowest bit in that word times BIT, plus its width in bits.
export const WORD = 0x10000;
export const BIT = 0x100;

/** An entity, a glyph, scenery or a sketched sprite. */
export const enum SpriteField {
  /** The centre, as floats, relative to the origin of the record's batch. */
  x = 0 * WORD + 32,
  y = 1 * WORD + 32,
  /** The movement since the last tick, as two half floats. */
  movement = 2 * WORD + 32,
  /** A float, in world pixels. */
  width = 3 * WORD + 32,
  /** The angle, in `ANGLE_STEPS` to the turn. */
  angle = 4 * WORD + 16,
  /** A half float that multiplies the height. */
  stretch = 4 * WORD + 16 * BIT + 16,
  /** 0xRRGGBB. A shader unpacks it in one step with the alpha, so the two share a word. */
  tint = 5 * WORD + 24,
  alpha = 5 * WORD + 24 * BIT + 8,
  frame = 6 * WORD + 14,
  flipX = 6 * WORD + 14 * BIT + 1,
  flipY = 6 * WORD + 15 * BIT + 1,
  /** How far the picture is turned to white. */
  flash = 6 * WORD + 16 * BIT + 8,
  /** The turning since the last tick, with a sign, in `TURNING_STEPS` to the turn. */
  turning = 6 * WORD + 24 * BIT + 8,
  /** The trail as two half floats or, in a layer with no trails, the material's value as a float. */
  trailOrValue = 7 * WORD + 32,
  /** With a `turning` of `IS_STRIP`, it is only an upright strip of its picture, between these shares of its width. It has no angle. */
  stripFrom = 4 * WORD + 8,
  stripTo = 4 * WORD + 8 * BIT + 8,
  /** In a layer with outlines, which has no trails and no value. The width is in `OUTLINE_STEPS` to the world pixel. */
  outlineTint = 7 * WORD + 24,
  outlineWidth = 7 * WORD + 24 * BIT + 8,
}

/** This `turning` marks a strip. It is free for that, because no sprite turns so far in a tick. */
export const IS_STRIP = 0x80;
export const OUTLINE_STEPS = 16;

/** A line, a ring or a bar. It has a sprite's `x`, `y`, `movement`, `angle`, `tint`, `alpha` and, for its length, `width`. */
export const enum ShapeField {
  /** A `ShapeType`. */
  type = 4 * WORD + 16 * BIT + 16,
  /** A float, in world pixels. */
  thickness = 6 * WORD + 32,
  /** A float from 0 to 1. */
  fill = 7 * WORD + 32,
}

export const enum ShapeType {
  line,
  ring,
  bar,
  /** Its `fill` is the share of its shorter side that is hollow. */
  rect,
  /** It lies under a layer's sprites, and is `thickness` high. Its `fill` is the width of its line in world pixels, or 0 for a soft shadow. */
  oval,
}

/** One throw of particles. It has a sprite's `x`, `y` and `tint`, and these. */
export const enum BurstField {
  /** A float, in seconds. */
  age = 2 * WORD + 32,
  /** A float that multiplies the particles' radius and travel. */
  scale = 3 * WORD + 32,
  seed = 4 * WORD + 32,
  particles = 6 * WORD + 16,
  /** Where the middle of the cone points, in `ANGLE_STEPS` to the turn. */
  angle = 6 * WORD + 16 * BIT + 16,
  /** A float that multiplies the particles' speed. */
  speed = 7 * WORD + 32,
}

export const ANGLE_STEPS = 0x10000;
export const TURNING_STEPS = 1024;
/** The number 1 as a half float. */
export const HALF_ONE = 0x3c00;
