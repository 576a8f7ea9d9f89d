// Normal maps. The lights are summed three more times with no upper limit: weighted by each axis of the way to them, and plain. A picture reads those sums at its own pixel
// and scales its colour by how much more or less its normal takes than level ground would. So any number of lights is still a few draw calls.
import { float, int, mix, screenUV, select, texture, uniform, varyingProperty, vec2, vec3, vec4 } from 'three/tsl';
import { HalfFloatType, Vector2, Vector3, type Node } from 'three/webgpu';
import type { Snapshot } from '../protocol/snapshot.ts';
import { mipLevel, pageOf, pairOf, sampleAtlas, tableEntry } from './atlas-nodes.ts';
import type { Atlas } from './atlas.ts';
import type { ChannelPainter } from './channel-painter.ts';
import { COARSENESS } from './lights.ts';
import { setTint } from './material.ts';
import type { LayerShot, Meshes, Relief } from './meshes.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import { Offscreen } from './screen-pass.ts';
import { UprightTextureNode } from './texture-node.ts';

/** How high a light hangs, as a share of its radius, and how strongly a slope towards it counts. */
const [HEIGHT, SLOPE] = [0.3, 1.5];

/** The lowest layer of lights shades the layers below it. */
export class Reliefs implements ChannelPainter {
  private readonly maps = [0, 1, 2].map(() => new Offscreen(COARSENESS, { type: HalfFloatType }));
  private readonly ambient = uniform(new Vector3());
  /** The axis that the lights are being weighted by, or zeros. */
  private readonly axis = uniform(new Vector2());
  private readonly size = uniform(new Vector2());
  /** The number of that layer, or −1 in a view that has none. */
  private readonly lit = uniform(-1);

  constructor(
    private readonly meshes: Meshes,
    private readonly atlas: Atlas,
  ) {
    meshes.relief = (layer, uniforms) => this.reliefOf(layer, uniforms);
    meshes.aim = (shader, uniforms) => this.aim(shader, uniforms);
    for (const pass of ['tiles', 'sprites', 'outlined', 'dots', 'marks', 'particles'] as const) meshes.drop(pass);
  }

  show(_: Snapshot, shots: readonly LayerShot[]): void {
    this.lit.value = shots.findIndex(({ look, isHidden }) => look.blend === 'light' && !isHidden);
  }

  followLights({ layer, look }: LayerShot): void {
    if (layer !== this.lit.value) return;
    const { meshes, axis } = this;
    this.size.value.set(meshes.size.width, -meshes.size.height);
    setTint(this.ambient.value, look.ambient);
    meshes.gpu.setClearColor(0);
    this.maps.forEach((map, index) => {
      axis.value.set(Number(index === 0), Number(index === 1));
      map.drawInto(meshes, () => meshes.gpu.render(meshes.lightsOf(layer), meshes.camera));
    });
  }

  dispose(): void {
    for (const map of this.maps) map.dispose();
  }

  /** The way on the screen that one in a layer points, with its length kept. */
  private onScreen(way: Node<'vec2'>, { alongX, alongY }: QuadUniforms): Node<'vec2'> {
    const seen = alongX.mul(way.x).add(alongY.mul(way.y)).mul(this.size).toVar();
    return seen.mul(way.length().div(seen.length().max(1e-9)));
  }

  private aim(light: QuadShader, uniforms: QuadUniforms): QuadShader {
    /** To the light's centre, in its radii. */
    const way = varyingProperty('vec2', 'vToLight');
    return {
      vertex(quad, corner) {
        const centre = light.vertex(quad, vec2(0)).toVar();
        const place = light.vertex(quad, corner).toVar();
        way.assign(centre.sub(place).mul(Math.SQRT2).div(centre.distance(place).max(1e-9)));
        return place;
      },
      fragment: () => {
        const toward = this.onScreen(way, uniforms).div(vec3(way, HEIGHT).length());
        return light.fragment().mul(mix(1, toward.dot(this.axis), this.axis.length()));
      },
    };
  }

  private reliefOf(layer: number, uniforms: QuadUniforms): Relief {
    const { atlas, maps } = this;
    /** The place on the atlas, the page or −1, and the mipmap level. */
    const place = varyingProperty('vec4', 'vNormals');
    const axes = varyingProperty('vec4', 'vAxes');
    return {
      vertex: (frame, share, alongX, alongY, width) => {
        const entry = tableEntry(new UprightTextureNode(atlas.normals!), frame);
        const texels = pairOf(entry.y).toVar();
        const page = select(
          texels.x.greaterThan(0).and(this.lit.greaterThan(layer)),
          pageOf(entry).add(0.5),
          float(-1),
        );
        const level = mipLevel(texels.x.max(1).mul(uniforms.pixel).div(width.abs().add(1e-9)));
        place.assign(vec4(pairOf(entry.x).add(share.mul(texels)).div(atlas.size), page, level));
        axes.assign(vec4(alongX, alongY));
      },
      fragment: () => {
        const texel = sampleAtlas(atlas, place.xy, int(place.z.max(0)), place.w.round());
        const normal = texel.rgb.div(texel.a.max(1e-3)).mul(2).sub(1).toVar();
        const slope = this.onScreen(axes.xy.mul(normal.x).sub(axes.zw.mul(normal.y)).toVar(), uniforms).toVar();
        const [across, down, level] = maps.map((map) => texture(map.texture, screenUV).rgb);
        const ambient = this.ambient.mul(0.5);
        const tilted = across.mul(slope.x).add(down.mul(slope.y)).mul(SLOPE);
        // The layer's own sum, by which all is then multiplied, stops at 1.
        const share = level.mul(normal.z).add(tilted).max(0).add(ambient).min(1).div(level.add(ambient).clamp(1e-3, 1));
        return vec4(select(place.z.greaterThan(0).and(texel.a.greaterThan(0)), share, vec3(1)), 1);
      },
    };
  }
}
