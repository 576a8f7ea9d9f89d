import { int, mix, uniform, varyingProperty, vec2, vec4 } from 'three/tsl';
import { Vector2, Vector4, type Node } from 'three/webgpu';
import type { BackdropLook } from '../formats/resolved-look.ts';
import type { Sight, Size } from '../protocol/view.ts';
import { frameEntry, mipLevel, pageOf, pairOf, sampleAtlas } from './atlas-nodes.ts';
import type { Atlas } from './atlas.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';

/** A frame repeated across one quad, which covers as much of the screen as the backdrop does. */
export class BackdropShader implements QuadShader {
  /** Left, top, right and bottom, from the centre of the screen. */
  private readonly edges = uniform(new Vector4());
  private readonly size = uniform(new Vector2());
  /** How far into a repeat the centre of the screen is. */
  private readonly phase = uniform(new Vector2());
  private readonly frame = uniform(0, 'uint');
  private readonly color = uniform(new Vector4());
  private readonly repeats = varyingProperty('vec2', 'vRepeats');
  /** The frame's place and size on its page; then the page and the mipmap level. */
  private readonly area = varyingProperty('vec4', 'vArea');
  private readonly sheet = varyingProperty('vec2', 'vSheet');

  constructor(
    private readonly uniforms: QuadUniforms,
    private readonly atlas: Atlas,
  ) {}

  update(
    { frame, width, height, y, scrollX, scrollY, tint, alpha }: BackdropLook,
    sight: Sight,
    time: number,
    world?: Size,
  ): void {
    const [left, right] = world ? [0, world.width] : [-Infinity, Infinity];
    const [top, bottom] = y !== undefined ? [y, y + height] : world ? [0, world.height] : [-Infinity, Infinity];
    const hold = (edge: number, centre: number, span: number) => Math.min(Math.max(edge - centre, -span / 2), span / 2);
    this.edges.value.set(
      hold(left, sight.x, sight.width),
      hold(top, sight.y, sight.height),
      hold(right, sight.x, sight.width),
      hold(bottom, sight.y, sight.height),
    );
    this.size.value.set(width, height);
    this.phase.value.set(((sight.x - scrollX * time) / width) % 1, ((sight.y - (y ?? scrollY * time)) / height) % 1);
    this.frame.value = frame;
    this.color.value.set(tint >> 16, (tint >> 8) & 0xff, tint & 0xff, 0xff).multiplyScalar(alpha / 0xff);
  }

  vertex(_quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'> {
    const entry = frameEntry(this.atlas, this.frame);
    const texels = pairOf(entry.y).toVar();
    const place = mix(this.edges.xy, this.edges.zw, corner.mul(0.5).add(0.5)).toVar();
    this.repeats.assign(place.div(this.size).add(this.phase));
    this.area.assign(vec4(pairOf(entry.x), texels).div(this.atlas.size));
    this.sheet.assign(vec2(pageOf(entry).add(0.5), mipLevel(texels.x.mul(this.uniforms.pixel).div(this.size.x))));
    return place;
  }

  fragment(): Node<'vec4'> {
    const { repeats, area, sheet, color } = this;
    const texel = sampleAtlas(
      this.atlas,
      area.xy.add(repeats.fract().mul(area.zw)),
      int(sheet.x),
      sheet.y,
      repeats.mul(area.zw),
    );
    return texel.mul(vec4(color.rgb, color.a.mul(this.uniforms.covers)));
  }
}
