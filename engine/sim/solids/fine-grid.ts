import { finenessOf } from '../../formats/tile-size.ts';
import type { TileGrid } from '../../formats/tiles.ts';
import { cellAtPoint, extentOf } from '../../formats/tiling.ts';

/** The upright cells that ways and fog go by on a staggered map. */
export class FineGrid implements TileGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** How many of its cells make a step to the map's next column, and to its next row. */
  readonly fineness: [number, number];

  constructor(private readonly map: TileGrid) {
    const { width, height } = extentOf(map);
    const [across, down] = (this.fineness = finenessOf(map));
    [this.cellWidth, this.cellHeight] = [map.cellWidth / across, map.cellHeight / down];
    [this.columns, this.rows] = [Math.ceil(width / this.cellWidth), Math.ceil(height / this.cellHeight)];
  }

  /** The number of the map's cell under the middle of a fine cell, or −1 outside the map. */
  mapPlaceAt(place: number): number {
    const { map, columns } = this;
    const [x, y] = [(place % columns) + 0.5, Math.floor(place / columns) + 0.5];
    const { column, row } = cellAtPoint(map, { x: x * this.cellWidth, y: y * this.cellHeight });
    return column >= 0 && row >= 0 && column < map.columns && row < map.rows ? row * map.columns + column : -1;
  }

  /** The numbers of the fine cells whose middles lie in one of the map's cells. */
  placesUnder(mapPlace: number): number[] {
    const [across, down] = this.fineness;
    const [left, top] = [(mapPlace % this.map.columns) * across, Math.floor(mapPlace / this.map.columns) * down];
    const places = [];
    for (let row = top; row < Math.min(top + 2 * down, this.rows); row++)
      for (let column = left; column < Math.min(left + 2 * across, this.columns); column++)
        if (this.mapPlaceAt(row * this.columns + column) === mapPlace) places.push(row * this.columns + column);
    return places;
  }
}
