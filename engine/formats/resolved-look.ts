// Layers and emitters with every default, override and config path filled in: what the renderer draws by.
import type { Blend, DrawOrder, PostDefinition } from './look.ts';
import type { TileGrid } from './tiles.ts';

export interface BackdropLook {
  frame: number;
  width: number;
  height: number;
  y?: number;
  scrollX: number;
  scrollY: number;
  tint: number;
  alpha: number;
}

export interface LayerLook {
  name: string;
  order: DrawOrder;
  blend: Blend;
  ambient: number;
  shadows: number;
  tints?: 'magenta';
  /** In an isometric game, its pictures lie on the ground. Other games ignore it. */
  flat: boolean;
  parallax: number;
  trailFade?: number;
  backdrop?: BackdropLook;
}

export interface EmitterLook {
  name: string;
  layer: number;
  frame: number;
  blend: Blend;
  count: [number, number];
  life: number;
  radius: [number, number];
  speed: [number, number];
  travel: [number, number];
  speedKept: number;
  radiusKept: number;
  goneBelow: number;
  endAlpha: number;
  spread: number;
  ring: [number, number];
  gravity: number;
  spin: [number, number];
  endSize: number;
  tint: number;
  endTint: number;
  rate: number;
}

export interface TextLook {
  name: string;
  layer: number;
  size: number;
  tint: number;
  align: 'left' | 'center' | 'right';
  outline: number;
  outlineTint: number;
  wrap: number;
  life: number;
  rise: number;
}

export interface Look {
  /** 0xRRGGBB. */
  background: number;
  /** Whether the wheel and a pinch zoom out as far as the whole world. */
  playerZoom: boolean;
  layers: LayerLook[];
  emitters: EmitterLook[];
  texts: TextLook[];
  post: Record<keyof PostDefinition, number>;
}

/** One team's fog of war, as it is drawn. */
export interface FogPicture extends TileGrid {
  team: number;
  layer: number;
  tint: number;
  /** Its opacity where nobody has been, and where somebody was. */
  unseen: number;
  seen: number;
  /** In each cell's low byte, 0 is unseen, 128 seen and 255 in sight. The high byte is what it was `age` ticks ago. */
  cells: Uint16Array;
  age: number;
  /** The ticks from one look of the team's to the next. */
  every: number;
}
