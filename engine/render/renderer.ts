import { Color, GPUTimer, LinearSRGBColorSpace } from 'three/webgpu';
import { InputError, unknownName } from '../config/input-error.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { GameDescription } from '../protocol/service.ts';
import type { Batch, Snapshot, RunConfig } from '../protocol/snapshot.ts';
import { withMapParallax, withParallax } from '../protocol/view.ts';
import type { Atlas } from './atlas.ts';
import { BackdropShader } from './backdrop-shader.ts';
import type { Font } from './font.ts';
import type { Backend, Gpu } from './gpu.ts';
import type { Lights } from './lights.ts';
import { MaterialUniforms, type Material } from './material.ts';
import { Meshes, orderOf, type LayerShot } from './meshes.ts';
import { placeObjects, type OwnObjects } from './own-objects.ts';
import { ParticleShader } from './particle-shader.ts';
import { largestDot } from './picture-shader.ts';
import type { Post } from './post.ts';
import type { QuadShader, QuadUniforms, BatchView } from './quad-mesh.ts';
import { RecordTexture } from './record-texture.ts';
import { spriteShader } from './sprite-shader.ts';
import type { Texts } from './texts.ts';
import type { Tiles } from './tiles.ts';
import { trailShader } from './trail-shader.ts';

/** With more than this many in a layer, and all tiny, they get a shader of their own that draws the same for less. */
const MANY_DOTS = 10_000;

/** Draws snapshots. The number of draw calls follows the layers and emitters in use, and never the counts. */
export class Renderer {
  /** The draw calls of the last frame. */
  drawCalls = 0;
  /** Called once, when the context or the device is lost. */
  onLoss = () => {};
  /** While set, it hears the GPU's milliseconds for some frames, or `undefined` if the browser does not give them. */
  onGpuTime?: (ms?: number) => void;
  private isTiming = false;
  private isLost = false;
  private readonly meshes: Meshes;
  private readonly background = new Color();
  private readonly records: RecordTexture;
  private readonly materialUniforms = new MaterialUniforms(() => this.game.settings);
  // The code for these loads when a game first uses them.
  private tiles?: Tiles;
  private texts?: Texts;
  private lights?: Lights;
  private post?: Post;
  private shapes?: typeof import('./shape-shader.ts');

