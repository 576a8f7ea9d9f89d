import { float, int, ivec2, mix, select, uint, uniform, varyingProperty, vec2, vec4 } from 'three/tsl';
import {
  DataArrayTexture,
  RedIntegerFormat,
  UnsignedIntType,
  Vector2,
  Vector3,
  type DataTexture,
  type Node,
} from 'three/webgpu';
import type { TileLayer } from '../formats/tiles.ts';
import { FLIPS, TILE_MASK } from '../layouts/cells.ts';
import type { Sight } from '../protocol/view.ts';
import { frameEntry, mipLevel, pageOf, pairOf, sampleAtlas, tableEntry } from './atlas-nodes.ts';
import type { Atlas } from './atlas.ts';
import { setTint } from './material.ts';
import type { Relief } from './meshes.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import { asHalves } from './record-nodes.ts';
import { UprightTextureNode } from './texture-node.ts';

/** Cells go to the GPU two in a texel, in square chunks with a side of 2 to this power. A change uploads its chunk alone. */
const CHUNK_BITS = 8;
const CHUNK_CELLS = 2 << (CHUNK_BITS * 2);
/** Where tiles are smaller than this many screen pixels, one stands for several. */
const SMALLEST = 2;

/** How many cells each way one quad stands for. */
export const strideFor = (side: number, pixel: number) =>
  2 ** Math.max(0, Math.ceil(Math.log2((SMALLEST * pixel) / side)));

/** One tile layer: a quad for each cell in view. Neighbours work out the corner that they share alike, so no seam opens. */
export class TileShader implements QuadShader {
  private texture = createTexture(0);
  private readonly cells = new UprightTextureNode(this.texture).setSampler(false);
  private readonly palette: UprightTextureNode;
  /** The place of the first cell in view, the cells in a row of the map, and the quads in a row of the view. */
  private readonly first = uniform(0, 'uint');
  protected readonly columns = uniform(1, 'uint');
  protected readonly across = uniform(1, 'uint');
  /** The last column and row in view, on an axis that is drawn backwards, and else 0. */
  private readonly mirror = uniform(new Vector2());
  protected readonly stride = uniform(1, 'uint');
  /** In world pixels: a quad's size, and where the layer ends. */
  protected readonly size = uniform(new Vector2());
  private readonly end = uniform(new Vector2());
  private readonly tint = uniform(new Vector3());
  private readonly alpha = uniform(1);
  /** In the world: the corner of the first cell in view, and the place that is drawn. */
  protected readonly origin = uniform(new Vector2());
  protected readonly point = varyingProperty('vec2', 'vPoint');
  private readonly place = varyingProperty('vec2', 'vPlace');
  /** The page and the mipmap level. */
  private readonly sheet = varyingProperty('vec2', 'vSheet');

  /** `palette` has a texel for each tile: its frame, its overhang as four halves, and its offset when turned as two. */
  constructor(
    protected readonly uniforms: QuadUniforms,
    private readonly atlas: Atlas,
    palette: DataTexture,
    private readonly tintAt: (point: Node<'vec2'>) => Node<'vec3'> | undefined,
    private readonly relief?: Relief,
  ) {
    this.palette = new UprightTextureNode(palette);
  }

  /** Returns the texture, to be uploaded whole before any cell is set. */
  load(cells: Uint16Array): DataArrayTexture {
    this.texture.dispose();
    this.cells.value = this.texture = createTexture(cells.length);
    this.data.set(cells);
    return this.texture;
  }

  set(place: number, cell: number): void {
    this.data[place] = cell;
    this.texture.addLayerUpdate(Math.floor(place / CHUNK_CELLS));
    this.texture.needsUpdate = true;
  }

  /** Takes the layer's tint and opacity. */
  dye({ tint, alpha }: TileLayer): void {
    setTint(this.tint.value, tint);
    this.alpha.value = alpha;
  }

  /** Chooses the cells to draw. `reach` is the most that a tile's picture leaves its cell by. */
  aim(layer: TileLayer, sight: Sight, pixel: number, reach: number) {
    const { cellWidth, cellHeight, columns, rows } = layer;
    const stride = strideFor(Math.min(cellWidth, cellHeight), pixel);
    const span = (centre: number, side: number, cell: number, lines: number) => {
      const first = Math.max(Math.floor((centre - side / 2 - reach) / cell / stride), 0) * stride;
      return [first, Math.max(Math.ceil((Math.min((centre + side / 2 + reach) / cell, lines) - first) / stride), 0)];
    };
    const [left, across] = span(sight.x - layer.x, sight.width, cellWidth, columns);
    const [top, down] = span(sight.y - layer.y, sight.height, cellHeight, rows);
    this.first.value = top * columns + left;
    this.columns.value = columns;
    this.across.value = across;
    this.mirror.value.set(layer.backwards?.[0] ? across - 1 : 0, layer.backwards?.[1] ? down - 1 : 0);
    this.stride.value = stride;
    this.size.value.set(cellWidth * stride, cellHeight * stride);
    this.end.value.set((columns - left) * cellWidth, (rows - top) * cellHeight);
    const { x: originX, y: originY } = this.origin.value.set(layer.x + left * cellWidth, layer.y + top * cellHeight);
    return { first: 0, count: across * down, originX, originY };
  }

