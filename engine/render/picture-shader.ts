import { cos, float, int, ivec2, log2, max, min, select, sin, texture, textureLoad } from 'three/tsl';
import { uintBitsToFloat, unpackUnorm4x8, varyingProperty, vec2, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { MAX_MIP_LEVEL } from './atlas-layout.ts';
import { FRAME_TABLE_WIDTH, type Atlas } from './atlas.ts';
import type { QuadUniforms } from './quad-mesh.ts';

/** A disc smaller than this many screen pixels is drawn this large and fainter, so that it does not twinkle. */
const SMALLEST_DISC = 0.7;

export function asFloat(word: Node<'uint'>): Node<'float'> {
  return uintBitsToFloat(word) as unknown as Node<'float'>;
}

/** 0xAARRGGBB as red, green, blue and alpha. */
export function asColor(word: Node<'uint'>): Node<'vec4'> {
  return (unpackUnorm4x8(word) as unknown as Node<'vec4'>).zyxw;
}

/** One picture on one quad. */
export interface Picture {
  centre: Node<'vec2'>;
  width: Node<'float'>;
  stretch: Node<'float'>;
  angle: Node<'float'>;
  frame: Node<'uint'>;
  /** −1 on an axis mirrors it. */
  mirror: Node<'vec2'>;
  /** Not premultiplied. */
  color: Node<'vec4'>;
}

/** Draws a frame of the atlas, or, for frame 0, a disc worked out for each pixel and so sharp at any zoom. */
export class PictureShader {
  /** For a disc, the place in the unit circle. Otherwise, the place on the atlas page. */
  private readonly place = varyingProperty('vec2', 'vPlace');
  private readonly color = varyingProperty('vec4', 'vColor');
  /** A disc's radius in screen pixels, or 0; the page; the mipmap level. */
  private readonly source = varyingProperty('vec3', 'vSource');

  constructor(
    private readonly uniforms: QuadUniforms,
    private readonly atlas?: Atlas,
  ) {}

  vertex(picture: Picture, corner: Node<'vec2'>): Node<'vec2'> {
    const { pixel } = this.uniforms;
    const { atlas } = this;
    const entry = atlas && frameEntry(atlas, picture.frame);
    const aspect = entry ? asFloat(entry.w).mul(picture.stretch) : picture.stretch;
    const half = vec2(picture.width, picture.width.mul(aspect)).mul(0.5).toVar();

    const drawn = max(half.abs(), pixel.mul(SMALLEST_DISC)).toVar();
    const padded = drawn.add(pixel.mul(0.5)).toVar();
    let reach: Node<'vec2'> = padded;
    let place: Node<'vec2'> = corner.mul(padded).div(drawn);
    let strength: Node<'float'> = half.x.mul(half.y).abs().div(drawn.x.mul(drawn.y));
    let radius: Node<'float'> = min(drawn.x, drawn.y).div(pixel);
    if (entry) {
      const isDisc = picture.frame.equal(0);
      const texels = pairOf(entry.y).toVar();
      const onPage = pairOf(entry.x).add(corner.mul(picture.mirror).mul(0.5).add(0.5).mul(texels)).div(atlas.size);
      const level = log2(texels.x.mul(pixel).div(picture.width.abs().add(1e-9))).clamp(0, MAX_MIP_LEVEL);
      reach = select(isDisc, reach, half);
      place = select(isDisc, place, onPage);
      strength = select(isDisc, strength, float(1));
      radius = select(isDisc, radius, float(0));
      this.source.yz.assign(vec2(float(entry.z), level));
    }
    const alpha = picture.color.a.mul(strength).toVar();
    this.color.assign(vec4(picture.color.rgb.mul(alpha), alpha));
    this.place.assign(place);
    this.source.x.assign(radius);

    const offset = corner.mul(reach).toVar();
    const turn = vec2(cos(picture.angle), sin(picture.angle)).toVar();
    return picture.centre.add(turn.mul(offset.x)).add(vec2(turn.y.negate(), turn.x).mul(offset.y));
  }

  fragment(): Node<'vec4'> {
    const { place, source, atlas } = this;
    const disc = vec4(place.length().oneMinus().mul(source.x).add(0.5).saturate());
    if (!atlas) return this.color.mul(disc);
    const texel = texture(atlas.pages, place)
      .depth(int(source.y.add(0.5)))
      .level(source.z)
      .toVar();
    return this.color.mul(select(source.x.greaterThan(0), disc, texel));
  }
}

function frameEntry(atlas: Atlas, frame: Node<'uint'>): Node<'uvec4'> {
  const texel = ivec2(int(frame.bitAnd(FRAME_TABLE_WIDTH - 1)), int(frame.shiftRight(Math.log2(FRAME_TABLE_WIDTH))));
  return textureLoad(atlas.frames, texel).toVar() as unknown as Node<'uvec4'>;
}

function pairOf(word: Node<'uint'>): Node<'vec2'> {
  return vec2(float(word.bitAnd(0xffff)), float(word.shiftRight(16)));
}
