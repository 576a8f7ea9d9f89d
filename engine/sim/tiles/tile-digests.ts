import { digestOf, scramble } from '../../formats/hash.ts';
import type { TileMapData } from '../../formats/tiles.ts';
import { TILE_MASK } from '../../layouts/cells.ts';

/** A digest of each layer of a map. It is a sum over the cells, so a change costs only its own cell. */
export class TileDigests {
  readonly ofLayer: Int32Array;
  /** A tile counts by its name, because its number depends on the palette. */
  private readonly ofTile: Int32Array;

  constructor({ palette, layers }: TileMapData) {
    this.ofTile = Int32Array.from(palette, ({ name }) => digestOf(name));
    this.ofLayer = Int32Array.from(layers, ({ cells }) => {
      let sum = 0;
      for (let place = 0; place < cells.length; place++) sum = (sum + this.ofCell(place, cells[place])) | 0;
      return sum;
    });
  }

  change(layer: number, place: number, from: number, to: number): void {
    this.ofLayer[layer] += this.ofCell(place, to) - this.ofCell(place, from);
  }

  private ofCell(place: number, cell: number): number {
    if (cell === 0) return 0;
    return scramble(scramble(place) ^ (this.ofTile[(cell & TILE_MASK) - 1] + (cell & ~TILE_MASK)));
  }
}
