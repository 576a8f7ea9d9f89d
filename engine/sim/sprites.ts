import type { Manifest } from '../assets/manifest.ts';
import { lookUp } from '../config/input-error.ts';
import { f32 } from './fields.ts';
import type { Heap } from './heap.ts';

/** The pictures that an entity can show, by name and by the number in its `sprite` column. */
export class Sprites {
  private readonly ids: Map<string, number>;

  constructor(private readonly manifest: Manifest) {
    this.ids = new Map(manifest.frames.map(({ name }, id) => [name, id]));
  }

  get names(): string[] {
    return [...this.ids.keys()];
  }

  idOf(name: string): number {
    return lookUp('sprite', name, this.ids);
  }

  widthOf(id: number): number {
    return this.manifest.frames[id].width;
  }

  /** Reserves the table that packing reads, and returns the function that fills it and gives its address. */
  reserve(heap: Heap): () => number {
    const { frames } = this.manifest;
    const table = heap.reserve(f32, frames.length);
    return () => {
      heap.view(table).set(frames.map(({ width, height }) => height / width));
      return table.address;
    };
  }
}
