import { texture, vec4 } from 'three/tsl';
import { Color, DstColorFactor, LinearSRGBColorSpace, SrcColorFactor } from 'three/webgpu';
import type { LayerShot, Meshes } from './meshes.ts';
import { Offscreen, screenShader, showWhole } from './screen-pass.ts';

/** Light is soft, so it is worked out at a fraction of the canvas's size. */
export const COARSENESS = 3;

/** Adds up a layer's lights over its ambient colour, and multiplies all that lies below by twice the sum. */
export class Lights {
  private readonly maps: Offscreen[] = [];
  private readonly ambient = new Color();

  constructor(private readonly meshes: Meshes) {}

  draw(view: LayerShot): void {
    const { meshes } = this;
    const { gpu } = meshes;
    const map = (this.maps[view.layer] ??= new Offscreen(COARSENESS));
    gpu.setClearColor(this.ambient.setHex(view.look.ambient, LinearSRGBColorSpace).multiplyScalar(0.5));
    map.drawInto(meshes, () => gpu.render(meshes.lightsOf(view.layer), meshes.camera));
    const { material } = showWhole(
      meshes.of('light', view.layer, view, () => screenShader((uv) => vec4(texture(map.texture, uv).rgb, 1))),
    );
    [material.blendSrc, material.blendDst] = [DstColorFactor, SrcColorFactor];
  }

  dispose(): void {
    this.maps.forEach((map) => map.dispose());
  }
}
