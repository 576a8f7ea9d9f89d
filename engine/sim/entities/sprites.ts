import type { Animation } from '../../assets/animation.ts';
import type { Frame } from '../../assets/frames.ts';
import type { Manifest } from '../../assets/manifest.ts';
import { InputError, lookUp } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { digestOf } from '../../formats/hash.ts';

/** The pictures that an entity can show: every frame, then every animation. Its `sprite` column holds the number of one. */
export class Sprites {
  readonly names: string[];
  /** For each sprite, a digest of its name. */
  readonly nameDigests: Uint32Array;
  /** For each sprite, the ticks that its cycle takes, or 0 for a still frame. */
  readonly durations: Int32Array;
  readonly anyAnimated: boolean;
  /** The greatest reach of any frame. */
  readonly tallest: number;
  private readonly ids: Map<string, number>;
  /** For each sprite, the frame at each tick. */
  readonly timelines: number[][];

  constructor(
    readonly manifest: Manifest,
    private readonly tickRate: number,
  ) {
    const { frames, animations } = manifest;
    // A text that has been a key is interned, so `showing(row) === 'walk'` compares no characters.
    this.names = [...frames, ...animations].map(({ name }) => Object.keys({ [name]: 0 })[0]);
    this.nameDigests = Uint32Array.from(this.names, digestOf);
    this.ids = new Map(this.names.map((name, id) => [name, id]));
    this.timelines = [
      ...frames.map((_, frame) => [frame]),
      ...animations.map((animation) => timelineOf(animation, tickRate)),
    ];
    this.durations = Int32Array.from(this.timelines, (timeline, id) => (id < frames.length ? 0 : timeline.length));
    this.tallest = Math.max(...frames.map(reachOfFrame));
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

  /** A sprite's first frame, which gives its size in the image's pixels. */
  sizeOf(id: number): Frame {
    return this.manifest.frames[this.timelines[id][0]];
  }

  /** The frame that stands for it in the editor. */
  posterOf(id: number): number {
    const { frames, animations } = this.manifest;
    return id < frames.length ? id : animations[id - frames.length].poster;
  }

  loops(id: number): boolean {
    const { frames, animations } = this.manifest;
    return animations[id - frames.length]?.loops ?? false;
  }

  /** The greatest reach of a sprite's frames. */
  reachOf(id: number): number {
    return this.timelines[id].reduce((most, frame) => Math.max(most, reachOfFrame(this.manifest.frames[frame])), 0);
  }

  /** Stretches the animations whose length is an amount, and returns their numbers. */
  retime(config: LiveConfig): number[] {
    const { frames, animations } = this.manifest;
    return animations.flatMap(({ seconds }, index) => {
      if (seconds === undefined) return [];
      const id = frames.length + index;
      this.durations[id] = Math.min(Math.max(Math.round(config.resolve(seconds) * this.tickRate), 1), 0x3fffffff);
      return [id];
    });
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

/** A frame's height over its width, and more if its pivot is off its centre: what culling must allow for. */
function reachOfFrame({ width, height, pivot: [x, y] = [0.5, 0.5] }: Frame): number {
  return (1 + height / width) * (1 + 2 * Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5))) - 1;
}
