import { attribute, Fn, instanceIndex, select, uint, uniform, vec2, vec4 } from 'three/tsl';
import { BufferAttribute, CustomBlending, DoubleSide, InstancedBufferGeometry, Mesh, NodeMaterial } from 'three/webgpu';
import {
  DstColorFactor,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  Vector2,
  type Node,
} from 'three/webgpu';
import type { Blend } from '../formats/look.ts';
import type { Batch } from '../protocol/snapshot.ts';
import { toPicture } from '../layouts/projection.ts';
import type { LayerSight } from '../protocol/view.ts';

/** Quads in one instance. With one quad an instance, a GPU spends its time starting instances. */
const BLOCK = 1024;

const QUAD = {
  corners: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  indices: [0, 1, 2, 0, 2, 3],
};
const TRIANGLE = {
  corners: [
    [0, -2],
    [Math.sqrt(3), 1],
    [-Math.sqrt(3), 1],
  ],
  indices: [0, 1, 2],
};

function createUniforms() {
  return {
    /** The batch's first record. */
    first: uniform(0, 'uint'),
    quads: uniform(0, 'uint'),
    /** From the centre of the screen to the batch's origin, in world pixels. */
    origin: uniform(new Vector2()),
    /** Where one pixel along x and one along y go, in clip space. */
    alongX: uniform(new Vector2()),
    alongY: uniform(new Vector2()),
    /** For an upright batch of an isometric game, the projection's aspect, and else 0. */
    upright: uniform(0),
    /** The size of a screen pixel, in world pixels. */
    pixel: uniform(1),
    /** How much of the last tick's movement is still to come: 1 draws the tick before, 0 draws this one. */
    behind: uniform(0),
    /** 1 covers what lies below, 0 adds to it. */
    covers: uniform(1),
    /** The strength of a full flash. */
    flashes: uniform(1),
  };
}

export type QuadUniforms = ReturnType<typeof createUniforms>;

/** What a mesh's shader makes of each quad. */
export interface QuadShader {
  /** It draws nothing outside the circle within its corners. One triangle around that then serves, which costs less to set up. */
  isRound?: boolean;
  /** The corner's place, relative to the batch's origin. `corner` is −1 or 1 on each axis. */
  vertex(quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'>;
  /** A premultiplied colour, with its alpha multiplied by `covers`. */
  fragment(): Node<'vec4'>;
  dispose?(): void;
}

/** How a batch is seen in one frame. */
export interface BatchView {
  sight: LayerSight;
  pixel: number;
  behind: number;
  /** The person asked for less motion, so flashes are faint. */
  isCalm: boolean;
  /** The view leaves its layer out. */
  isHidden?: boolean;
}

/** Where one pixel along a layer's x and one along its y go, in clip space. */
export function clipAxesOf(sight: LayerSight): Vector2[] {
  const { whole = sight, isUpright } = sight;
  const slant = isUpright ? {} : (sight.whole ?? {});
  return [toPicture(slant, { x: 1, y: 0 }), toPicture(slant, { x: 0, y: 1 })].map(
    ({ x, y }) => new Vector2((2 * x) / whole.width, (-2 * y) / whole.height),
  );
}

/** One draw call: any number of quads, each placed by the vertex shader from its number alone. */
export class QuadMesh<Shader extends QuadShader = QuadShader> extends Mesh<InstancedBufferGeometry, NodeMaterial> {
  private readonly uniforms = createUniforms();

  readonly shader: Shader;

  /** A light is stored at half its strength, so that lights can add up to twice what the art has. */
  constructor(
    createShader: (uniforms: QuadUniforms) => Shader,
    isLight = false,
    wrap: (shader: QuadShader, uniforms: QuadUniforms) => QuadShader = (shader) => shader,
  ) {
    super(undefined, new NodeMaterial());
    const { uniforms, material } = this;
    const shader = wrap((this.shader = createShader(uniforms)), uniforms);
    this.geometry = createBlock(shader.isRound ? TRIANGLE : QUAD);
    material.vertexNode = Fn(() => {
      const vertex = attribute('position', 'vec3');
      const quad = instanceIndex.mul(BLOCK).add(uint(vertex.z)).toVar();
      const isUsed = quad.lessThan(uniforms.quads);
      const place = shader
        .vertex(select(isUsed, quad, uint(0)).toVar(), vertex.xy)
        .add(uniforms.origin)
        .toVar();
      return vec4(select(isUsed, uniforms.alongX.mul(place.x).add(uniforms.alongY.mul(place.y)), vec2(2)), 0, 1);
    })();
    material.fragmentNode = Fn(() => (isLight ? shader.fragment().mul(0.5) : shader.fragment()))();
    material.setValues({
      transparent: true,
      depthTest: false,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    material.setValues({ blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor });
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  show(
    batch: Batch,
    quads: number,
    blend: Blend | 'screen' | 'multiply',
    { sight, pixel, behind, isCalm, isHidden }: BatchView,
  ): void {
    const { uniforms, geometry } = this;
    this.visible = quads > 0 && !isHidden;
    geometry.instanceCount = Math.ceil(quads / BLOCK);
    geometry.setDrawRange(0, (Math.min(quads, BLOCK) * geometry.index!.count) / BLOCK);
    uniforms.first.value = batch.first;
    uniforms.quads.value = quads;
    uniforms.origin.value.set(batch.originX - sight.x, batch.originY - sight.y);
    [uniforms.alongX.value, uniforms.alongY.value] = clipAxesOf(sight);
    uniforms.upright.value = sight.isUpright ? sight.whole!.isometric! : 0;
    uniforms.pixel.value = pixel;
    uniforms.behind.value = behind;
    uniforms.flashes.value = isCalm ? 0.2 : 1;
    uniforms.covers.value = blend === 'add' || blend === 'light' ? 0 : 1;
    this.material.blendSrc = blend === 'multiply' ? DstColorFactor : OneFactor;
    this.material.blendDst = blend === 'screen' ? OneMinusSrcColorFactor : OneMinusSrcAlphaFactor;
  }

  release(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    this.shader.dispose?.();
  }
}

/** Each vertex is its corner and the number of its quad in the block. */
function createBlock({ corners, indices }: typeof QUAD): InstancedBufferGeometry {
  const quads = Array.from({ length: BLOCK }, (_, quad) => quad);
  const vertices = quads.flatMap((quad) => corners.flatMap(([x, y]) => [x, y, quad]));
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3));
  geometry.setIndex(quads.flatMap((quad) => indices.map((corner) => quad * corners.length + corner)));
  return geometry;
}
