// Shadows of opaque tiles. Each pixel of a light marches from the light's centre through a mask of the map, so any number of
// lights is still one draw call. The light is dimmed by the thickness that it has crossed, which leaves the faces of walls lit.
import { Break, float, If, int, Loop, uniform, varyingProperty, vec2, vec4 } from 'three/tsl';
import { DataTexture, LinearFilter, RedFormat, Vector2, type Node } from 'three/webgpu';
import type { TileMapData } from '../formats/tiles.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { ChannelPainter } from './channel-painter.ts';
import type { LayerShot, Meshes } from './meshes.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import { UprightTextureNode } from './texture-node.ts';
import { WALL, WallMask } from './wall-mask.ts';

/** A march takes a step for each texel, and longer ones beyond this many. */
const MOST_STEPS = 96;
/** The cells of wall that stop all light. */
const THICKNESS = 0.6;

function createTexture({ texels, width, height }: Pick<WallMask, 'texels' | 'width' | 'height'>): DataTexture {
  const texture = new DataTexture(texels, width, height, RedFormat);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

export class Shadows implements ChannelPainter {
  private mask?: WallMask;
  private texture = createTexture({ texels: new Uint8Array(1), width: 1, height: 1 });
  private readonly walls = new UprightTextureNode(this.texture);
  /** The mask's texels to a world pixel, its size in texels, and the middle of the view in those. */
  private readonly scale = uniform(new Vector2());
  private readonly size = uniform(new Vector2(1, 1));
  private readonly middle = uniform(new Vector2());
  private readonly thickness = uniform(1);
  private readonly strength = uniform(0);

  /** The map is sent only once, so shadows that are turned on later take it from the tiles' painter. */
  constructor(meshes: Meshes, tiles?: ChannelPainter & { map?: TileMapData }) {
    meshes.shade = (shader, uniforms) => this.shade(shader, uniforms);
    if (tiles?.map) this.load(tiles.map);
  }

  follow({ tiles: update }: Snapshot): void {
    if (!update) return;
    if ('map' in update) this.load(update.map);
    else if (this.mask?.change(update.changes)) this.texture.needsUpdate = true;
  }

  aimLights({ sight, look }: LayerShot): void {
    this.middle.value.set(sight.x, sight.y).multiply(this.scale.value);
    this.strength.value = Math.min(look.shadows, 1);
  }

  dispose(): void {
    this.texture.dispose();
  }

  private load(map: TileMapData): void {
    const mask = (this.mask = new WallMask(map));
    this.texture.dispose();
    this.walls.value = this.texture = createTexture(mask);
    this.scale.value.set(mask.detail / map.cellWidth, mask.detail / map.cellHeight);
    this.size.value.set(mask.width, mask.height);
    this.thickness.value = mask.detail * THICKNESS;
  }

  private shade(light: QuadShader, { origin }: QuadUniforms): QuadShader {
    /** In texels of the mask: the light's centre, and the way from there. */
    const ray = varyingProperty('vec4', 'vRay');
    return {
      vertex: (quad, corner) => {
        const centre = light.vertex(quad, vec2(0)).toVar();
        const place = light.vertex(quad, corner).toVar();
        ray.assign(vec4(centre.add(origin).mul(this.scale).add(this.middle), place.sub(centre).mul(this.scale)));
        return place;
      },
      fragment: () => light.fragment().toVar().mul(this.stopped(ray.xy, ray.zw).mul(this.strength).oneMinus()),
    };
  }

  /** A light that stands in a wall, such as a torch, shines out of that one. */
  private stopped(from: Node<'vec2'>, way: Node<'vec2'>): Node<'float'> {
    const steps = way.length().ceil().clamp(1, MOST_STEPS).toVar();
    const weight = way.length().div(steps).div(this.thickness).toVar();
    const [crossed, isOut] = [float(0).toVar(), float(0).toVar()];
    Loop({ start: int(0), end: int(steps), condition: '<=' }, ({ i }) => {
      const place = from
        .add(way.mul(float(i).div(steps)))
        .div(this.size)
        .toVar();
      const isOnMap = place.sub(0.5).abs().toVar();
      const wall = this.walls
        .sample(place)
        .level(float(0))
        .r.mul(0xff / WALL)
        .mul(float(isOnMap.x.max(isOnMap.y).lessThan(0.5)))
        .toVar();
      crossed.addAssign(wall.mul(weight).mul(isOut));
      If(wall.lessThan(0.1), () => void isOut.assign(1));
      If(crossed.greaterThanEqual(1), () => void Break());
    });
    return crossed.min(1);
  }
}
