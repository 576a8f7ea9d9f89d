import { Unzlib } from 'fflate';
import { InputError, quote } from '../../config/input-error.ts';
import { unpack } from '../unpack.ts';
import { BLENDS, layOver } from './blend.ts';
import { damaged, type Cel, type Layer, type Sprite, type SpriteFrame } from './sprite-file.ts';

/** The most bytes of one cel or tileset, and the most pixels that all layers of all frames may cover. */
const [MAX_CEL_BYTES, MAX_PAINTED] = [1 << 28, 1 << 29];

/** Draws a sprite's frames as Aseprite exports them. */
export class Painter {
  private readonly tilesets = new Map<number, Uint8Array>();

  constructor(
    private readonly sprite: Sprite,
    frames: readonly SpriteFrame[],
  ) {
    const area = (cel: Cel) => (cel.tiles ? sprite.width * sprite.height : 0) + cel.width * cel.height;
    const groupsIn = (layers: Layer[]): number =>
      layers.reduce((sum, { children }) => sum + (children ? 1 + groupsIn(children) : 0), 0);
    const groups = sprite.composesGroups ? groupsIn(sprite.layers) * sprite.width * sprite.height : 0;
    const painted = frames.reduce(
      (sum, { cels }) => [...cels.values()].reduce((own, cel) => own + area(cel), sum + groups),
      0,
    );
    if (painted > MAX_PAINTED) throw new InputError(`its cels have more than ${MAX_PAINTED} pixels in all.`);
  }

  /** RGBA, not premultiplied. */
  paint(frame: SpriteFrame, layers = this.sprite.layers): Uint8ClampedArray {
    const { width, height, composesGroups } = this.sprite;
    const pixels = new Uint8ClampedArray(width * height * 4);
    const shown = (some: Layer[]): Layer[] =>
      some.flatMap((layer) =>
        !layer.isShown ? [] : layer.children && !composesGroups ? shown(layer.children) : [layer],
      );
    // A cel's z-index moves it by that many layers.
    const depthOf = ({ index }: Layer) => frame.cels.get(index)?.depth ?? 0;
    const ordered = shown(layers).sort(
      (a, b) => a.index + depthOf(a) - b.index - depthOf(b) || depthOf(a) - depthOf(b),
    );
    for (const layer of ordered) {
      if (layer.blend >= BLENDS.length)
        throw new InputError(`layer ${quote(layer.name)} has a blend mode from a newer Aseprite.`);
      const [group, cel] = [layer.children && this.paint(frame, layer.children), frame.cels.get(layer.index)];
      for (let at = 0; group && at < group.length; at += 4) layOver(pixels, at, group, at, layer.opacity, layer.blend);
      if (cel && !group) this.paintCel(pixels, cel, layer, frame.palette);
    }
    return pixels;
  }

  private paintCel(pixels: Uint8ClampedArray, cel: Cel, layer: Layer, palette: Uint8Array): void {
    const { width, height, pixelBytes, clearIndex } = this.sprite;
    const { source, across, down, placeOf } = this.imageOf(cel, layer);
    const opacity = layer.isBackground ? 1 : layer.opacity * cel.opacity;
    const grey = new Uint8Array(4);
    for (let y = Math.max(cel.y, 0); y < Math.min(cel.y + down, height); y++)
      for (let x = Math.max(cel.x, 0); x < Math.min(cel.x + across, width); x++) {
        const from = placeOf(x - cel.x, y - cel.y) * pixelBytes;
        const to = (y * width + x) * 4;
        if (!(from >= 0 && from < source.length)) continue;
        if (pixelBytes === 4) layOver(pixels, to, source, from, opacity, layer.blend);
        else if (pixelBytes === 2)
          layOver(pixels, to, grey.fill(source[from]).fill(source[from + 1], 3), 0, opacity, layer.blend);
        else if (source[from] !== clearIndex || layer.isBackground)
          layOver(pixels, to, palette, source[from] * 4, opacity, layer.blend);
      }
  }

  /** A cel's size in pixels, and which pixel of `source` lies at each place of it. */
  private imageOf({ width, height, data, isPacked, tiles }: Cel, layer: Layer) {
    const { pixelBytes, tilesets } = this.sprite;
    const length = width * height * (tiles?.bytes ?? pixelBytes);
    const own = isPacked ? inflated(data, length) : data;
    if (own.length < length) throw damaged();
    if (!tiles) return { source: own, across: width, down: height, placeOf: (x: number, y: number) => y * width + x };

    const set = tilesets.get(layer.tileset ?? -1);
    if (!set?.packed)
      throw new InputError(
        `the tileset of layer ${quote(layer.name)} is not in the file. Export a sprite sheet with JSON data.`,
      );
    const source =
      this.tilesets.get(layer.tileset!) ?? inflated(set.packed, set.width * set.height * set.count * pixelBytes);
    this.tilesets.set(layer.tileset!, source);
    function placeOf(x: number, y: number): number {
      const at = (Math.floor(y / set!.height) * width + Math.floor(x / set!.width)) * tiles!.bytes;
      const tile = own.subarray(at, at + tiles!.bytes).reduceRight((value, byte) => (value << 8) | byte, 0);
      let [column, row] = [x % set!.width, y % set!.height];
      if (tile & tiles!.flipX) column = set!.width - 1 - column;
      if (tile & tiles!.flipY) row = set!.height - 1 - row;
      if (tile & tiles!.flipDiagonal) [column, row] = [row, column];
      return column < set!.width && row < set!.height
        ? ((tile & tiles!.id) * set!.height + row) * set!.width + column
        : -1;
    }
    return { source, across: width * set.width, down: height * set.height, placeOf };
  }
}

function inflated(packed: Uint8Array, length: number): Uint8Array {
  if (length > MAX_CEL_BYTES) throw new InputError(`one of its cels has more than ${MAX_CEL_BYTES} bytes.`);
  const bytes = unpack(packed, Unzlib, length);
  if (bytes?.length !== length) throw damaged();
  return bytes;
}
