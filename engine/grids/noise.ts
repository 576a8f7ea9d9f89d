import { createNoise2D } from 'simplex-noise';
import { checkKeys } from '../config/input-error.ts';
import { createRandom } from '../sim/index.ts';

/** What `createNoise` takes. */
export interface NoiseOptions {
  /** About the distance from one hill to the next, in the units that it is asked in. Default 1. */
  size?: number;
  /** How many layers of noise are added up, each half as large as the last. From 1 to 16. Default 1. */
  octaves?: number;
  /** Each octave is this share as strong as the last. Default 0.5. */
  roughness?: number;
}

/** Smooth simplex noise from −1 to 1, which follows from its seed alone and has the same bits on every machine. */
export function createNoise(seed: number | string, options: NoiseOptions = {}): (x: number, y: number) => number {
  const { size = 1, octaves = 1, roughness = 0.5 } = options;
  checkKeys(options, ['size', 'octaves', 'roughness']);
  if (!(size > 0) || !Number.isInteger(octaves) || octaves < 1 || octaves > 16 || !(roughness >= 0))
    throw new RangeError('noise takes a size above 0, from 1 to 16 octaves, and a roughness of 0 or more.');
  const random = createRandom(seed, 'noise');
  const noise = createNoise2D(() => random.next());
  // Simplex noise is 0 at the origin, so each octave begins somewhere else.
  const offsets = Array.from({ length: octaves * 2 }, () => random.between(0, 256));
  return (x, y) => {
    let sum = 0;
    let whole = 0;
    for (let at = 0, scale = 1 / size, strength = 1; at < offsets.length; at += 2, scale *= 2, strength *= roughness) {
      sum += noise(x * scale + offsets[at], y * scale + offsets[at + 1]) * strength;
      whole += strength;
    }
    return sum / whole;
  };
}
