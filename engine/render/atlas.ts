import { DataArrayTexture, DataTexture, LinearFilter, LinearMipmapNearestFilter } from 'three/webgpu';
import { RGBAIntegerFormat, UnsignedIntType } from 'three/webgpu';
import { paintFrame, type AtlasLayout, type Placement } from '../assets/atlas-cells.ts';
import type { Frame } from '../assets/frames.ts';
import type { Manifest } from '../assets/manifest.ts';
import { rasterize } from './images.ts';

/** Frames in one row of the frame table. */
export const FRAME_TABLE_WIDTH = 256;

/** The way from a frame's pivot to its centre is kept in 12 bits, as this many parts of its side. */
export const PIVOT_STEPS = 1024;

/** Pictures on the GPU. */
export class Atlas {
  /** Premultiplied pages, as the layers of one texture, so that no page splits a draw call. */
  readonly pages: DataArrayTexture;
  /** One texel for each frame: x | y << 16, width | height << 16, page | pivot, and height over width as a float. */
  readonly frames: DataTexture;
  /** The same for a frame that is drawn as a dot, with its mean premultiplied colour in place of the first. */
  readonly dots: DataTexture;
  /** If any frame is a 9-patch, the borders of each in texels, as left | top << 16 and right | bottom << 16, and its resolution as a float. */
  patches?: DataTexture;
  /** If any frame has a normal map, the entry of that map's frame for each, or zeros. */
  normals?: DataTexture;
  hasPivots = false;

  /** It has room for `count` frames, of which frame 0 is the disc. */
  constructor(
    readonly size: number,
    depth: number,
    private readonly count: number,
    readonly pixelArt = false,
  ) {
    const pages = (this.pages = new DataArrayTexture(new Uint8Array(size * size * depth * 4), size, size, depth));
    pages.generateMipmaps = true;
    pages.minFilter = LinearMipmapNearestFilter; // sharper than a blend of two levels, for half the reads
    pages.magFilter = LinearFilter;
    [this.frames, this.dots] = [this.createTable(), this.createTable()];
    this.enter(0, [0, 0, 0, bitsOf(1)], 0xffffffff);
  }

  /** Paints a frame's straight RGBA pixels. */
  set(
    index: number,
    place: Placement,
    pixels: Uint8ClampedArray,
    frame: Pick<Frame, 'width' | 'height' | 'resolution' | 'pivot' | 'borders' | 'normalsOf'>,
  ): void {
    paintFrame(this.pages.image.data as Uint8Array, this.size, place, pixels);
    const [pivotX, pivotY] = (frame.pivot ?? [0.5, 0.5]).map(
      (share) => Math.min(Math.max(Math.round((0.5 - share) * PIVOT_STEPS), -2048), 2047) & 0xfff,
    );
    const entry = [
      place.x | (place.y << 16),
      place.width | (place.height << 16),
      place.page | (pivotX << 8) | (pivotY << 20),
    ];
    this.enter(index, [...entry, bitsOf(frame.height / frame.width)], meanColor(pixels));
    this.hasPivots ||= frame.pivot !== undefined;
    if (frame.normalsOf) (this.normals ??= this.createTable()).image.data!.set(entry, frame.normalsOf * 4);
    if (!frame.borders) return;
    const [left, top, right, bottom] = frame.borders.map((side) => Math.round(side * frame.resolution));
    (this.patches ??= this.createTable()).image.data!.set(
      [left | (top << 16), right | (bottom << 16), bitsOf(frame.resolution)],
      index * 4,
    );
  }

  dispose(): void {
    for (const texture of [this.pages, this.frames, this.dots, this.patches, this.normals]) texture?.dispose();
  }

  private enter(index: number, entry: number[], mean: number): void {
    this.frames.image.data!.set(entry, index * 4);
    this.dots.image.data!.set(entry.with(0, mean), index * 4);
    this.pages.needsUpdate = this.frames.needsUpdate = this.dots.needsUpdate = true;
  }

  private createTable(): DataTexture {
    const rows = Math.ceil(this.count / FRAME_TABLE_WIDTH);
    const table = new DataTexture(
      new Uint32Array(FRAME_TABLE_WIDTH * rows * 4),
      FRAME_TABLE_WIDTH,
      rows,
      RGBAIntegerFormat,
      UnsignedIntType,
    );
    return Object.assign(table, { needsUpdate: true });
  }
}

const bitsOf = (value: number) => new Uint32Array(Float32Array.of(value).buffer)[0];

/** A game that draws only discs has no atlas. */
export function buildAtlas(
  { frames }: Manifest,
  { size, pages, placements }: AtlasLayout,
  images: ReadonlyMap<string, CanvasImageSource>,
  pixelArt?: boolean,
): Atlas | undefined {
  if (placements.size === 0) return undefined;
  const atlas = new Atlas(size, pages, frames.length, pixelArt);
  frames.forEach((frame, index) => {
    const place = placements.get(frame);
    if (place) atlas.set(index, place, rasterize(images.get(frame.file)!, frame, place).data, frame);
  });
  return atlas;
}

/** Red is its lowest byte. */
function meanColor(pixels: Uint8ClampedArray): number {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < pixels.length; at++) sums[at & 3] += ((at & 3) === 3 ? 255 : pixels[at]) * pixels[at | 3];
  return sums.reduce((word, sum, channel) => word | (Math.round(sum / 255 / (pixels.length / 4)) << (channel * 8)), 0);
}
