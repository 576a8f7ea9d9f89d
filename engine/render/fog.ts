import { mix, smoothstep, uniform, vec2, vec4 } from 'three/tsl';
import { DataTexture, LinearFilter, RGFormat, Vector2, Vector3, type Node } from 'three/webgpu';
import type { Snapshot } from '../protocol/snapshot.ts';
import { worldPointAt } from '../protocol/view.ts';
import type { ChannelPainter } from './channel-painter.ts';
import { setTint } from './material.ts';
import { onGround, type LayerShot, type Meshes } from './meshes.ts';
import { screenShader, showWhole } from './screen-pass.ts';
import { UprightTextureNode } from './texture-node.ts';

/** Four taps this many cells off the point round off the cells' corners. */
const BLUR = 0.45;

function createTexture(columns: number, rows: number): DataTexture {
  const texture = new DataTexture(new Uint8Array(columns * rows * 2), columns, rows, RGFormat);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

/** Fog of war: one quad over the view. Its edges are soft, and it fades from one of the team's looks to the next. */
export class Fog implements ChannelPainter {
  private texture = createTexture(1, 1);
  private readonly cells = new UprightTextureNode(this.texture);
  /** The view's top left, top right and bottom left corners, as shares of the fog's sides. */
  private readonly corners = [0, 1, 2].map(() => uniform(new Vector2()));
  private readonly blur = uniform(new Vector2());
  private readonly tint = uniform(new Vector3());
  /** Where nobody has been, and where somebody was. */
  private readonly opacities = uniform(new Vector2());
  private readonly progress = uniform(1);

  constructor(private readonly meshes: Meshes) {}

  upload({ fog }: Snapshot): void {
    if (!fog) return;
    const { columns, rows, cells } = fog;
    if (columns !== this.texture.image.width || rows !== this.texture.image.height) {
      this.texture.dispose();
      this.cells.value = this.texture = createTexture(columns, rows);
    }
    this.texture.image.data = new Uint8Array(cells.buffer);
    this.texture.needsUpdate = true;
  }

  show({ fog }: Snapshot, shots: readonly LayerShot[]): void {
    if (!fog) return;
    const view = shots[fog.layer];
    const { sight } = onGround(view);
    const [across, down] = [fog.columns * fog.cellWidth, fog.rows * fog.cellHeight];
    this.corners.forEach(({ value }, at) => {
      const { x, y } = worldPointAt(sight.whole ?? sight, { x: (at & 1) - 0.5, y: (at >> 1) - 0.5 });
      value.set(x / across, y / down);
    });
    this.blur.value.set(BLUR / fog.columns, BLUR / fog.rows);
    setTint(this.tint.value, fog.tint);
    this.opacities.value.set(fog.unseen, fog.seen);
    this.progress.value = Math.min(Math.max((fog.age - view.behind) / fog.every, 0), 1);
    const mesh = this.meshes.of('fog', 0, view, () => screenShader((uv) => this.paint(uv)));
    showWhole(mesh).visible = !view.isHidden;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private paint(uv: Node<'vec2'>): Node<'vec4'> {
    const [first, right, below] = this.corners;
    const place = mix(first, right, uv.x).add(below.sub(first).mul(uv.y)).toVar();
    const taps = [vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)].map(
      (way): Node<'vec2'> => this.cells.sample(place.add(this.blur.mul(way))).rg,
    );
    const both = taps
      .reduce((sum, tap) => sum.add(tap))
      .div(taps.length)
      .toVar();
    const known = mix(both.y, both.x, this.progress).toVar();
    const opacity = mix(this.opacities.x, this.opacities.y, smoothstep(0, 0.5, known)).mul(
      smoothstep(0.5, 1, known).oneMinus(),
    );
    return vec4(this.tint, 1).mul(opacity.saturate());
  }
}
