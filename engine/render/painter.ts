import { Color, LinearSRGBColorSpace, type RenderTarget } from 'three/webgpu';
import { POST_DEFAULTS } from '../formats/look.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { GameDescription } from '../protocol/service.ts';
import type { Batch, Snapshot, RunConfig } from '../protocol/snapshot.ts';
import { layerSightOf, mapSightOf, type Sight } from '../protocol/view.ts';
import type { Atlas } from './atlas.ts';
import { BackdropShader } from './backdrop-shader.ts';
import type { ChannelPainter } from './channel-painter.ts';
import { CHANNEL_PAINTERS } from './channel-painters.ts';
import type { Font } from './font.ts';
import type { Backend, Gpu } from './gpu.ts';
import type { Lights } from './lights.ts';
import { MaterialUniforms, type Material, type MaterialOf, type Pass } from './material.ts';
import { Meshes, onGround, orderOf, type LayerShot } from './meshes.ts';
import { placeObjects, type OwnObjects } from './own-objects.ts';
import { ParticleShader } from './particle-shader.ts';
import { largestDot } from './picture-shader.ts';
import type { Post } from './post.ts';
import type { QuadShader, QuadUniforms, BatchView } from './quad-mesh.ts';
import { RecordTexture } from './record-texture.ts';
import { spriteShader } from './sprite-shader.ts';
import type { Texts } from './texts.ts';

/** With more than this many in a layer, and all tiny, they get a shader of their own that draws the same for less. */
const MANY_DOTS = 10_000;

/** With these as they are by default, no code for `post` is needed. */
const POST_KEYS = (Object.keys(POST_DEFAULTS) as (keyof Look['post'])[]).filter((key) => key !== 'threshold');

/** What all the views of a game draw with. */
export interface Kit {
  gpu: Gpu;
  backend: Backend;
  game: GameDescription;
  materials: Record<string, Material>;
  /** Only the main view has these. */
  passes: readonly Pass[];
  font: Font;
  atlas?: Atlas;
}

/** How a view sees one frame, `behind` ticks before its snapshot's own moment. */
export interface Shot extends Pick<BatchView, 'behind' | 'isCalm'> {
  sight: Sight;
  /** The names of the layers that it shows. Default: all. */
  layers?: readonly string[];
  objects?: OwnObjects;
  /** May show meshes of its own among the layers. */
  adorn?(painter: Painter, shots: readonly LayerShot[]): void;
}

/** Draws one view's snapshots. The number of draw calls follows the layers and emitters in use, and never the counts. */
export class Painter {
  readonly meshes: Meshes;
  private readonly background = new Color();
  private readonly records: RecordTexture;
  private readonly materialUniforms = new MaterialUniforms(() => this.kit.game.settings);
  // The code for these loads when a game first uses them.
  private readonly painters: Record<string, ChannelPainter> = {};
  private texts?: Texts;
  private lights?: Lights;
  private post?: Post;
  private trails?: typeof import('./trail-shader.ts');
  private outlines?: typeof import('./outline-shader.ts');
  private shapes?: typeof import('./shape-shader.ts');

  /** With no `target`, it draws on the canvas. */
  constructor(
    readonly kit: Kit,
    private readonly target: RenderTarget | null = null,
  ) {
    this.meshes = new Meshes(kit.gpu, target);
    this.records = new RecordTexture(kit.backend === 'webgpu');
  }

  /** Loads what a snapshot needs, if anything is missing. */
  prepare(snapshot: Snapshot, look: Look): Promise<unknown> | undefined {
    const [{ shapes, ovals }, { layers, post, texts }] = [snapshot, look];
    const { meshes, painters } = this;
    const { atlas, font } = this.kit;
    const passes = this.target ? [] : this.kit.passes;
    const loads = [
      ...Object.entries(CHANNEL_PAINTERS).map(([name, load]) => {
        const loading =
          !(name in painters) && load(snapshot, look, { meshes, atlas, painters, materialOf: this.materialOf });
        return loading && loading.then((create) => (painters[name] ??= create()));
      }),
      !this.texts &&
        texts.length > 0 &&
        import('./texts.ts').then(({ Texts }) => (this.texts ??= new Texts(meshes, font))),
      !this.lights &&
        layers.some(({ blend }) => blend === 'light') &&
        import('./lights.ts').then(({ Lights }) => (this.lights ??= new Lights(meshes))),
      !this.post &&
        (passes.length > 0 ||
          snapshot['features.screen'] ||
          POST_KEYS.some((key) => post[key] !== POST_DEFAULTS[key])) &&
        import('./post.ts').then(({ Post }) => (this.post ??= new Post(meshes, passes, this.materialUniforms))),
      !this.trails &&
        layers.some(({ trailFade }) => trailFade !== undefined) &&
        import('./trail-shader.ts').then((module) => (this.trails = module)),
      !this.outlines &&
        snapshot.layers.some(({ hasOutlines }) => hasOutlines) &&
        import('./outline-shader.ts').then((module) => (this.outlines = module)),
      !this.shapes &&
        [...shapes, ...ovals].some(({ count }) => count > 0) &&
        import('./shape-shader.ts').then((module) => (this.shapes = module)),
    ].filter(Boolean);
    return loads.length > 0 ? Promise.all(loads) : undefined;
  }

  /** Copies a snapshot's records to the GPU. Its buffer is free afterwards. */
  upload(snapshot: Snapshot): void {
    const { buffer, shared, records } = snapshot;
    this.kit.gpu.initTexture(this.records.update(shared ?? new Uint32Array(buffer), records));
    this.follow(snapshot);
    this.texts?.update(snapshot);
    for (const painter of Object.values(this.painters)) painter.upload?.(snapshot);
  }

