import { sandbox } from './sandbox.js';

export const assets = {
  tiles: {
    rock: { sprite: 'disc', solid: true },
    grass: { sprite: 'disc' },
    slab: { sprite: 'disc', solid: [0, 0.5, 1, 1] },
    mud: { sprite: 'disc', cost: 5 },
    road: { sprite: 'disc', cost: 0.5 },
  },
};

/** A world of cells of 40 px, from a drawing in which 1 is rock, 2 grass, 3 a slab, 4 mud and 5 a road. */
export function onMap(drawing, parts, scene, seed) {
  const rows = drawing.trim().split(/\s+/);
  const tiles = {
    size: 40,
    columns: rows[0].length,
    rows: rows.length,
    palette: ['rock', 'grass', 'slab', 'mud', 'road'],
    layers: { main: rows.map((row) => [...row].join(' ')) },
  };
  return sandbox({ assets, ...parts }, { scene: { tiles, ...scene }, seed });
}
/** A drawing from a function of the column and the row. */
export const draw = (columns, rows, tileAt) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => tileAt(column, row) || '.').join(''),
  ).join(' ');

export const centreOf = (column, row) => ({ x: column * 40 + 20, y: row * 40 + 20 });
