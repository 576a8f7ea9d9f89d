import { dFdx, dFdy, float, If, int, max, select, unpackUnorm4x8, varyingProperty, vec2, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { OUTLINE_STEPS, SpriteField } from '../layouts/record-layout.ts';
import { frameEntry } from './atlas-nodes.ts';
import { LEVELS } from './picture-shader.ts';
import type { QuadUniforms } from './quad-mesh.ts';
import { asFloat } from './record-nodes.ts';
import type { Outline } from './sprite-shader.ts';
import { UprightTextureNode } from './texture-node.ts';

const TAPS = 12;

/** Grows each quad by its outline's width, and paints each clear pixel that has some of the picture within that width. */
export function outlineOf({ pixel, covers }: QuadUniforms): Outline {
  /** The place in the frame, from −1 to 1, and the width in screen pixels. */
  const frame = varyingProperty('vec3', 'vFrame');
  const ink = varyingProperty('vec4', 'vInk');
  return {
    vertex({ record, width, stretch, color, frame: number }, corner, { atlas }) {
      const line = float(record.bits(SpriteField.outlineWidth)).div(OUTLINE_STEPS).toVar();
      const aspect = atlas ? asFloat(frameEntry(atlas, number).w).mul(stretch) : stretch;
      const half = vec2(width, width.mul(aspect)).abs().mul(0.5).max(pixel);
      const grown = corner.mul(vec2(line).div(half).add(1)).toVar();
      const tint = (unpackUnorm4x8(record.bits(SpriteField.outlineTint)) as unknown as Node<'vec4'>).zyx;
      frame.assign(vec4(grown, line.div(pixel), 0).xyz);
      ink.assign(vec4(tint, covers).mul(color.a));
      return grown;
    },
    fragment(color, { atlas, place, source }) {
      const both = vec4(place, frame.xy).toVar();
      const [right, down] = [dFdx(both).mul(frame.z).toVar(), dFdy(both).mul(frame.z).toVar()];
      const isInside = (at: Node<'vec4'>) => float(max(at.z.abs(), at.w.abs()).lessThanEqual(1));
      const sheet = int(source.max(0)).toVar();
      const coverAt = (at: Node<'vec4'>) => {
        const disc = at.xy.length().sub(1).mul(source).add(0.5).saturate();
        if (!atlas) return disc;
        const texel = new UprightTextureNode(atlas.pages)
          .sample(at.xy)
          .depth(sheet.shiftRight(Math.log2(LEVELS)))
          .level(float(sheet.bitAnd(LEVELS - 1)));
        return select(source.lessThan(0), disc, texel.a.mul(isInside(at)));
      };
      const result = color.toVar();
      If(frame.z.greaterThan(0), () => {
        const around = float(0).toVar();
        for (let tap = 0; tap < TAPS; tap++) {
          const angle = (2 * Math.PI * tap) / TAPS;
          const at = both.add(right.mul(Math.cos(angle))).add(down.mul(Math.sin(angle)));
          around.assign(max(around, coverAt(at.toVar())));
        }
        // Past its frame lies other art.
        result.assign(result.mul(isInside(both)).add(ink.mul(around.mul(coverAt(both).oneMinus()))));
      });
      return result;
    },
  };
}
