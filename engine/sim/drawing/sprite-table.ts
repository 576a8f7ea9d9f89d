import type { LiveConfig } from '../../config/live-config.ts';
import { f32, u16, u32 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { SpriteWord } from './layout.ts';
import type { Sprites } from '../entities/sprites.ts';

/** The sprites as the packing kernel reads them. */
export class SpriteTable {
  private words!: Uint32Array;

  constructor(private readonly sprites: Sprites) {}

  get address(): number {
    return this.words.byteOffset;
  }

  /** Stretches the animations whose length is an amount. */
  followConfig(config: LiveConfig): void {
    for (const id of this.sprites.retime(config))
      this.words[id * SpriteWord.length + SpriteWord.duration] = this.sprites.durations[id];
  }

  reserve(heap: Heap): () => void {
    const { sprites } = this;
    const { timelines, durations } = sprites;
    const table = heap.reserve(u32, timelines.length * SpriteWord.length);
    const allTicks = heap.reserve(
      u16,
      timelines.reduce((sum, { length }) => sum + length, 0),
    );
    return () => {
      const [words, floats, ticks] = [
        heap.ownView(table),
        heap.ownView({ ...table, type: f32 }),
        heap.ownView(allTicks),
      ];
      let first = 0;
      timelines.forEach((timeline, id) => {
        const entry = id * SpriteWord.length;
        ticks.set(timeline, first);
        words[entry + SpriteWord.frames] = allTicks.address + first * 2;
        words[entry + SpriteWord.ticks] = timeline.length;
        words[entry + SpriteWord.duration] = durations[id] || 1;
        words[entry + SpriteWord.loops] = Number(sprites.loops(id));
        floats[entry + SpriteWord.aspect] = sprites.reachOf(id);
        first += timeline.length;
      });
      this.words = words;
    };
  }
}
