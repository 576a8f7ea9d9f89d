// Painting a terrain, with the tiles at its edges.
import { ALL_CORNERS, type Terrain } from './terrain.ts';
import type { Area } from './tile-areas.ts';
import type { TileSheet } from './tile-sheet.ts';

/** Lays a terrain down in an area, or takes it away. Where it is as it should be, its tiles stay. */
export function paintTerrain(sheet: TileSheet, terrain: Terrain, erases: boolean, area: Area): void {
  const { columns, rows } = sheet;
  const known = new Int8Array(1 << 16).fill(-1);
  /** The corners of a cell that the terrain covered. */
  const coveredBefore = (place: number) => {
    const cell = sheet.valueAt(place);
    if (known[cell] < 0) known[cell] = terrain.cornersOf(sheet.pieceOf(cell));
    return known[cell];
  };
  const cover = (place: number, corners: number) => {
    const before = coveredBefore(place);
    const stays = corners === before || (erases && before === 0);
    const [column, row] = [place % columns, Math.floor(place / columns)];
    sheet.set(place, stays ? sheet.pieceOf(sheet.valueAt(place)) : terrain.pieceFor(corners, column, row));
  };
  if (!terrain.hasEdges) {
    const valueAt = (place: number) => (coveredBefore(place) ? -1 : sheet.valueAt(place));
    for (const place of area({ columns, rows, valueAt })) cover(place, erases ? 0 : ALL_CORNERS);
    return;
  }

  const across = columns + 1;
  /** The cell of which a corner is the one numbered `which`, or −1. */
  const cellAt = (corner: number, which: number) => {
    const column = (corner % across) - (which & 1);
    const row = Math.floor(corner / across) - (which >> 1);
    return column >= 0 && row >= 0 && column < columns && row < rows ? row * columns + column : -1;
  };
  const cornerOf = (place: number, which: number) =>
    place + Math.floor(place / columns) + (which & 1) + (which >> 1) * across;
  const valueAt = (corner: number) => {
    for (let which = 0; which < 4; which++) {
      const place = cellAt(corner, which);
      if (place >= 0 && coveredBefore(place) & (1 << which)) return 1;
    }
    return 0;
  };
  const isPainted = new Uint8Array(across * (rows + 1));
  const coveredNow = (place: number) => {
    let corners = 0;
    for (let which = 0; which < 4; which++) {
      const corner = cornerOf(place, which);
      corners |= (isPainted[corner] ? Number(!erases) : valueAt(corner)) << which;
    }
    return corners;
  };

  // Most tilesets have no tile for two opposite corners. Such a cell is painted whole, and its neighbours follow.
  for (let fresh = [...area({ columns: across, rows: rows + 1, valueAt })]; fresh.length > 0;) {
    const [corners, isSeen] = [fresh, new Uint8Array(columns * rows)];
    for (const corner of corners) isPainted[corner] = 1;
    fresh = [];
    for (const corner of corners)
      for (let which = 0; which < 4; which++) {
        const place = cellAt(corner, which);
        if (place < 0 || isSeen[place]) continue;
        isSeen[place] = 1;
        const covered = coveredNow(place);
        if (terrain.hasPieceFor(covered)) cover(place, covered);
        else fresh.push(...[0, 1, 2, 3].map((each) => cornerOf(place, each)));
      }
  }
}
