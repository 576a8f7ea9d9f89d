// What a scene may write of layers, emitters, texts and post effects.
import * as v from 'valibot';
import { amount, oneOf, only, pair, text } from './shapes.ts';

const blend = v.optional(oneOf(['normal', 'add']));
const number = v.optional(amount);
const range = v.optional(pair(amount));

const backdrop = only({
  sprite: text,
  size: number,
  y: number,
  scrollX: number,
  scrollY: number,
  tint: number,
  alpha: number,
});

export const layerShape = only({
  order: v.optional(text),
  blend: v.optional(oneOf(['normal', 'add', 'light'])),
  ambient: number,
  shadows: number,
  parallax: number,
  trailFade: number,
  backdrop: v.optional(backdrop),
});

export const emitterShape = only({
  layer: v.optional(text),
  sprite: v.optional(text),
  blend,
  count: range,
  life: number,
  radius: range,
  speed: range,
  travel: range,
  speedKept: number,
  radiusKept: number,
  goneBelow: number,
  endAlpha: number,
  spread: number,
  ring: range,
  gravity: number,
  spin: range,
  endSize: number,
  tint: number,
  endTint: number,
  rate: number,
});

export const textShape = only({
  layer: v.optional(text),
  size: number,
  tint: number,
  align: v.optional(oneOf(['left', 'center', 'right'])),
  outline: number,
  outlineTint: number,
  wrap: number,
  life: number,
  rise: number,
});

export const postShape = only({
  ...{ bloom: number, threshold: number, vignette: number, blur: number, pixelate: number, split: number },
  ...{ brightness: number, contrast: number, saturation: number, tint: number, wash: number, washTint: number },
});
