import { float, int, ivec2, mix, uint, uniform, vec2 } from 'three/tsl';
import {
  DataArrayTexture,
  DataTexture,
  LinearFilter,
  RedIntegerFormat,
  UnsignedIntType,
  Vector2,
  type Node,
} from 'three/webgpu';
import { MOST_COLORS, PATCH_SIDE, TOP_LEVEL, type CellPicture } from '../formats/cells.ts';
import { UprightTextureNode } from './texture-node.ts';

/** Levels go to the GPU two in a texel. Each layer is a row of squares, so a change uploads that row alone. */
function createLevels(columns: number, rows: number): DataArrayTexture {
  const [width, bands] = [(Math.ceil(columns / PATCH_SIDE) * PATCH_SIDE) / 2, Math.ceil(rows / PATCH_SIDE)];
  const texture = new DataArrayTexture(new Uint32Array(width * PATCH_SIDE * bands), width, PATCH_SIDE, bands);
  return Object.assign(texture, { format: RedIntegerFormat, type: UnsignedIntType, needsUpdate: true });
}

/** One grid's cells and colours on the GPU, and how a shader reads them. */
export class CellTexture {
  picture!: CellPicture;
  private texture = createLevels(1, 1);
  private readonly levels = new UprightTextureNode(this.texture).setSampler(false);
  private readonly colorTexture = Object.assign(new DataTexture(new Uint8Array(MOST_COLORS * 4), MOST_COLORS, 1), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
  });
  private readonly colors = new UprightTextureNode(this.colorTexture);
  private readonly size = uniform(new Vector2());
  private readonly cellSize = uniform(new Vector2());
  /** The colours that one level passes, and the number of the last. */
  private readonly toColor = uniform(new Vector2());
  /** The value at level 0, and what a level adds to that. */
  private readonly toValue = uniform(new Vector2());

  /** `initTexture` uploads a new texture whole, which must come before any part of it. */
  follow(picture: CellPicture, initTexture: (texture: DataArrayTexture) => void): void {
    const { columns, rows, cellWidth, cellHeight, colors, isPalette, origin, step } = picture;
    if (columns !== this.picture?.columns || rows !== this.picture.rows) {
      this.texture.dispose();
      initTexture((this.levels.value = this.texture = createLevels(columns, rows)));
    }
    if (String(colors) !== String(this.picture?.colors)) {
      const premultiplied = colors.map((part, at) =>
        Math.round(Math.min(Math.max(at % 4 === 3 ? part : part * colors[at | 3], 0), 1) * 0xff),
      );
      this.colorTexture.image.data!.set(premultiplied);
      this.colorTexture.needsUpdate = true;
    }
    const last = colors.length / 4 - 1;
    this.picture = picture;
    this.size.value.set(columns, rows);
    this.cellSize.value.set(cellWidth, cellHeight);
    this.toColor.value.set(isPalette ? 1 : last / TOP_LEVEL, last);
    this.toValue.value.set(origin, step);
    this.patch(picture);
  }

  /** The premultiplied colour and the value at a point of the world, and that point as a share of the grid's size. */
  read(point: Node<'vec2'>): { color: Node<'vec4'>; value: Node<'float'>; uv: Node<'vec2'> } {
    const { smooth, isPalette } = this.picture;
    const place = point.div(this.cellSize).toVar();
    const shown = (level: Node<'float'>, color = this.colorOf(level)) => ({
      color,
      value: level.mul(this.toValue.y).add(this.toValue.x),
      uv: place.div(this.size),
    });
    if (!smooth) return shown(this.levelAt(place.floor()));
    const [corner, share] = [place.sub(0.5).floor().toVar(), place.sub(0.5).fract().toVar()];
    const levels = [0, 1, 2, 3].map((which) => this.levelAt(corner.add(vec2(which & 1, which >> 1))));
    const blend = <Type extends Node<'float'> | Node<'vec4'>>(four: Type[]) => {
      const [a, b, c, d] = four as Node<'vec4'>[];
      return mix(mix(a, b, share.x), mix(c, d, share.x), share.y).toVar() as Node as Type;
    };
    return shown(blend(levels), isPalette ? blend(levels.map((level) => this.colorOf(level))) : undefined);
  }

  dispose(): void {
    this.texture.dispose();
    this.colorTexture.dispose();
  }

  private patch({ stretches, levels }: CellPicture): void {
    const { texture } = this;
    const [all, stride] = [new Uint16Array(texture.image.data!.buffer), texture.image.width * 2];
    for (let at = 0, from = 0; at < stretches.length; at += 3) {
      const [column, band, width] = [stretches[at] * PATCH_SIDE, stretches[at + 1], stretches[at + 2] * PATCH_SIDE];
      const run = width === stride ? width * PATCH_SIDE : width;
      for (
        let to = band * PATCH_SIDE * stride + column, end = from + width * PATCH_SIDE;
        from < end;
        from += run, to += stride
      )
        all.set(levels.subarray(from, from + run), to);
      texture.addLayerUpdate(band);
      texture.needsUpdate = true;
    }
  }

  private levelAt(cell: Node<'vec2'>): Node<'float'> {
    const { size } = this;
    const held = (
      this.picture.wraps ? cell.sub(cell.add(0.5).div(size).floor().mul(size)) : cell.clamp(vec2(0), size.sub(1))
    ).toVar();
    const [column, row] = [uint(held.x).toVar(), uint(held.y).toVar()];
    const texel = ivec2(int(column.shiftRight(1)), int(row.bitAnd(PATCH_SIDE - 1)));
    const pair = this.levels
      .load(texel)
      .depth(int(row.shiftRight(Math.log2(PATCH_SIDE))))
      .toVar() as unknown as Node<'uvec4'>;
    return float(pair.x.shiftRight(column.bitAnd(1).mul(16)).bitAnd(TOP_LEVEL)).toVar();
  }

  private colorOf(level: Node<'float'>): Node<'vec4'> {
    const number = level.mul(this.toColor.x).min(this.toColor.y);
    return this.colors.sample(vec2(number.add(0.5).div(MOST_COLORS), 0.5)).level(float(0));
  }
}
