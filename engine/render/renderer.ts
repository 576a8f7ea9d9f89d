import { Color, GPUTimer, LinearSRGBColorSpace, OrthographicCamera, Scene, type WebGPURenderer } from 'three/webgpu';
import type { Look } from '../formats/resolved-look.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import { withParallax, type Size } from '../protocol/view.ts';
import type { Atlas } from './atlas.ts';
import { BackdropShader } from './backdrop-shader.ts';
import type { Backend } from './gpu.ts';
import { ParticleShader } from './particle-shader.ts';
import { QuadMesh, type QuadShader, type QuadUniforms, type Shot } from './quad-mesh.ts';
import { RecordTexture } from './record-texture.ts';
import { spriteShader } from './sprite-shader.ts';
import { trailShader } from './trail-shader.ts';

/** Within a layer, bottom first. */
const PASSES = ['backdrop', 'ghosts', 'trails', 'sprites', 'particles'] as const;

/** Draws snapshots: one call for each layer, each layer's backdrop and trails, and each emitter that has anything to show. */
export class Renderer {
  /** In the last frame. */
  drawCalls = 0;
  /** Called once, when the context or the device is lost. */
  onLoss = () => {};
  /** While set, it hears the GPU's milliseconds for some frames, or `undefined` if the browser does not give them. */
  onGpuTime?: (ms?: number) => void;
  private isTiming = false;
  private isLost = false;
  private readonly scene = new Scene();
  /** three.js wants one, but the shaders place everything themselves. */
  private readonly camera = new OrthographicCamera();
  private readonly background = new Color();
  private readonly records: RecordTexture;
  private readonly meshes = new Map<string, QuadMesh>();
  private readonly backdropShaders: BackdropShader[] = [];
  private readonly particleShaders: ParticleShader[] = [];

  constructor(
    private readonly gpu: WebGPURenderer,
    readonly backend: Backend,
    private readonly view: Size,
    private readonly atlas?: Atlas,
  ) {
    this.records = new RecordTexture(backend === 'webgpu');
    this.scene.matrixWorldAutoUpdate = false;
    gpu.info.autoReset = false;
    gpu.onDeviceLost = () => {
      if (this.isLost) return;
      this.isLost = true;
      this.onLoss();
    };
  }

  get canvas(): HTMLCanvasElement {
    return this.gpu.domElement;
  }

  /** In device pixels. */
  resize(width: number, height: number): void {
    this.gpu.setSize(width, height, false);
  }

  /** Copies a snapshot's records to the GPU. Its buffer is free afterwards. */
  upload({ buffer, records }: Snapshot): void {
    if (!this.isLost) this.gpu.initTexture(this.records.update(buffer, records));
  }

  /** Draws the last uploaded snapshot, `behind` ticks before its own moment. */
  draw(snapshot: Snapshot, look: Look, { sight, behind, isCalm }: Omit<Shot, 'pixel'>): void {
    const { gpu, records, atlas } = this;
    if (this.isLost) return;
    const pixel = sight.width / this.canvas.width;
    const shots = look.layers.map(({ parallax }) => ({
      sight: withParallax(sight, this.view, parallax),
      pixel,
      behind,
      isCalm,
    }));
    for (const mesh of this.meshes.values()) mesh.visible = false;

    look.layers.forEach(({ blend, trailFade, backdrop, parallax }, layer) => {
      if (backdrop && atlas) {
        const mesh = this.mesh(
          'backdrop',
          layer,
          layer,
          (uniforms) => (this.backdropShaders[layer] = new BackdropShader(uniforms, atlas)),
        );
        const { x, y } = shots[layer].sight;
        const time = snapshot.time - snapshot.dt * behind;
        this.backdropShaders[layer].update(
          backdrop,
          shots[layer].sight,
          time,
          parallax === 1 ? snapshot.world : undefined,
        );
        mesh.show({ first: 0, count: 1, originX: x, originY: y }, 1, blend, shots[layer]);
      }
      const batch = snapshot.layers[layer];
      const show = (mesh: QuadMesh) => mesh.show(batch, batch.count, blend, shots[layer]);
      show(this.mesh('sprites', layer, layer, (uniforms) => spriteShader(uniforms, records, atlas)));
      const ghosts = snapshot.ghosts?.[layer];
      if (ghosts)
        this.mesh('ghosts', layer, layer, (uniforms) => spriteShader(uniforms, records, atlas)).show(
          ghosts,
          ghosts.count,
          blend,
          shots[layer],
        );
      if (trailFade !== undefined)
        show(this.mesh('trails', layer, layer, (uniforms) => trailShader(uniforms, records)));
    });
    look.emitters.forEach((emitter, index) => {
      const batch = snapshot.emitters[index];
      const mesh = this.mesh('particles', index, emitter.layer, (uniforms) => {
        return (this.particleShaders[index] = new ParticleShader(uniforms, records, atlas));
      });
      this.particleShaders[index].update(emitter, batch.stride, snapshot.dt);
      mesh.show(batch, batch.count * batch.stride, emitter.blend, shots[emitter.layer]);
    });

    gpu.setClearColor(this.background.setHex(look.background, LinearSRGBColorSpace));
    gpu.info.reset();
    this.timed(() => gpu.render(this.scene, this.camera));
    this.drawCalls = gpu.info.render.drawCalls;
  }

  /** Builds every shader now, so that the first burst of a game does not stall a frame. */
  async warmUp(): Promise<void> {
    const hidden = [...this.meshes.values()].filter(({ visible }) => !visible);
    for (const mesh of hidden) mesh.visible = true;
    await this.gpu.compileAsync(this.scene, this.camera);
  }

  dispose(): void {
    this.isLost = true;
    for (const mesh of this.meshes.values()) mesh.release();
    this.records.dispose();
    this.atlas?.pages.dispose();
    this.atlas?.frames.dispose();
    void this.gpu.dispose();
  }

  /** One frame at a time, because the answer takes a few to come. */
  private timed(render: () => void): void {
    if (!this.onGpuTime || this.isTiming) return render();
    const timer = new GPUTimer(this.gpu);
    timer.begin();
    render();
    this.isTiming = true;
    timer.end().then(
      (time) => {
        this.isTiming = false;
        this.onGpuTime?.(time?.delta);
      },
      () => {}, // the device is gone
    );
  }

  private mesh(
    pass: (typeof PASSES)[number],
    index: number,
    layer: number,
    create: (uniforms: QuadUniforms) => QuadShader,
  ): QuadMesh {
    const key = `${pass} ${index}`;
    let mesh = this.meshes.get(key);
    if (!mesh) {
      this.meshes.set(key, (mesh = new QuadMesh(create)));
      this.scene.add(mesh);
    }
    mesh.renderOrder = layer * PASSES.length + PASSES.indexOf(pass) + index / 65_536;
    return mesh;
  }
}
