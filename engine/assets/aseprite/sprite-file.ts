// Reads Aseprite's own files, as its `docs/ase-file-specs.md` describes them. The libraries for that need Node, and draw nothing.
import { InputError } from '../../config/input-error.ts';
import { DIRECTIONS, type Slice, type Tag } from './marks.ts';

export interface Layer {
  name: string;
  isShown: boolean;
  isBackground: boolean;
  blend: number;
  opacity: number;
  /** Its place among all the layers. */
  index: number;
  children?: Layer[];
  tileset?: number;
}

/** `data` has pixels or, with `tiles`, a number for each tile. */
export interface Cel {
  x: number;
  y: number;
  opacity: number;
  depth: number;
  width: number;
  height: number;
  data: Uint8Array;
  isPacked: boolean;
  tiles?: { bytes: number; id: number; flipX: number; flipY: number; flipDiagonal: number };
}

export interface SpriteFrame {
  ms: number;
  /** By layer. */
  cels: Map<number, Cel>;
  /** RGBA for each of 256 indexes. */
  palette: Uint8Array;
}

export interface Sprite {
  width: number;
  height: number;
  pixelBytes: number;
  clearIndex: number;
  /** Whether each group is drawn whole first, with its own opacity and blend mode. */
  composesGroups: boolean;
  hasSquarePixels: boolean;
  layers: Layer[];
  frames: SpriteFrame[];
  tags: Tag[];
  slices: Slice[];
  tilesets: Map<number, { width: number; height: number; count: number; packed?: Uint8Array }>;
}

const CHUNK = {
  oldPalette: 0x4,
  sixBitPalette: 0x11,
  layer: 0x2004,
  cel: 0x2005,
  tags: 0x2018,
  palette: 0x2019,
  slice: 0x2022,
  tileset: 0x2023,
};
const [HEADER_BYTES, FRAME_MAGIC, MAX_GROUP_DEPTH] = [128, 0xf1fa, 100];

export const damaged = () => new InputError('this Aseprite file is cut short or damaged.');

class Cursor {
  private at = 0;

  constructor(private readonly data: Uint8Array) {}

  bytes(count = this.data.length - this.at): Uint8Array {
    if (count < 0 || this.at + count > this.data.length) throw damaged();
    return this.data.subarray(this.at, (this.at += count));
  }

  skip(count: number): this {
    return (this.bytes(count), this);
  }

  unsigned = (bytes: number) => this.bytes(bytes).reduceRight((value, byte) => value * 256 + byte, 0);
  byte = () => this.unsigned(1);
  word = () => this.unsigned(2);
  dword = () => this.unsigned(4);
  short = () => (this.word() << 16) >> 16;
  long = () => this.dword() | 0;
  text = () => new TextDecoder().decode(this.bytes(this.word()));
  /** What follows a length that counts itself. */
  block = () => new Cursor(this.bytes(this.dword() - 4));
}

export function readSprite(bytes: Uint8Array): Sprite {
  const file = new Cursor(bytes);
  const header = new Cursor(file.bytes(HEADER_BYTES)).skip(6);
  const [count, width, height, bits, flags, speed] = [
    header.word(),
    header.word(),
    header.word(),
    header.word(),
    header.dword(),
    header.word(),
  ];
  const [clearIndex, pixelWidth, pixelHeight] = [header.skip(8).byte(), header.skip(5).byte(), header.byte()];
  if (count * width * height === 0 || ![8, 16, 32].includes(bits)) throw damaged();
  const sprite: Sprite = {
    ...{ width, height, pixelBytes: bits / 8, clearIndex, composesGroups: (flags & 2) > 0 },
    hasSquarePixels: pixelWidth === pixelHeight || pixelWidth * pixelHeight === 0,
    ...{ layers: [], frames: [], tags: [], slices: [], tilesets: new Map() },
  };
  const levels = [sprite.layers];
  let [layers, hasNewPalette] = [0, false];
  for (let number = 0; number < count; number++) {
    const block = file.block();
    if (block.word() !== FRAME_MAGIC) throw damaged();
    const [oldChunks, ms, chunks] = [block.word(), block.word(), block.skip(2).dword()];
    const frame = {
      ms: ms || speed || 100,
      cels: new Map(),
      palette: sprite.frames.at(-1)?.palette ?? new Uint8Array(1024),
    };
    for (let left = chunks || oldChunks; left > 0; left--) {
      const chunk = block.block();
      const type = chunk.word();
      if (type === CHUNK.layer) addLayer(chunk, levels, layers++, (flags & 1) > 0);
      else if (type === CHUNK.cel) addCel(chunk, frame, sprite.frames);
      else if (type === CHUNK.tags) sprite.tags = readTags(chunk);
      else if (type === CHUNK.slice) sprite.slices.push(readSlice(chunk));
      else if (type === CHUNK.tileset) addTileset(chunk, sprite);
      else if (type === CHUNK.palette) [frame.palette, hasNewPalette] = [withColors(chunk, frame.palette), true];
      else if ((type === CHUNK.oldPalette || type === CHUNK.sixBitPalette) && !hasNewPalette)
        frame.palette = withOldColors(chunk, frame.palette, type === CHUNK.oldPalette ? 255 : 63);
    }
    sprite.frames.push(frame);
  }
  return sprite;
}

