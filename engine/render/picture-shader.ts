import { cos, float, If, int, max, min, mix, select, sin } from 'three/tsl';
import { unpackUnorm4x8, varyingProperty, vec2, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { MAX_MIP_LEVEL } from '../assets/atlas-cells.ts';
import { dotEntry, frameEntry, mipLevel, pageOf, pairOf, sampleAtlas, shiftOf } from './atlas-nodes.ts';
import type { Atlas } from './atlas.ts';
import { NinePatch } from './nine-patch.ts';
import type { QuadUniforms } from './quad-mesh.ts';
import { asFloat } from './record-nodes.ts';

/** A disc smaller than this many screen pixels is drawn this large and fainter, so that it does not twinkle. */
const SMALLEST_DISC = 0.7;
/** An image with no side longer than this many screen pixels is drawn as a disc of its mean colour. A crowd of them then shows its density, and not noise. */
export const largestDot = (atlas?: Atlas) => (atlas?.pixelArt ? 0.99 : 2.5);
export const LEVELS = MAX_MIP_LEVEL + 1;

/** One picture on one quad. */
export interface Picture {
  centre: Node<'vec2'>;
  width: Node<'float'>;
  stretch: Node<'float'>;
  angle: Node<'float'>;
  frame: Node<'uint'>;
  /** −1 on an axis mirrors it. */
  mirror: Node<'vec2'>;
  /** The tint and the opacity, not premultiplied. */
  color: Node<'vec4'>;
  /** How far it is turned to white, from 0 to 1. */
  flash: Node<'float'>;
}

/** Both are premultiplied. The share of magenta is what red and blue have over green, so it survives blending with other colours. */
function keyed(texel: Node<'vec4'>, ink: Node<'vec4'>): Node<'vec4'> {
  const magenta = min(texel.r, texel.b).sub(texel.g).max(0);
  return texel.mul(ink.a).add(vec4(ink.rgb.sub(vec3(ink.a, 0, ink.a)).mul(magenta), 0));
}

/** Draws a frame of the atlas, or, for frame 0, a disc worked out for each pixel and so sharp at any zoom. */
export class PictureShader {
  // Every varying is set up again for each triangle, which is most of the cost of a small sprite. So there are few.
  /** For a disc, the place in the unit circle. Otherwise, the place on the atlas page. */
  readonly place = varyingProperty('vec2', 'vPlace');
  private readonly color = varyingProperty('vec4', 'vColor');
  /** Below 0, a disc's radius in screen pixels. Otherwise page × LEVELS + mipmap level, and the flash in its fraction. */
  readonly source = varyingProperty('float', 'vSource');
  private readonly patch?: NinePatch;

  constructor(
    private readonly uniforms: QuadUniforms,
    readonly atlas?: Atlas,
    /** A disc then fades from its centre to its rim. */
    private readonly isLight = false,
    /** Every picture is that small, so no page is read. */
    private readonly hasOnlyDots = false,
    /** The tint replaces an image's magenta, and multiplies only a disc. */
    private readonly isKeyed = false,
  ) {
    this.patch = atlas?.patches && !hasOnlyDots ? new NinePatch(atlas) : undefined;
  }

  vertex(picture: Picture, corner: Node<'vec2'>): Node<'vec2'> {
    const { pixel, covers } = this.uniforms;
    const { atlas } = this;
    const entry = atlas && (this.hasOnlyDots ? dotEntry : frameEntry)(atlas, picture.frame);
    const aspect = entry ? asFloat(entry.w).mul(picture.stretch) : picture.stretch;
    const half = vec2(picture.width, picture.width.mul(aspect)).mul(0.5).toVar();

    const drawn = max(half.abs(), pixel.mul(SMALLEST_DISC)).toVar();
    const padded = drawn.add(pixel.mul(0.5)).toVar();
    let reach: Node<'vec2'> = padded;
    let place: Node<'vec2'> = corner.mul(padded).div(drawn);
    let strength: Node<'float'> = half.x.mul(half.y).abs().div(drawn.x.mul(drawn.y));
    let source: Node<'float'> = min(drawn.x, drawn.y).div(pixel).negate();
    const tint: Node<'vec3'> = mix(picture.color.rgb, vec3(1), picture.flash);
    const mean = vec4(1).toVar();
    // A disc covers less than the frame, and makes up for that.
    const takeMean = ({ x }: Node<'uvec4'>) => {
      const plain = unpackUnorm4x8(x) as unknown as Node<'vec4'>;
      mean.assign(
        vec4(mix(plain.rgb, vec3(plain.a), picture.flash), plain.a).mul(
          min(float(picture.frame), 1)
            .mul(4 / Math.PI - 1)
            .add(1),
        ),
      );
    };
    if (entry && this.hasOnlyDots) takeMean(entry);
    else if (entry) {
      const texels = pairOf(entry.y).toVar();
      const onPage = pairOf(entry.x).add(corner.mul(picture.mirror).mul(0.5).add(0.5).mul(texels)).div(atlas.size);
      const density = texels.x.div(picture.width.abs().add(1e-9)).toVar();
      const level = mipLevel(
        (this.patch?.vertex(picture.frame, entry, half.abs().mul(2), density) ?? density).mul(pixel),
      );
      const isImage = min(float(picture.frame), 1).toVar();
      If(max(half.x.abs(), half.y.abs()).lessThan(pixel.mul(largestDot(atlas) / 2)), () => {
        isImage.assign(0);
        takeMean(dotEntry(atlas, picture.frame));
      });
      reach = mix(reach, half, isImage);
      place = mix(place, onPage, isImage);
      strength = mix(strength, 1, isImage);
      source = select(
        isImage.greaterThan(0),
        pageOf(entry).mul(LEVELS).add(level).add(picture.flash.mul(0.5).add(0.25)),
        source,
      );
    }
    const alpha = picture.color.a.mul(strength).toVar();
    const ink = vec4(tint.mul(alpha), this.isKeyed ? alpha : alpha.mul(covers));
    const isPlain = source.greaterThan(0).or(picture.frame.equal(0));
    this.color.assign(this.isKeyed ? select(isPlain, ink, keyed(mean, ink)) : ink.mul(mean));
    this.place.assign(place);
    this.source.assign(source);

    const shift = entry && atlas.hasPivots && shiftOf(entry).mul(picture.mirror).mul(2);
    const offset = (shift ? corner.add(shift) : corner).mul(reach).toVar();
    const turn = vec2(cos(picture.angle), sin(picture.angle)).toVar();
    return picture.centre.add(turn.mul(offset.x)).add(vec2(turn.y.negate(), turn.x).mul(offset.y));
  }

  fragment(): Node<'vec4'> {
    const { place, source, atlas } = this;
    const glow = place.dot(place).oneMinus().saturate();
    const disc = vec4(this.isLight ? glow.mul(glow) : place.length().sub(1).mul(source).add(0.5).saturate());
    const covering = (color: Node<'vec4'>) => (this.isKeyed ? color.mul(vec4(1, 1, 1, this.uniforms.covers)) : color);
    if (!atlas || this.hasOnlyDots) return covering(this.color.mul(disc));
    const sheet = int(source).toVar();
    const page = sheet.shiftRight(Math.log2(LEVELS));
    const plain = sampleAtlas(atlas, this.patch?.fragment(place) ?? place, page, float(sheet.bitAnd(LEVELS - 1)));
    const texel = vec4(mix(plain.rgb, vec3(plain.a), source.fract().mul(2).sub(0.5)), plain.a);
    if (this.isKeyed)
      return covering(select(source.lessThan(0), this.color.mul(disc), keyed(texel.toVar(), this.color)));
    return this.color.mul(select(source.lessThan(0), disc, texel));
  }
}
