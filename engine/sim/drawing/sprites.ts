import type { Animation } from '../../assets/animation.ts';
import type { Frame, Manifest } from '../../assets/manifest.ts';
import { InputError, lookUp } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { f32, u16, u32 } from '../entities/fields.ts';
import type { Heap } from '../memory/heap.ts';
import { SpriteWord } from '../entities/layout.ts';

/** The pictures that an entity can show: every frame, then every animation. Its `sprite` column holds the number of one. */
export class Sprites {
  readonly names: string[];
  /** In ticks, for each sprite. 0 for a still frame. */
  readonly durations: Int32Array;
  readonly anyAnimated: boolean;
  /** The greatest reach of any frame. */
  readonly tallest: number;
  private readonly ids: Map<string, number>;
  /** For each sprite, the frame at each tick. */
  readonly timelines: number[][];
  /** The frame of each character of the font. */
  readonly glyphs: Map<string, number>;

  constructor(
    private readonly manifest: Manifest,
    private readonly tickRate: number,
  ) {
    const { frames, animations } = manifest;
    this.names = [...frames, ...animations].map(({ name }) => name);
    this.ids = new Map(this.names.map((name, id) => [name, id]));
    this.timelines = [
      ...frames.map((_, frame) => [frame]),
      ...animations.map((animation) => timelineOf(animation, tickRate)),
    ];
    this.durations = Int32Array.from(this.timelines, (timeline, id) => (id < frames.length ? 0 : timeline.length));
    this.tallest = Math.max(...frames.map(reachOf));
    this.glyphs = new Map(frames.flatMap(({ glyph }, frame) => (glyph === undefined ? [] : [[glyph, frame]])));
    this.anyAnimated = animations.length > 0;
  }

  idOf(name: string): number {
    return lookUp('sprite', name, this.ids);
  }

  /** The number of a frame, where an animation won't do. */
  stillOf(name: string): number {
    const id = this.idOf(name);
    if (id >= this.manifest.frames.length)
      throw new InputError(`"${name}" is an animation, and a single frame is needed here.`);
    return id;
  }

  /** Of its first frame, in the image's pixels. */
  sizeOf(id: number): Frame {
    return this.manifest.frames[this.timelines[id][0]];
  }

  /** The frame that stands for it in the editor. */
  posterOf(id: number): number {
    const { frames, animations } = this.manifest;
    return id < frames.length ? id : animations[id - frames.length].poster;
  }

  /** Stretches the animations whose length is an amount. */
  retime(heap: Heap, table: number, config: LiveConfig): void {
    const { frames, animations } = this.manifest;
    const words = heap.view({ type: u32, address: table, length: this.timelines.length * SpriteWord.length });
    animations.forEach(({ seconds }, index) => {
      if (seconds === undefined) return;
      const id = frames.length + index;
      this.durations[id] = Math.min(Math.max(Math.round(config.resolve(seconds) * this.tickRate), 1), 0x3fffffff);
      words[id * SpriteWord.length + SpriteWord.duration] = this.durations[id];
    });
  }

  /** Reserves the table that packing reads, and returns the function that fills it and gives its address. */
  reserve(heap: Heap): () => number {
    const { frames, animations } = this.manifest;
    const table = heap.reserve(u32, this.timelines.length * SpriteWord.length);
    const allTicks = heap.reserve(
      u16,
      this.timelines.reduce((sum, { length }) => sum + length, 0),
    );
    return () => {
      const [words, floats, ticks] = [heap.view(table), heap.view({ ...table, type: f32 }), heap.view(allTicks)];
      let first = 0;
      this.timelines.forEach((timeline, id) => {
        const entry = id * SpriteWord.length;
        ticks.set(timeline, first);
        words[entry + SpriteWord.frames] = allTicks.address + first * 2;
        words[entry + SpriteWord.ticks] = words[entry + SpriteWord.duration] = timeline.length;
        words[entry + SpriteWord.loops] = Number(animations[id - frames.length]?.loops ?? false);
        floats[entry + SpriteWord.aspect] = timeline.reduce((most, frame) => Math.max(most, reachOf(frames[frame])), 0);
        first += timeline.length;
      });
      return table.address;
    };
  }
}

/** Each frame ends at the tick nearest to its own end, so rounding never adds up within a cycle. */
function timelineOf({ steps }: Animation, tickRate: number): number[] {
  const timeline: number[] = [];
  let end = 0;
  for (const { frame, ms } of steps) {
    end += ms;
    while (timeline.length < Math.round((end * tickRate) / 1000)) timeline.push(frame);
  }
  return timeline.length > 0 ? timeline : [steps[0].frame];
}

/** Its height over its width, and more if its pivot is off its centre: what culling must allow for. */
function reachOf({ width, height, pivot: [x, y] = [0.5, 0.5] }: Frame): number {
  return (1 + height / width) * (1 + 2 * Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5))) - 1;
}