/** `levels` has the list that a layer joins at each depth. A reference layer is in no export. */
function addLayer(chunk: Cursor, levels: Layer[][], index: number, hasOpacity: boolean): void {
  const [flags, type, level, blend, opacity] = [
    chunk.word(),
    chunk.word(),
    chunk.word(),
    chunk.skip(4).word(),
    chunk.byte(),
  ];
  if (level >= Math.min(levels.length, MAX_GROUP_DEPTH)) throw damaged();
  const layer: Layer = {
    ...{ name: chunk.skip(3).text(), index, blend, opacity: hasOpacity ? opacity / 255 : 1 },
    ...{ isShown: (flags & (1 | 64)) === 1, isBackground: (flags & 8) > 0 },
    ...(type === 2 && { tileset: chunk.dword() }),
  };
  levels[level].push(layer);
  levels.length = level + 1;
  if (type === 1) levels.push((layer.children = []));
}

function addCel(chunk: Cursor, { cels }: SpriteFrame, earlier: SpriteFrame[]): void {
  const [layer, x, y, opacity, type, depth] = [
    chunk.word(),
    chunk.short(),
    chunk.short(),
    chunk.byte() / 255,
    chunk.word(),
    chunk.short(),
  ];
  chunk.skip(5);
  if (type === 1) {
    const linked = earlier[chunk.word()]?.cels.get(layer);
    if (linked) cels.set(layer, { ...linked, x, y, opacity, depth });
    return;
  }
  if (type > 3)
    throw new InputError('it has a sort of cel from a newer Aseprite. Export a sprite sheet with JSON data.');
  const [width, height] = [chunk.word(), chunk.word()];
  const tiles =
    type === 3
      ? {
          bytes: chunk.word() / 8,
          id: chunk.dword(),
          flipX: chunk.dword(),
          flipY: chunk.dword(),
          flipDiagonal: chunk.dword(),
        }
      : undefined;
  if (tiles && ![1, 2, 4].includes(tiles.bytes)) throw damaged();
  cels.set(layer, {
    x,
    y,
    opacity,
    depth,
    width,
    height,
    tiles,
    isPacked: type > 0,
    data: chunk.skip(tiles ? 10 : 0).bytes(),
  });
}

function readTags(chunk: Cursor): Tag[] {
  const length = chunk.word();
  chunk.skip(8);
  return Array.from({ length }, () => ({
    ...{ from: chunk.word(), to: chunk.word(), direction: DIRECTIONS[chunk.byte()] ?? 'forward', repeat: chunk.word() },
    name: chunk.skip(10).text(),
  }));
}

function readSlice(chunk: Cursor): Slice {
  const [count, flags, name] = [chunk.dword(), chunk.dword(), chunk.skip(4).text()];
  const box = () => ({ x: chunk.long(), y: chunk.long(), w: chunk.dword(), h: chunk.dword() });
  const keys: Slice['keys'] = [];
  while (keys.length < count)
    keys.push({
      ...{ frame: chunk.dword(), bounds: box(), center: flags & 1 ? box() : undefined },
      pivot: flags & 2 ? { x: chunk.long(), y: chunk.long() } : undefined,
    });
  return { name, keys };
}

function addTileset(chunk: Cursor, { tilesets }: Sprite): void {
  const [id, flags, count, width, height] = [chunk.dword(), chunk.dword(), chunk.dword(), chunk.word(), chunk.word()];
  chunk.skip(16).text();
  tilesets.set(id, { width, height, count, packed: flags & 2 ? chunk.skip(flags & 1 ? 12 : 4).bytes() : undefined });
}

function withColors(chunk: Cursor, before: Uint8Array): Uint8Array<ArrayBuffer> {
  const [palette, first, last] = [before.slice(), chunk.skip(4).dword(), chunk.dword()];
  chunk.skip(8);
  for (let index = first; index <= Math.min(last, 255); index++) {
    const hasName = chunk.word() & 1;
    palette.set(chunk.bytes(4), index * 4);
    if (hasName) chunk.text();
  }
  return palette;
}

function withOldColors(chunk: Cursor, before: Uint8Array, most: number): Uint8Array<ArrayBuffer> {
  const palette = before.slice();
  for (let packets = chunk.word(), index = 0; packets > 0; packets--) {
    index += chunk.byte();
    for (let left = chunk.byte() || 256; left > 0 && index < 256; left--)
      palette.set([...chunk.bytes(3).map((level) => Math.round((level * 255) / most)), 255], index++ * 4);
  }
  return palette;
}
