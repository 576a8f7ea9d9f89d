import { max, smoothstep, texture, uniform, vec2, vec4 } from 'three/tsl';
import { Vector2, type Node } from 'three/webgpu';
import type { Look } from '../formats/resolved-look.ts';
import type { Meshes } from './meshes.ts';
import { QuadMesh } from './quad-mesh.ts';
import { Offscreen, screenShader, showWhole } from './screen-pass.ts';

/** Each tap falls between two texels, so five of them make a bell nine wide: the offset, and the weight. */
const BELL = [
  [0, 0.227],
  [1.385, 0.316],
  [-1.385, 0.316],
  [3.231, 0.0705],
  [-3.231, 0.0705],
];
/** How far apart the texels of the near and of the far blur are, as shares of the picture's height. */
const [NEAR, FAR] = [1 / 200, 1 / 80];

/** Bloom and the vignette. With no bloom, the scene still goes straight to the canvas. */
export class Post {
  private readonly bloom = uniform(0);
  private readonly threshold = uniform(0);
  private readonly vignette = uniform(0);
  /** A step of the picture's height along each axis, and one pixel. */
  private readonly unit = uniform(new Vector2());
  private readonly pixel = uniform(new Vector2());
  private readonly whole = new Offscreen(1);
  private readonly steps: [Offscreen, QuadMesh][] = [];
  private readonly composite: QuadMesh;
  private readonly shade = new QuadMesh(() => screenShader((uv) => vec4(0, 0, 0, this.darknessAt(uv))));

  constructor(private readonly meshes: Meshes) {
    const bright = this.addStep(4, (uv) => {
      const taps = [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ].map(([x, y]) => {
        const color = texture(this.whole.texture, uv.add(this.pixel.mul(vec2(x, y)))).rgb.toVar();
        return color.mul(
          max(color.r, max(color.g, color.b)).sub(this.threshold).div(this.threshold.oneMinus().max(0.01)).saturate(),
        );
      });
      return taps.reduce((sum, tap) => sum.add(tap)).div(4);
    });
    const blur = (source: Offscreen, times: number, x: number, y: number) =>
      this.addStep(times, (uv) =>
        BELL.map(([offset, weight]) =>
          texture(source.texture, uv.add(this.unit.mul(vec2(x * offset, y * offset)))).rgb.mul(weight),
        ).reduce((sum, tap) => sum.add(tap)),
      );
    const near = blur(blur(bright, 4, NEAR, 0), 4, 0, NEAR);
    const far = blur(blur(near, 8, FAR, 0), 8, 0, FAR);
    const glow = this.addStep(4, (uv) => texture(near.texture, uv).rgb.add(texture(far.texture, uv).rgb).mul(0.5));
    this.composite = new QuadMesh(() =>
      screenShader((uv) =>
        vec4(
          texture(this.whole.texture, uv)
            .rgb.add(texture(glow.texture, uv).rgb.mul(this.bloom))
            .mul(this.darknessAt(uv).oneMinus()),
          1,
        ),
      ),
    );
    meshes.scene.add(Object.assign(this.shade, { renderOrder: 1e9, visible: false }));
  }

  draw({ bloom, threshold, vignette }: Look['post']): void {
    const { meshes } = this;
    const { gpu, scene, camera } = meshes;
    const { width, height } = meshes.size;
    [this.bloom.value, this.threshold.value, this.vignette.value] = [bloom, threshold, Math.min(vignette, 1)];
    this.unit.value.set(height / width, 1);
    this.pixel.value.set(1 / width, 1 / height);
    showWhole(this.shade).visible = !(bloom > 0) && vignette > 0;
    if (!(bloom > 0)) return meshes.finish(scene);
    if (meshes.overlay?.parent === scene) scene.remove(meshes.overlay);
    this.whole.drawInto(meshes, () => gpu.render(scene, camera));
    for (const [target, mesh] of this.steps) target.drawInto(meshes, () => gpu.render(showWhole(mesh), camera));
    meshes.finish(showWhole(this.composite));
  }

  dispose(): void {
    for (const target of [this.whole, ...this.steps.map(([target]) => target)]) target.dispose();
    for (const mesh of [this.shade, this.composite, ...this.steps.map(([, mesh]) => mesh)]) mesh.release();
  }

  private darknessAt(uv: Node<'vec2'>): Node<'float'> {
    return smoothstep(0.3, 0.72, uv.sub(0.5).length()).mul(this.vignette);
  }

  private addStep(times: number, paint: (uv: Node<'vec2'>) => Node<'vec3'>): Offscreen {
    const target = new Offscreen(times);
    this.steps.push([target, new QuadMesh(() => screenShader((uv) => vec4(paint(uv), 1)))]);
    return target;
  }
}