  vertex(quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'> {
    const line = quad.div(this.across).toVar();
    const spot = vec2(float(quad.sub(line.mul(this.across))), float(line))
      .sub(this.mirror)
      .abs()
      .toVar();
    const [column, row] = [uint(spot.x), uint(spot.y)];
    const { cell, tile, frame } = this.read(this.first.add(row.mul(this.columns).add(column).mul(this.stride)).toVar());
    const inCell = spot.add(corner.mul(0.5).add(0.5)).mul(this.size).min(this.end);
    const place = inCell.add(this.pictureAt(corner, cell, tile, frame, asHalves(tile.y).toVar())).toVar();
    this.point.assign(place.add(this.origin));
    return mix(vec2(0), place, float(tile.x).min(1));
  }

  /** A cell's bits, its tile's texel and its frame's. */
  protected read(at: Node<'uint'>) {
    const side = (1 << CHUNK_BITS) - 1;
    const texel = ivec2(int(at.shiftRight(1).bitAnd(side)), int(at.shiftRight(1 + CHUNK_BITS).bitAnd(side)));
    const pair = this.cells
      .load(texel)
      .depth(int(at.shiftRight(1 + CHUNK_BITS * 2)))
      .toVar() as unknown as Node<'uvec4'>;
    const cell = pair.x.shiftRight(at.bitAnd(1).mul(16)).toVar();
    const tile = tableEntry(this.palette, cell.bitAnd(TILE_MASK).toVar());
    return { cell, tile, frame: frameEntry(this.atlas, tile.x) };
  }

  /** Has the fragment shader read a tile's picture, which is `extra` larger than its cell. Returns the way from the cell's corner to the picture's. */
  protected pictureAt(
    corner: Node<'vec2'>,
    cell: Node<'uint'>,
    tile: Node<'uvec4'>,
    frame: Node<'uvec4'>,
    extra: Node<'vec2'>,
  ): Node<'vec2'> {
    const has = (flip: number) => cell.bitAnd(flip).greaterThan(uint(0));
    const mirror = vec2(select(has(FLIPS.x), -1, 1), select(has(FLIPS.y), -1, 1)).toVar();
    const turned = (way: Node<'vec2'>) => select(has(FLIPS.d), way.yx, way);
    const inFrame = turned(corner.mul(mirror).toVar()).mul(0.5).add(0.5).toVar();
    const [texels, width] = [pairOf(frame.y).toVar(), this.size.x.add(extra.x)];
    this.place.assign(pairOf(frame.x).add(inFrame.mul(texels)).div(this.atlas.size));
    this.sheet.assign(vec2(pageOf(frame).add(0.5), mipLevel(texels.x.mul(this.uniforms.pixel).div(width))));
    this.relief?.vertex(tile.x, inFrame, turned(vec2(1, 0)).mul(mirror), turned(vec2(0, 1)).mul(mirror), width);
    const share = corner.mul(0.5).add(0.5).toVar();
    const swapped = extra.yx.add(this.size.yx.sub(this.size).div(float(this.stride))).toVar();
    return vec2(share.x, share.y.sub(1))
      .mul(select(has(FLIPS.d), swapped, extra))
      .add(asHalves(select(has(FLIPS.d), tile.w, tile.z).toVar()));
  }

  fragment(): Node<'vec4'> {
    const texel = sampleAtlas(this.atlas, this.place, int(this.sheet.x), this.sheet.y.round());
    const tint = vec4(this.tintAt(this.point)?.mul(this.tint) ?? this.tint, this.uniforms.covers).mul(this.alpha);
    return texel.mul(this.relief?.fragment().mul(tint) ?? tint);
  }

  dispose(): void {
    this.texture.dispose();
  }

  private get data(): Uint16Array {
    return new Uint16Array(this.texture.image.data!.buffer);
  }
}

function createTexture(cells: number): DataArrayTexture {
  const chunks = Math.max(1, Math.ceil(cells / CHUNK_CELLS));
  const texture = new DataArrayTexture(
    new Uint32Array((chunks * CHUNK_CELLS) / 2),
    1 << CHUNK_BITS,
    1 << CHUNK_BITS,
    chunks,
  );
  return Object.assign(texture, { format: RedIntegerFormat, type: UnsignedIntType, needsUpdate: true });
}
