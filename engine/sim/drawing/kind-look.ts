import type { Amount } from '../../config/amount.ts';

/** How all the entities of a kind are shown. `Field` names one of its fields. Lengths are shares of an entity's size, unless they say otherwise. */
export interface KindLookOptions<Field extends string = string> {
  /** A colour for each value of a field, from 0, which multiplies the entity's own `tint`. Other values leave that as it is. */
  team?: { field: Field; tints: readonly Amount[] };
  /** A bar that is filled by `field` over `full`, which is a field or an amount, by default 1. A full one is left out, unless `always`. */
  bar?: Ornament & { field: Field; full?: Amount; always?: boolean };
  /** A ring on the ground for those whose `field` is not 0. Where it is left out, they take half its colour. */
  ring?: Ornament & {
    field: Field;
    /** The field has a bit for each player, `1 << player.number`, and each sees only their own rings. */
    byPlayer?: boolean;
  };
  shadow?: Ornament;
  /** An `f32` field with the world pixels by which each picture is lifted. Its shadow, its ring and its place in the order stay on the ground. */
  height?: Field;
  /** A line around each picture, or with a `field` around those for whom that is not 0. `width` is in world pixels, up to 15. Default: 1, in black. */
  outline?: { tint?: Amount; width?: Amount; field?: Field };
  /**
   * A still frame for all of them, once the kind's usual size is `below` so many of the device's pixels, by default 6. It is `size`
   * times as large, and never under `least` CSS pixels. Ornaments are then left out, and the layer is drawn in any order.
   */
  far?: { sprite: string; below?: Amount; size?: Amount; least?: Amount };
}

/** What a bar, a ring and a shadow all take. */
export interface Ornament {
  tint?: Amount;
  alpha?: Amount;
  /** From the entity's centre. A ring and a shadow lie at the kind's `foot`, and a bar above it. */
  x?: Amount;
  y?: Amount;
  width?: Amount;
  height?: Amount;
  /** It is left out while the kind's usual size is under this many of the device's pixels. Default 10, and for a ring 0. */
  below?: Amount;
}
