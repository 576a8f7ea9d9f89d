import { varyingProperty } from 'three/tsl';
import { RenderTarget, type Node, type RenderTargetOptions } from 'three/webgpu';
import type { Meshes } from './meshes.ts';
import type { QuadMesh, QuadShader } from './quad-mesh.ts';

const WHOLE = { sight: { x: 0, y: 0, width: 2, height: 2 }, pixel: 1, behind: 0, isCalm: false };

/** A shader for one quad over the whole target. `paint` gets the place on it, from (0, 0) at the top left. */
export function screenShader(paint: (uv: Node<'vec2'>) => Node<'vec4'>): QuadShader {
  const uv = varyingProperty('vec2', 'vScreen');
  return {
    vertex(_, corner) {
      uv.assign(corner.mul(0.5).add(0.5));
      return corner;
    },
    fragment: () => paint(uv),
  };
}

export function showWhole(mesh: QuadMesh): QuadMesh {
  mesh.show({ first: 0, count: 1, originX: 0, originY: 0 }, 1, 'normal', WHOLE);
  return mesh;
}

/** A picture to draw into, some times smaller than its view. */
export class Offscreen extends RenderTarget {
  constructor(
    private readonly times: number,
    options?: RenderTargetOptions,
  ) {
    super(1, 1, { depthBuffer: false, ...options });
  }

  drawInto({ gpu, size }: Meshes, draw: () => void): void {
    this.setSize(Math.ceil(size.width / this.times), Math.ceil(size.height / this.times));
    gpu.setRenderTarget(this);
    draw();
    gpu.setRenderTarget(null);
  }
}
