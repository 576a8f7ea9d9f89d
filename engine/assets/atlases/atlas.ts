// What every atlas format comes to: frames, slices and animations, each with a name of its own.
import { InputError, orInputError, quote } from '../../config/input-error.ts';
import type { Box, Slice, Tag } from '../aseprite/marks.ts';
import { checkBorders, checkFrameCount, type Borders, type Frame, type ImportedAnimation } from '../frames.ts';
import type { Picture, Reader } from '../reader.ts';

/** The length of each frame of an animation whose file gives no times. */
export const FRAME_MS = 100;
const MAX_STEPS = 100_000;

export type Timed = Frame & { ms?: number };

/** `cycle` is once through in play order. With a repeat count, `steps` is all that plays before it stops. */
export interface AtlasAnimation extends ImportedAnimation {
  cycle: ImportedAnimation['steps'];
}

/** A frame as a packer left it, in its image's pixels. */
export interface Packed extends Pick<Timed, 'x' | 'y' | 'turns' | 'pivot' | 'isPremultiplied' | 'ms' | 'borders'> {
  /** Of the pixels that were kept, unturned. */
  size: [width: number, height: number];
  /** Where they lay in the picture, and its size. */
  within?: [left: number, top: number, width: number, height: number];
  scale?: number;
}

export const bordersAround = ({ x, y, w, h }: Box, width: number, height: number): Borders => [
  x,
  y,
  width - x - w,
  height - y - h,
];

export class Atlas {
  readonly frames: Timed[] = [];
  readonly slices: Frame[] = [];
  readonly animations: AtlasAnimation[] = [];
  private readonly taken = new Set<string>();

  /** `file` is the one that is being read. */
  constructor(
    readonly reader: Reader,
    public file: string,
  ) {}

  fault(message: string): InputError {
    return new InputError(`${this.reader.pathOf(this.file)}: ${message}`);
  }

  hasFrame(name: string): boolean {
    return this.taken.has(`frame ${name}`);
  }

  addFrame(name: string, { isVector: _, ...picture }: Picture, packed: Packed): Timed {
    const { size, within: [left, top, width, height] = [0, 0, ...size], scale = 1, borders, ...rest } = packed;
    const place = this.reader.pathOf(this.file);
    const [across, down] = (rest.turns ?? 0) % 2 ? size.toReversed() : size;
    if (rest.x + across > picture.fileWidth || rest.y + down > picture.fileHeight)
      this.reader.faults.add(
        `${place}: frame ${quote(name)} reaches outside ${picture.file}, which is ${picture.fileWidth}×${picture.fileHeight} px.`,
      );
    if (!(width > 0 && height > 0)) throw this.fault(`frame ${quote(name)} has no width or no height.`);
    const frame: Timed = {
      ...{ ...picture, ...rest, name: this.unique('frame', name, this.frames.length) },
      ...{ width: width / scale, height: height / scale, resolution: scale, trim: [left, top, ...size] },
      borders: this.bordersOf(`frame ${quote(name)}`, borders, width, height, scale),
    };
    checkFrameCount(this.frames.push(frame), place);
    return frame;
  }

  /** One that loops, at the usual pace. */
  addAnimation(name: string, frames: readonly string[]): void {
    const steps = frames.map((frame) => ({ frame, ms: FRAME_MS }));
    if (steps.length > 0) this.animations.push({ name, loops: true, steps, cycle: steps });
  }

  addTag({ name, direction, repeat }: Tag, frames: readonly Timed[]): void {
    if (frames.length * repeat > MAX_STEPS)
      throw this.fault(`with its repeats, tag ${quote(name)} has more than ${MAX_STEPS} frames.`);
    const there = frames.map(({ name, ms = FRAME_MS }) => ({ frame: name, ms }));
    if (direction.endsWith('reverse')) there.reverse();
    const bounces = direction.startsWith('pingpong') && there.length > 1;
    const cycle = bounces ? [...there, ...there.slice(1, -1).reverse()] : there;
    const length = bounces ? (there.length - 1) * repeat + 1 : there.length * repeat;
    this.animations.push({
      name: this.unique('tag', name, this.animations.length),
      loops: repeat === 0,
      cycle,
      steps: repeat === 0 ? cycle : Array.from({ length }, (_, step) => cycle[step % cycle.length]),
    });
  }

  /** A key holds until the next, and is cut from the first frame that `frameIn` has between two numbers. Aseprite never turns a frame. */
  addSlice({ name, keys }: Slice, index: number, frameIn: (from: number, end: number) => Timed | undefined): void {
    const stem = this.unique('slice', name, index);
    keys.forEach(({ frame: number, bounds, center, pivot }, at) => {
      const timed = frameIn(number, keys[at + 1]?.frame ?? Infinity);
      if (!timed || bounds.w * bounds.h === 0) return;
      const { ms: _, ...frame } = timed;
      const [left, top, width, height] = frame.trim!;
      const borders = center && bordersAround(center, bounds.w, bounds.h);
      this.slices.push({
        ...frame,
        name: keys.length > 1 ? `${stem}/${number}` : stem,
        width: bounds.w / frame.resolution,
        height: bounds.h / frame.resolution,
        trim: [left - bounds.x, top - bounds.y, width, height],
        pivot: pivot && [pivot.x / bounds.w, pivot.y / bounds.h],
        borders: this.bordersOf(`slice ${quote(name)}`, borders, bounds.w, bounds.h, frame.resolution),
      });
      checkFrameCount(this.slices.length, this.reader.pathOf(this.file));
    });
  }

  /** Puts `key/` before every name. Frames that have times, as Aseprite's do, are also one animation named `key` if there is no other. */
  named(key: string): { frames: Frame[]; animations: ImportedAnimation[] } {
    const { frames, slices, animations } = this;
    const all = frames.flatMap(({ name, ms }) => (ms === undefined ? [] : [{ frame: `${key}/${name}`, ms }]));
    const named = animations.map(({ name, loops, steps }) => ({
      name: `${key}/${name}`,
      loops,
      steps: steps.map(({ frame, ms }) => ({ frame: `${key}/${frame}`, ms })),
    }));
    return {
      frames: [...frames.map(({ ms: _, ...frame }) => frame), ...slices].map((frame) => ({
        ...frame,
        name: `${key}/${frame.name}`,
      })),
      animations: all.length > 0 && named.length === 0 ? [{ name: key, loops: true, steps: all }] : named,
    };
  }

  /** In world pixels. Tools leave borders that no longer fit a resized frame, and those are passed over. */
  private bordersOf(
    what: string,
    given: Borders | undefined,
    width: number,
    height: number,
    scale: number,
  ): Borders | undefined {
    const borders = orInputError(() => checkBorders(given, width, height, what));
    if (!(borders instanceof InputError)) return borders?.map((side) => side / scale) as Borders | undefined;
    this.reader.note(this.file, `${borders.message} It is scaled whole.`);
    return undefined;
  }

  private unique(what: string, name: string, index: number): string {
    const own = this.taken.has(`${what} ${name}`) || name === '' ? `${name} ${index}`.trim() : name;
    if (own !== name && name !== '')
      this.reader.note(
        this.file,
        `more than one ${what} is named ${quote(name)}. The later ones have their number after it.`,
      );
    this.taken.add(`${what} ${own}`);
    return own;
  }
}

/** The name of the PNG that goes with a file which names none. */
export const pngBeside = (file: string) => `${file.replace(/.*\/|\.\w+$/g, '')}.png`;