  /** Some things come only as they change, so a view that passes a snapshot over still takes those. */
  follow(snapshot: Snapshot): void {
    for (const painter of Object.values(this.painters)) painter.follow?.(snapshot);
  }

  /** Draws the last uploaded snapshot. */
  paint(
    snapshot: Snapshot,
    { look, values }: RunConfig,
    { sight, behind, isCalm, layers, objects, adorn }: Shot,
  ): void {
    const { meshes, records } = this;
    const { gpu, atlas, game } = this.kit;
    const pixel = sight.width / meshes.size.width;
    const shots = look.layers.map((own, layer) => ({
      layer,
      look: own,
      sight: layerSightOf(sight, game.view, own),
      pixel,
      behind,
      isCalm,
      isHidden: layers?.includes(own.name) === false,
    }));
    const time = snapshot.time - snapshot.dt * behind;
    meshes.setVisible(false);
    this.materialUniforms.update(values, time);
    for (const view of shots) this.showLayer(snapshot, view, time);
    const painters = Object.values(this.painters);
    for (const painter of painters) painter.show?.(snapshot, shots, game.tickRate);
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
    if (objects) placeObjects(meshes, objects, shots);
    adorn?.(this, shots);

    for (const view of shots) {
      if (view.look.blend !== 'light' || view.isHidden) continue;
      for (const painter of painters) painter.aimLights?.(view);
      this.lights?.draw(view);
      for (const painter of painters) painter.followLights?.(view);
    }
    gpu.setClearColor(this.background.setHex(look.background, LinearSRGBColorSpace));
    if (this.post) this.post.draw(look.post, snapshot['features.screen'], game.view, { sight, isCalm });
    else meshes.finish(meshes.scene);
    if (this.materialUniforms.fault) throw this.materialUniforms.fault;
  }

  dispose(): void {
    const { meshes, records, painters, texts, lights, post } = this;
    for (const part of [meshes, records, ...Object.values(painters), texts, lights, post]) part?.dispose();
  }

  private readonly materialOf: MaterialOf = (layer) => {
    const { materials } = this.kit;
    return Object.hasOwn(materials, layer)
      ? (inputs) => this.materialUniforms.apply(materials[layer], inputs)
      : undefined;
  };

  private showLayer(snapshot: Snapshot, view: LayerShot, time: number): void {
    const { meshes, records, trails, shapes } = this;
    const { atlas } = this.kit;
    const { layer, look } = view;
    const show = (
      pass: Parameters<Meshes['of']>[0],
      batch: Batch,
      create: (uniforms: QuadUniforms, isLight: boolean) => QuadShader,
    ) => meshes.of(pass, layer, view, create).show(batch, batch.count, look.blend, view);
    const { tints } = look;
    const hasStrips = view.sight.isUpright;
    const plain = (uniforms: QuadUniforms, isLight: boolean) =>
      spriteShader(uniforms, records, { atlas, isLight, tints, hasStrips });

    if (look.backdrop && atlas) {
      const mesh = meshes.of('backdrop', layer, view, (uniforms) => new BackdropShader(uniforms, atlas));
      const own = look.parallax === 1 ? onGround(view) : view;
      mesh.shader.update(look.backdrop, own.sight, time, look.parallax === 1 ? snapshot.world : undefined);
      mesh.show({ first: 0, count: 1, originX: own.sight.x, originY: own.sight.y }, 1, look.blend, own);
    }
    if (snapshot.ghosts && look.blend !== 'light') show('ghosts', snapshot.ghosts[layer], plain);
    if (shapes && snapshot.ovals[layer].count > 0)
      show('ovals', snapshot.ovals[layer], (uniforms) => shapes.ovalShader(uniforms, records));
    if (trails && look.trailFade !== undefined)
      show('trails', snapshot.layers[layer], (uniforms) => trails.trailShader(uniforms, records));
    const hasOnlyDots =
      snapshot.layers[layer].count > MANY_DOTS && snapshot.layers[layer].largest! < largestDot(atlas) * view.pixel;
    const outlines = !hasOnlyDots && snapshot.layers[layer].hasOutlines ? this.outlines : undefined;
    show(hasOnlyDots ? 'dots' : outlines ? 'outlined' : 'sprites', snapshot.layers[layer], (uniforms, isLight) =>
      spriteShader(uniforms, records, {
        ...{ atlas, isLight, hasOnlyDots, tints, hasStrips },
        material: this.materialOf(look.name),
        outline: outlines?.outlineOf(uniforms),
        relief: hasOnlyDots || isLight ? undefined : meshes.relief?.(layer, uniforms),
      }),
    );
    if (shapes && snapshot.shapes[layer].count > 0)
      show('shapes', snapshot.shapes[layer], (uniforms) => shapes.shapeShader(uniforms, records));
    if (snapshot.marks[layer].count > 0) show('marks', snapshot.marks[layer], plain);
    this.texts?.show(snapshot, view);
  }

  private showScenery({ scenery }: Snapshot, shots: readonly LayerShot[]): void {
    const { meshes, records } = this;
    const { atlas } = this.kit;
    scenery.forEach((batch, index) => {
      const view = shots[batch.layer];
      const mesh = meshes.of('scenery', index, view, (uniforms, isLight) =>
        spriteShader(uniforms, records, { atlas, isLight }),
      );
      if (batch.isUnder)
        mesh.renderOrder = orderOf('tiles', batch.layer, batch.above - 1 + (index + 1) / (scenery.length + 1));
      mesh.show(batch, batch.count, batch.adds ? 'add' : (batch.mode ?? view.look.blend), {
        ...view,
        sight: mapSightOf(view.sight, batch),
      });
    });
  }
}
