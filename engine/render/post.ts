import { max, smoothstep, texture, uniform, vec2, vec4 } from 'three/tsl';
import { Vector2, type Node } from 'three/webgpu';
import type { Look } from '../formats/resolved-look.ts';
import type { ScreenPicture } from '../formats/screen.ts';
import type { Sight, Size } from '../protocol/view.ts';
import type { MaterialUniforms, Pass } from './material.ts';
import type { Meshes } from './meshes.ts';
import { QuadMesh } from './quad-mesh.ts';
import { changedPost, ScreenEffects } from './screen-effects.ts';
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

/** Two bells in a row, of which the second has its taps this many times further apart, blur by about 5 times the first's gap. */
const [WIDER, BLUR_IN_GAPS] = [2.7, 5];

type Step = [Offscreen, QuadMesh];

/** All that is done to the finished picture. With nothing but a vignette, the scene still goes straight to the canvas. */
export class Post {
  private readonly bloom = uniform(0);
  private readonly threshold = uniform(0);
  private readonly vignette = uniform(0);
  /** A step of the picture's height along each axis, and one pixel. */
  private readonly unit = uniform(new Vector2());
  private readonly pixel = uniform(new Vector2());
  private readonly whole = new Offscreen(1);
  /** The gap between the blur's taps, in the picture's heights. */
  private readonly gap = uniform(0);
  private readonly glowSteps: Step[] = [];
  private readonly blurSteps: Step[] = [];
  private readonly effects = new ScreenEffects();
  /** For a picture with only glow, and for one with more. */
  private readonly composites: QuadMesh[];
  /** Each of the view's own passes, with the picture that it reads. */
  private readonly passes: Step[];
  private isWarm = false;
  private readonly ownValues = new Map<string, ReturnType<typeof numberUniform>>();
  private readonly shade = new QuadMesh(() => screenShader((uv) => vec4(0, 0, 0, this.darknessAt(uv))));

  constructor(
    private readonly meshes: Meshes,
    passes: readonly Pass[],
    uniforms: MaterialUniforms,
  ) {
    const bright = addStep(this.glowSteps, 4, (uv) => {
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
    const blur = (
      source: Offscreen,
      times: number,
      x: number,
      y: number,
      steps = this.glowSteps,
      unit: Node<'vec2'> = this.unit,
    ) =>
      addStep(steps, times, (uv) =>
        BELL.map(([offset, weight]) =>
          texture(source.texture, uv.add(unit.mul(vec2(x * offset, y * offset)))).rgb.mul(weight),
        ).reduce((sum, tap) => sum.add(tap)),
      );
    const near = blur(blur(bright, 4, NEAR, 0), 4, 0, NEAR);
    const far = blur(blur(near, 8, FAR, 0), 8, 0, FAR);
    const glow = addStep(this.glowSteps, 4, (uv) =>
      texture(near.texture, uv).rgb.add(texture(far.texture, uv).rgb).mul(0.5),
    );
    const soften = (source: Offscreen, x: number, y: number) =>
      blur(source, 2, x, y, this.blurSteps, this.unit.mul(this.gap));
    const blurred = soften(soften(soften(soften(this.whole, 1, 0), 0, 1), WIDER, 0), 0, WIDER);
    const { effects, whole } = this;
    const glowAt = (uv: Node<'vec2'>) => texture(glow.texture, uv).rgb.mul(this.bloom);
    const plain = (uv: Node<'vec2'>) => texture(whole.texture, uv).rgb.add(glowAt(uv));
    function full(uv: Node<'vec2'>): Node<'vec3'> {
      const bent = effects.bend(uv);
      return effects.grade(effects.read(whole.texture, blurred.texture, bent).add(glowAt(bent)));
    }
    this.composites = [plain, full].map(
      (colorAt) => new QuadMesh(() => screenShader((uv) => vec4(colorAt(uv).mul(this.darknessAt(uv).oneMinus()), 1))),
    );
    const value = (name: string) => this.ownValues.get(name) ?? this.ownValues.set(name, numberUniform()).get(name)!;
    this.passes = passes.map((pass) => {
      const source = new Offscreen(1);
      const colorAt = (uv: Node<'vec2'>) => texture(source.texture, uv).rgb;
      const paint = (uv: Node<'vec2'>) =>
        vec4(uniforms.apply(pass, { color: colorAt(uv), colorAt, uv, pixel: this.pixel, value }), 1);
      return [source, new QuadMesh(() => screenShader(paint))];
    });
    meshes.scene.add(Object.assign(this.shade, { renderOrder: 1e9, visible: false }));
  }

  draw(
    post: Look['post'],
    screen: ScreenPicture | undefined,
    view: Size,
    { sight, isCalm }: { sight: Sight; isCalm: boolean },
  ): void {
    const { meshes, passes } = this;
    const { gpu, scene, camera } = meshes;
    const { width, height } = meshes.size;
    const values = changedPost(post, screen, isCalm);
    const { bloom, threshold, vignette, blur } = values;
    // The first frame of a game whose rules drive the screen goes through every shader, so that no hit stalls a later one.
    const isWarmUp = screen !== undefined && !this.isWarm;
    const hasEffects = this.effects.update(values, (!isCalm && screen?.waves) || [], sight, view) || isWarmUp;
    this.isWarm ||= isWarmUp;
    const isDirect = !(bloom > 0) && !hasEffects && passes.length === 0;
    [this.bloom.value, this.threshold.value, this.vignette.value] = [
      Math.max(bloom, 0),
      threshold,
      Math.min(vignette, 1),
    ];
    this.gap.value = blur / BLUR_IN_GAPS / view.height;
    this.unit.value.set(height / width, 1);
    this.pixel.value.set(1 / width, 1 / height);
    for (const [name, node] of this.ownValues) node.value = values[name] ?? 0;
    showWhole(this.shade).visible = isDirect && vignette > 0;
    if (isDirect) return meshes.finish(scene);
    meshes.overlay?.removeFromParent();
    const drawStep = ([target, mesh]: Step) => target.drawInto(meshes, () => gpu.render(showWhole(mesh), camera));
    this.whole.drawInto(meshes, () => gpu.render(scene, camera));
    if (bloom > 0 || isWarmUp) this.glowSteps.forEach(drawStep);
    if (blur > 0 || isWarmUp) this.blurSteps.forEach(drawStep);
    let last = this.composites[Number(hasEffects)];
    for (const [source, mesh] of passes) {
      drawStep([source, last]);
      last = mesh;
    }
    meshes.finish(showWhole(last));
  }

  dispose(): void {
    const steps = [...this.glowSteps, ...this.blurSteps, ...this.passes];
    for (const target of [this.whole, ...steps.map(([target]) => target)]) target.dispose();
    for (const mesh of [this.shade, ...this.composites, ...steps.map(([, mesh]) => mesh)]) mesh.release();
  }

  private darknessAt(uv: Node<'vec2'>): Node<'float'> {
    return smoothstep(0.3, 0.72, uv.sub(0.5).length()).mul(this.vignette);
  }
}

const numberUniform = () => uniform(0);

function addStep(steps: Step[], times: number, paint: (uv: Node<'vec2'>) => Node<'vec3'>): Offscreen {
  const target = new Offscreen(times);
  steps.push([target, new QuadMesh(() => screenShader((uv) => vec4(paint(uv), 1)))]);
  return target;
}
