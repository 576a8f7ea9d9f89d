/** How a mark looks. */
export interface Ink {
  /** 0xRRGGBB. Default: white, or a text's own. */
  tint?: number;
  alpha?: number;
}

/** Draws things that are no entities, in world pixels. They lie just above their layer's sprites, shapes first. */
export interface Marks {
  /** The size of a CSS pixel in world pixels, for a mark that keeps its size at any zoom. */
  readonly pixel: number;
  /** The part of the world that this view needs of a layer, by its centre. A loop over thousands can pass over the rest. */
  sightOf(layer: string): { x: number; y: number; width: number; height: number };
  /** A line with round ends. */
  line(layer: string, x: number, y: number, toX: number, toY: number, options?: Ink & { width?: number }): void;
  /** A ring that is `width` thick, inwards from its radius. `fill` is the share of a turn, clockwise from the top. */
  ring(layer: string, x: number, y: number, radius: number, options?: Ink & { width?: number; fill?: number }): void;
  /** A bar by its centre, filled from the left by the share `fill`, on a dark ground. */
  bar(layer: string, x: number, y: number, width: number, fill: number, options?: Ink & { height?: number }): void;
  /** A filled rectangle by its centre, or with `outline` only a frame of that many pixels inside its edge. */
  rect(
    layer: string,
    x: number,
    y: number,
    width: number,
    height: number,
    options?: Ink & { angle?: number; outline?: number },
  ): void;
  /** A still frame that is no entity. On a layer of lights, `disc` is a light. */
  sprite(layer: string, sprite: string, x: number, y: number, size: number, options?: Ink & { height?: number }): void;
}