  constructor(
    private readonly gpu: Gpu,
    readonly backend: Backend,
    private readonly game: GameDescription,
    private readonly materials: Record<string, Material>,
    private readonly font: Font,
    private readonly atlas?: Atlas,
  ) {
    const { layers } = game.vocabulary;
    const unknown = Object.keys(materials).find((layer) => !layers.includes(layer));
    if (unknown !== undefined) throw new InputError(`the view's materials: ${unknownName('layer', unknown, layers)}`);
    this.meshes = new Meshes(gpu);
    this.records = new RecordTexture(backend === 'webgpu');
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

  /** Sets the canvas's size, in device pixels. */
  resize(width: number, height: number): void {
    this.gpu.setSize(width, height, false);
  }

  /** Loads what a snapshot needs, if anything is missing. */
  prepare({ tiles, shapes }: Snapshot, { layers, post, texts }: Look): Promise<unknown> | undefined {
    const { meshes, atlas } = this;
    const loads = [
      !this.tiles &&
        atlas &&
        tiles &&
        'map' in tiles &&
        tiles.map.layers.length > 0 &&
        import('./tiles.ts').then(({ Tiles }) => (this.tiles ??= new Tiles(meshes, atlas))),
      !this.texts &&
        texts.length > 0 &&
        import('./texts.ts').then(({ Texts }) => (this.texts ??= new Texts(meshes, this.font))),
      !this.lights &&
        layers.some(({ blend }) => blend === 'light') &&
        import('./lights.ts').then(({ Lights }) => (this.lights ??= new Lights(meshes))),
      !this.post &&
        (post.bloom > 0 || post.vignette > 0) &&
        import('./post.ts').then(({ Post }) => (this.post ??= new Post(meshes))),
      !this.shapes &&
        shapes.some(({ count }) => count > 0) &&
        import('./shape-shader.ts').then((module) => (this.shapes = module)),
    ].filter(Boolean);
    return loads.length > 0 ? Promise.all(loads) : undefined;
  }

  /** Copies a snapshot's records to the GPU. Its buffer is free afterwards. */
  upload(snapshot: Snapshot): void {
    const { buffer, shared, records, tiles } = snapshot;
    if (this.isLost) return;
    this.gpu.initTexture(this.records.update(shared ?? new Uint32Array(buffer), records));
    if (tiles) this.tiles?.update(tiles);
    this.texts?.update(snapshot);
  }

  /** Draws the last uploaded snapshot, `behind` ticks before its own moment. */
  draw(
    snapshot: Snapshot,
    { look, values }: RunConfig,
    { sight, behind, isCalm }: Omit<BatchView, 'pixel'>,
    objects: OwnObjects,
  ): void {
    const { gpu, meshes, records, atlas, game } = this;
    if (this.isLost) return;
    const pixel = sight.width / this.canvas.width;
    const shots = look.layers.map((own, layer) => ({
      layer,
      look: own,
      sight: withParallax(sight, game.view, own.parallax),
      pixel,
      behind,
      isCalm,
    }));
    const time = snapshot.time - snapshot.dt * behind;
    meshes.setVisible(false);
    this.materialUniforms.update(values, time);
    for (const view of shots) this.showLayer(snapshot, view, time);
    this.tiles?.show(shots, Math.round(snapshot.time * game.tickRate));
    this.showScenery(snapshot, shots);
    look.emitters.forEach((emitter, index) => {
      const [batch, view] = [snapshot.emitters[index], shots[emitter.layer]];
      const mesh = meshes.of(
        'particles',
        index,
        view,
        (uniforms, isLight) => new ParticleShader(uniforms, records, { atlas, isLight }),
      );
      mesh.shader.update(emitter, batch.stride, snapshot.dt);
      mesh.show(batch, batch.count * batch.stride, view.look.blend === 'light' ? 'light' : emitter.blend, view);
    });
    placeObjects(meshes, objects, shots);

    gpu.info.reset();
    this.timed(() => {
      for (const view of shots) if (view.look.blend === 'light') this.lights?.draw(view);
      gpu.setClearColor(this.background.setHex(look.background, LinearSRGBColorSpace));
      if (this.post) this.post.draw(look.post);
      else gpu.render(meshes.scene, meshes.camera);
    });
    this.drawCalls = gpu.info.render.drawCalls;
    if (this.materialUniforms.fault) throw this.materialUniforms.fault;
  }

  /** Builds every shader now, so that the first burst of a game does not stall a frame. */
  async warmUp(): Promise<void> {
    this.meshes.setVisible(true);
    await this.gpu.compileAsync(this.meshes.scene, this.meshes.camera);
  }

  dispose(): void {
    this.isLost = true;
    const { meshes, records, tiles, texts, lights, post, atlas, font } = this;
    for (const part of [meshes, records, tiles, texts, lights, post, atlas, font]) part?.dispose();
    void this.gpu.dispose();
  }

  private showLayer(snapshot: Snapshot, view: LayerShot, time: number): void {
    const { meshes, records, atlas, shapes } = this;
    const { layer, look, sight } = view;
    const show = (
      pass: Parameters<Meshes['of']>[0],
      batch: Batch,
      create: (uniforms: QuadUniforms, isLight: boolean) => QuadShader,
    ) => meshes.of(pass, layer, view, create).show(batch, batch.count, look.blend, view);
    const plain = (uniforms: QuadUniforms, isLight: boolean) => spriteShader(uniforms, records, { atlas, isLight });
    const own = Object.hasOwn(this.materials, look.name) ? this.materials[look.name] : undefined;

    if (look.backdrop && atlas) {
      const mesh = meshes.of('backdrop', layer, view, (uniforms) => new BackdropShader(uniforms, atlas));
      mesh.shader.update(look.backdrop, sight, time, look.parallax === 1 ? snapshot.world : undefined);
      mesh.show({ first: 0, count: 1, originX: sight.x, originY: sight.y }, 1, look.blend, view);
    }
    if (snapshot.ghosts && look.blend !== 'light') show('ghosts', snapshot.ghosts[layer], plain);
    if (look.trailFade !== undefined)
      show('trails', snapshot.layers[layer], (uniforms) => trailShader(uniforms, records));
    const hasOnlyDots =
      snapshot.layers[layer].count > MANY_DOTS && snapshot.layers[layer].largest! < largestDot(atlas) * view.pixel;
    show(hasOnlyDots ? 'dots' : 'sprites', snapshot.layers[layer], (uniforms, isLight) =>
      spriteShader(uniforms, records, {
        atlas,
        isLight,
        hasOnlyDots,
        material: own && ((inputs) => this.materialUniforms.apply(own, inputs)),
      }),
    );
    if (shapes && snapshot.shapes[layer].count > 0)
      show('shapes', snapshot.shapes[layer], (uniforms) => shapes.shapeShader(uniforms, records));
    if (snapshot.marks[layer].count > 0) show('marks', snapshot.marks[layer], plain);
    this.texts?.show(snapshot, view);
  }

  private showScenery({ scenery }: Snapshot, shots: readonly LayerShot[]): void {
    const { meshes, records, atlas } = this;
    scenery.forEach((batch, index) => {
      const view = shots[batch.layer];
      const mesh = meshes.of('scenery', index, view, (uniforms, isLight) =>
        spriteShader(uniforms, records, { atlas, isLight }),
      );
      if (batch.isUnder)
        mesh.renderOrder = orderOf('tiles', batch.layer, batch.above - 1 + (index + 1) / (scenery.length + 1));
      mesh.show(batch, batch.count, batch.adds ? 'add' : view.look.blend, {
        ...view,
        sight: withMapParallax(view.sight, batch.parallax),
      });
    });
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
}
