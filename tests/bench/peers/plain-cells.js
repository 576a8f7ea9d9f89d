// Cells as plain loops over typed arrays. Edges are dealt with once for each row, and never for each cell.

export function plainDiffusion(values, side, rate) {
  let next = values.slice();
  const [share, kept] = [rate / 4, 1 - rate];
  function spread(old, out) {
    for (let row = 0; row < side; row++) {
      const first = row * side;
      const last = first + side - 1;
      const up = row > 0 ? -side : 0;
      const down = row < side - 1 ? side : 0;
      for (let at = first + 1; at < last; at++)
        out[at] = old[at] * kept + (old[at - 1] + old[at + 1] + old[at + up] + old[at + down]) * share;
      out[first] = old[first] * kept + (old[first] + old[first + 1] + old[first + up] + old[first + down]) * share;
      out[last] = old[last] * kept + (old[last] + old[last - 1] + old[last + up] + old[last + down]) * share;
    }
  }
  const plain = { values, step: () => (spread(plain.values, next), ([plain.values, next] = [next, plain.values])) };
  return plain;
}

export function plainLife(values, side) {
  let next = values.slice();
  function live(old, out) {
    for (let row = 0; row < side; row++) {
      const first = row * side;
      const last = first + side - 1;
      const up = ((row + side - 1) % side) * side - first;
      const down = ((row + 1) % side) * side - first;
      for (let at = first + 1; at < last; at++) {
        const near =
          old[at + up - 1] +
          old[at + up] +
          old[at + up + 1] +
          old[at - 1] +
          old[at + 1] +
          old[at + down - 1] +
          old[at + down] +
          old[at + down + 1];
        out[at] = near === 3 || (near === 2 && old[at] === 1) ? 1 : 0;
      }
      for (let at = first; at <= last; at += side - 1) {
        const left = at === first ? last : at - 1;
        const right = at === last ? first : at + 1;
        const near =
          old[left + up] +
          old[at + up] +
          old[right + up] +
          old[left] +
          old[right] +
          old[left + down] +
          old[at + down] +
          old[right + down];
        out[at] = near === 3 || (near === 2 && old[at] === 1) ? 1 : 0;
      }
    }
  }
  const plain = { values, step: () => (live(plain.values, next), ([plain.values, next] = [next, plain.values])) };
  return plain;
}

/** Its first and last columns are walls. What reaches the bottom comes back at the top. */
export function plainSand(values, side) {
  for (let row = 0; row < side; row++) values[row * side] = values[row * side + side - 1] = 2;
  function step() {
    for (let row = 1; row <= 2; row++)
      for (let column = 0, at = (side - row) * side; column < side; column++, at++) {
        if (values[at] !== 1) continue;
        values[at] = 0;
        values[(row - 1) * side + column] = 1;
      }
    for (let row = side - 2; row >= 0; row--)
      for (let at = row * side, end = at + side; at < end; at++) {
        if (values[at] !== 1) continue;
        let to = at + side;
        if (values[to] !== 0) {
          const way = Math.random() < 0.5 ? 1 : -1;
          to += values[to + way] === 0 ? way : -way;
        }
        if (values[to] !== 0) continue;
        values[to] = 1;
        values[at] = 0;
      }
  }
  return { values, step };
}
