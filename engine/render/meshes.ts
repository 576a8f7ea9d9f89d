import { OrthographicCamera, Scene, type Node, type Object3D, type RenderTarget } from 'three/webgpu';
import type { LayerLook } from '../formats/resolved-look.ts';
import { onPlane, type Size } from '../protocol/view.ts';
import type { Gpu } from './gpu.ts';
import { QuadMesh, type QuadShader, type QuadUniforms, type BatchView } from './quad-mesh.ts';

/** Within a layer, bottom first. */
const PASSES = [
  'backdrop',
  'tiles',
  'cells',
  'decals',
  'ghosts',
  'ovals',
  'trails',
  'sprites',
  'outlined',
  'dots',
  'particles',
  'shapes',
  'scenery',
  'marks',
  'texts',
  'light',
  'fog',
  'own shapes',
  'own marks',
  'objects',
] as const;
type Pass = (typeof PASSES)[number];

/** The part of one shader that reads a picture's normal map. */
export interface Relief {
  /** `share` is the corner's place in the frame, and the two ways are where the frame's own x and y point in its layer. */
  vertex(
    frame: Node<'uint'>,
    share: Node<'vec2'>,
    alongX: Node<'vec2'>,
    alongY: Node<'vec2'>,
    width: Node<'float'>,
  ): void;
  /** What the colour is multiplied by. */
  fragment(): Node<'vec4'>;
}

/** How one layer is seen in one frame. */
export interface LayerShot extends BatchView {
  layer: number;
  look: LayerLook;
}

/** The shot for what lies on the ground, even if its layer is upright. */
export const onGround = (view: LayerShot): LayerShot => ({ ...view, sight: onPlane(view.sight) });

export function orderOf(pass: Pass, layer: number, index = 0): number {
  return layer * PASSES.length + PASSES.indexOf(pass) + index / 65_536;
}

function createScene(): Scene {
  return Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
}

/** Every mesh that a frame may draw, each made when first asked for, and the scenes that hold them. */
export class Meshes {
  readonly scene = createScene();
  /** Only a game's own objects need a camera: the shaders place everything themselves. */
  readonly camera = new OrthographicCamera(-1, 1, 1, -1, -1e4, 1e4);
  private readonly lightScenes: Scene[] = [];
  private readonly all = new Map<string, QuadMesh>();

  /** The further views, which lie over the finished picture. */
  overlay?: Object3D;
  /** Gives a light's shader its shadows. */
  shade?: (shader: QuadShader, uniforms: QuadUniforms) => QuadShader;

  /** What a layer's tiles are multiplied by at a point of the world, if by anything. */
  tileTint?: (layer: string, point: Node<'vec2'>) => Node<'vec3'> | undefined;

  /** Shades a layer's pictures by their normals, if lights lie above it. */
  relief?: (layer: number, uniforms: QuadUniforms) => Relief | undefined;
  /** Wraps a light's shader so that it can be weighted by its direction, which normal maps need. */
  aim?: (shader: QuadShader, uniforms: QuadUniforms) => QuadShader;

  constructor(
    readonly gpu: Gpu,
    private readonly target: RenderTarget | null,
  ) {}

  /** Of the picture, in the device's pixels. */
  get size(): Size {
    return this.target ?? this.gpu.domElement;
  }

  /** Draws the last pass of a frame. */
  finish(last: Object3D): void {
    const { gpu, overlay } = this;
    if (overlay && overlay.parent !== last) last.add(overlay);
    gpu.setRenderTarget(this.target);
    gpu.render(last, this.camera);
    gpu.setRenderTarget(null);
  }

  /** What a layer of lights draws goes into a scene of its own. */
  lightsOf(layer: number): Scene {
    return (this.lightScenes[layer] ??= createScene());
  }

  of<Shader extends QuadShader>(
    pass: Pass,
    index: number,
    { layer, look }: LayerShot,
    create: (uniforms: QuadUniforms, isLight: boolean) => Shader,
  ): QuadMesh<Shader> {
    const isLight = look.blend === 'light' && pass !== 'light' && pass !== 'fog';
    const shade = isLight && look.shadows > 0 && /sprites|marks|particles/.test(pass) ? this.shade : undefined;
    const key = `${pass} ${index} ${isLight} ${!shade}`;
    const wrap = (own: QuadShader, uniforms: QuadUniforms) => {
      const aimed = (isLight && this.aim?.(own, uniforms)) || own;
      return shade?.(aimed, uniforms) ?? aimed;
    };
    const mesh =
      (this.all.get(key) as QuadMesh<Shader>) ?? new QuadMesh((uniforms) => create(uniforms, isLight), isLight, wrap);
    const scene = isLight ? this.lightsOf(layer) : this.scene;
    this.all.set(key, mesh);
    if (mesh.parent !== scene) scene.add(mesh);
    mesh.renderOrder = orderOf(pass, layer, index);
    return mesh;
  }

  /** Frees a pass's meshes, so that they are made anew. */
  drop(pass: Pass): void {
    for (const [key, mesh] of this.all) if (key.startsWith(`${pass} `) && this.all.delete(key)) mesh.release();
  }

  setVisible(visible: boolean): void {
    for (const mesh of this.all.values()) mesh.visible = visible;
  }

  dispose(): void {
    for (const mesh of this.all.values()) mesh.release();
  }
}
