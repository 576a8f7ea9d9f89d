import { texture, uniform, varyingProperty, vec4 } from 'three/tsl';
import { Object3D, RenderTarget, Vector4 } from 'three/webgpu';
import type { Sight } from '../protocol/view.ts';
import { Painter } from './painter.ts';
import { QuadMesh } from './quad-mesh.ts';
import { showWhole } from './screen-pass.ts';

/** Above the vignette. */
const FIRST_ORDER = 2e9;

/** A further view on the GPU. It is painted into a picture of its own, which then costs each frame one quad. */
export class Inset {
  readonly painter: Painter;
  private readonly target = new RenderTarget(1, 1, { depthBuffer: false });
  /** Its centre and half its size, in a picture that runs from −1 to 1. */
  private readonly box = uniform(new Vector4());
  private readonly quad: QuadMesh;

  constructor(readonly main: Painter) {
    this.painter = new Painter(main.kit, this.target);
    const uv = varyingProperty('vec2', 'vInset');
    this.quad = new QuadMesh(() => ({
      vertex: (_, corner) => (uv.assign(corner.mul(0.5).add(0.5)), this.box.xy.add(corner.mul(this.box.zw))),
      fragment: () => vec4(texture(this.target.texture, uv).rgb, 1),
    }));
    (main.meshes.overlay ??= new Object3D()).add(showWhole(this.quad));
    this.quad.visible = false;
  }

  /** `box` is in shares of the main picture, from its middle. Returns whether its own picture was lost to a new size. */
  place({ x, y, width, height }: Sight, order: number): boolean {
    const { target } = this;
    const whole = this.main.meshes.size;
    const [across, down] = [
      Math.max(Math.round(width * whole.width), 1),
      Math.max(Math.round(height * whole.height), 1),
    ];
    const [left, top] = [
      Math.round((x + 0.5 - width / 2) * whole.width),
      Math.round((y + 0.5 - height / 2) * whole.height),
    ];
    this.box.value.set(
      (left * 2 + across) / whole.width - 1,
      (top * 2 + down) / whole.height - 1,
      across / whole.width,
      down / whole.height,
    );
    this.quad.renderOrder = FIRST_ORDER + order;
    const isResized = across !== target.width || down !== target.height;
    target.setSize(across, down);
    return isResized;
  }

  set isShown(isShown: boolean) {
    this.quad.visible = isShown;
  }

  dispose(): void {
    this.quad.release();
    this.painter.dispose();
    this.target.dispose();
  }
}
