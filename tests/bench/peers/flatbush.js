import Flatbush from 'flatbush';

/** Each soldier's nearest enemy by Flatbush: an index of each side, and a search for each soldier. Returns rows, or −1. */
export function nearestByFlatbush({ count, columns: { x, y, team } }, reach) {
  const sides = [0, 1].map((side) => {
    const rows = [];
    for (let row = 0; row < count; row++) if (team[row] === side) rows.push(row);
    const index = new Flatbush(rows.length, 16, Float32Array);
    for (const row of rows) index.add(x[row], y[row], x[row], y[row]);
    index.finish();
    return { rows, index };
  });
  const nearest = new Int32Array(count);
  for (let row = 0; row < count; row++) {
    const { rows, index } = sides[1 - team[row]];
    const found = index.neighbors(x[row], y[row], 1, reach);
    nearest[row] = found.length > 0 ? rows[found[0]] : -1;
  }
  return nearest;
}
