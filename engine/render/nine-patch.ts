import { float, max, min, select, varyingProperty, vec2, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { pairOf, tableEntry } from './atlas-nodes.ts';
import type { Atlas } from './atlas.ts';
import { asFloat } from './record-nodes.ts';
import { UprightTextureNode } from './texture-node.ts';

/** Finds the place on the page for a picture whose borders keep their size. Only an atlas with such a frame pays for it. */
export class NinePatch {
  /** The frame's corner and size on its page. */
  private readonly box = varyingProperty('vec4', 'vBox');
  /** The borders at its start and its end, as shares of the frame, and of the quad. */
  private readonly ofFrame = varyingProperty('vec4', 'vOfFrame');
  private readonly ofQuad = varyingProperty('vec4', 'vOfQuad');

  constructor(private readonly atlas: Atlas) {}

  /** `size` is the quad's, in world pixels. Returns the texels in one of those, which without borders is `plain`. */
  vertex(frame: Node<'uint'>, entry: Node<'uvec4'>, size: Node<'vec2'>, plain: Node<'float'>): Node<'float'> {
    const patch = tableEntry(new UprightTextureNode(this.atlas.patches!), frame);
    const [start, end, texels] = [patch.x, patch.y, entry.y].map((word) => pairOf(word).toVar());
    const resolution = asFloat(patch.z).toVar();
    // Where the borders do not fit, they shrink together.
    const room = max(max(size.mul(resolution), start.add(end)), 1e-6).toVar();
    this.box.assign(vec4(pairOf(entry.x), texels).div(this.atlas.size));
    this.ofFrame.assign(vec4(start, end).div(max(vec4(texels, texels), 1)));
    this.ofQuad.assign(vec4(start.div(room), end.div(room)));
    return select(resolution.greaterThan(0), resolution, plain);
  }

  /** `even` is the place that an evenly stretched frame would have. */
  fragment(even: Node<'vec2'>): Node<'vec2'> {
    const { box, ofFrame, ofQuad } = this;
    const share = even.sub(box.xy).div(max(box.zw, 1e-9)).toVar();
    const middleOf = (borders: Node<'vec4'>) => vec2(float(1)).sub(borders.xy).sub(borders.zw);
    const through = (from: Node<'vec2'>, length: Node<'vec2'>) =>
      min(max(share.sub(from).div(max(length, 1e-6)), 0), 1);
    const inFrame = through(vec2(0), ofQuad.xy)
      .mul(ofFrame.xy)
      .add(through(ofQuad.xy, middleOf(ofQuad)).mul(middleOf(ofFrame)))
      .add(through(ofQuad.zw.oneMinus(), ofQuad.zw).mul(ofFrame.zw));
    return box.xy.add(inFrame.mul(box.zw)).toVar();
  }
}
