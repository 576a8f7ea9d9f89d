import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from './edited-scene.ts';

/** How the renderer colours a picture. */
export interface Ink {
  /** Red, green and blue, each from 0 to 1. */
  shares: number[];
  /** The colour replaces the picture's magenta, and does not multiply the rest. */
  isForMagenta?: boolean;
}

export const sharesOf = (tint: number) => [16, 8, 0].map((shift) => ((tint >> shift) & 0xff) / 0xff);

/** An entity's own tint times its team's, as its layer applies that. */
export function inkOf(work: EditedScene, data: JsonObject, figure: Figure): Ink {
  const { team, layer } = work.kindOf(data);
  const teams = sharesOf(work.resolve(team?.tints[figure.team ?? -1] ?? 0xffffff));
  return {
    shares: sharesOf(figure.tint).map((share, channel) => share * teams[channel]),
    isForMagenta: work.game.layers[layer]?.tints === 'magenta',
  };
}

/** Colours RGBA pixels in place, as `engine/render/picture-shader.ts` does. */
export function applyInk(pixels: Uint8ClampedArray, { shares, isForMagenta }: Ink): void {
  const changes = [shares[0] - 1, shares[1], shares[2] - 1];
  for (let at = 0; at < pixels.length; at += 4) {
    const magenta = Math.max(Math.min(pixels[at], pixels[at + 2]) - pixels[at + 1], 0);
    for (let channel = 0; channel < 3; channel++)
      if (isForMagenta) pixels[at + channel] += changes[channel] * magenta;
      else pixels[at + channel] *= shares[channel];
  }
}
