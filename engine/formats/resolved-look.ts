// Layers and emitters with every default, override and config path filled in: what the renderer draws by.
import type { Blend, DrawOrder } from './look.ts';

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
  life: number;
  rise: number;
}

export interface Look {
  /** 0xRRGGBB. */
  background: number;
  /** Whether the wheel zooms out as far as the whole world. */
  playerZoom: boolean;
  layers: LayerLook[];
  emitters: EmitterLook[];
  texts: TextLook[];
  post: { bloom: number; threshold: number; vignette: number };
}
