// Layers and emitters: declared in a game's assets, overridden by its scenes, resolved against its config.
import type { Amount } from '../config/amount.ts';

export const DRAW_ORDERS = ['spawn', 'y', 'any'] as const;
export type DrawOrder = (typeof DRAW_ORDERS)[number];
export type Blend = 'normal' | 'add' | 'light';

/** A picture repeated under a layer's sprites. At parallax 1 it ends where the world does. */
export interface BackdropDefinition {
  /** A still frame. */
  sprite: string;
  /** The width of one repeat, in world pixels. Default: the frame's own. */
  size?: Amount;
  /** Makes it one row of repeats, whose top is here. */
  y?: Amount;
  /** Pixels a second of world time. */
  scrollX?: Amount;
  scrollY?: Amount;
  tint?: Amount;
  alpha?: Amount;
}

/** Layers are drawn in the order in which they are declared. */
export interface LayerDefinition {
  /** `spawn` (the default: later on top), `y` (lower on top), `any` (fastest), or the config path of a choice. */
  order?: string;
  /** With `light`, its sprites and particles are lights, by which all the layers below are lit. */
  blend?: Blend;
  /** The colour of the light that is everywhere, in a layer of lights. Default: black. */
  ambient?: Amount;
  /** In a layer of lights: how much of each is stopped by opaque tiles, from 0 (the default) to 1. */
  shadows?: Amount;
  /** With `magenta`, a tint replaces the magenta in its sprites, such as a tunic's, and leaves the other colours alone. */
  tints?: 'magenta';
  /** In an isometric game, its pictures lie on the ground and are slanted with it, where others are upright. Default: only lights do. */
  flat?: boolean;
  /** An `f32` field of its kinds, which its material gets as `value`. Such a layer has no trails. */
  value?: string;
  /** How far the layer moves with the camera: 1 (the default) is the world, 0 is fixed to the view. */
  parallax?: Amount;
  /** Gives moving sprites a trail that loses this share of its strength each 1/60 s. */
  trailFade?: Amount;
  backdrop?: BackdropDefinition;
}

/** What a burst throws. A pair is a range, from which each particle takes its own value. */
export interface EmitterDefinition {
  /** Particles are drawn just above this layer's sprites. Default: the top layer. */
  layer?: string;
  /** Default: `disc`. */
  sprite?: string;
  /** Default: the layer's. */
  blend?: 'normal' | 'add';
  count?: readonly [Amount, Amount];
  /** The seconds that a particle lives. */
  life?: Amount;
  /** Pixels, times the burst's `scale`. */
  radius?: readonly [Amount, Amount];
  /** Pixels a second, times the burst's `speed`. */
  speed?: readonly [Amount, Amount];
  /** A particle stops after this many pixels, times the burst's `scale`. */
  travel?: readonly [Amount, Amount];
  /** The share of its speed that a particle keeps each 1/60 s. */
  speedKept?: Amount;
  /** The share of its radius that a particle keeps each 1/60 s. */
  radiusKept?: Amount;
  /** A particle is gone once its radius is below this many pixels. */
  goneBelow?: Amount;
  /** Opacity at the end of life; it starts at 1. */
  endAlpha?: Amount;
  /** The angle of the cone that particles leave in, around the burst's `angle`. Default: a full turn. */
  spread?: Amount;
  /** How far from the centre a particle starts, times the burst's `scale`. */
  ring?: readonly [Amount, Amount];
  /** Pixels a second by which a particle falls faster each second. Below 0 it rises. */
  gravity?: Amount;
  /** Radians a second, either way. */
  spin?: readonly [Amount, Amount];
  /** Its size at the end of life, as a share of that at the start. */
  endSize?: Amount;
  /** Multiplied with the burst's tint at the start and at the end of life. */
  tint?: Amount;
  endTint?: Amount;
  /** Particles a second, for `effects.stream` and for a kind that `emits` it. */
  rate?: Amount;
}

/** How a sort of text in the world looks. */
export interface TextDefinition {
  /** It is drawn just above this layer's sprites. Default: the top layer. */
  layer?: string;
  /** The height of a line, in world pixels. */
  size?: Amount;
  tint?: Amount;
  /** Which part of each line stands at its x. Default: `center`. */
  align?: 'left' | 'center' | 'right';
  /** The width of its outline, as a share of `size`, and that outline's colour. Default: 0.07, in black. */
  outline?: Amount;
  outlineTint?: Amount;
  /** The greatest width of a line, in world pixels. A longer one breaks between words. Default 0, which is no limit. */
  wrap?: Amount;
  /** For `effects.text`: the seconds that it lasts, and the pixels that it rises meanwhile. */
  life?: Amount;
  rise?: Amount;
}

/** What is done to the whole picture. */
export interface PostDefinition {
  /** How strongly bright things glow. 0 is off. */
  bloom?: Amount;
  /** The brightness, from 0 to 1, above which they do. */
  threshold?: Amount;
  /** How dark the corners are, from 0 to 1. */
  vignette?: Amount;
  /** In pixels of the game's view: how far it is blurred, the side of its blocks, and how far red and blue part at its edges. */
  blur?: Amount;
  pixelate?: Amount;
  split?: Amount;
  /** Colour grading. At 1, and with a white `tint` to multiply by, the picture is as it was. */
  brightness?: Amount;
  contrast?: Amount;
  saturation?: Amount;
  tint?: Amount;
  /** The share by which all turns to the colour `washTint`, as in a flash or a fade. */
  wash?: Amount;
  washTint?: Amount;
}

export const TEXT_DEFAULTS: Required<Omit<TextDefinition, 'layer' | 'align'>> = {
  size: 16,
  tint: '#ffffff',
  outline: 0.07,
  outlineTint: '#000000',
  wrap: 0,
  life: 0.8,
  rise: 24,
};

export const POST_DEFAULTS: Required<PostDefinition> = {
  ...{ bloom: 0, threshold: 0.7, vignette: 0, blur: 0, pixelate: 0, split: 0 },
  ...{ brightness: 1, contrast: 1, saturation: 1, tint: 0xffffff, wash: 0, washTint: 0xffffff },
};

/** What an emitter has where it says nothing. */
export const EMITTER_DEFAULTS: Required<Omit<EmitterDefinition, 'layer' | 'sprite' | 'blend'>> = {
  count: [12, 12],
  life: 1,
  radius: [1, 3],
  speed: [40, 120],
  travel: [1e9, 1e9],
  speedKept: 1,
  radiusKept: 1,
  goneBelow: 0,
  endAlpha: 0,
  spread: 6.283185307179586,
  ring: [0, 0],
  gravity: 0,
  spin: [0, 0],
  endSize: 1,
  tint: '#ffffff',
  endTint: '#ffffff',
  rate: 30,
};
