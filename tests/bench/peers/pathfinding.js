import PF from 'pathfinding';

/** PathFinding.js's two fastest finders on a map. Each returns a route's length in cells, and adds the time of its search alone to `spent`. */
export function findersOn({ columns, rows, cells }) {
  const matrix = Array.from({ length: rows }, (_, row) => [...cells.subarray(row * columns, (row + 1) * columns)]);
  const grid = new PF.Grid(matrix);
  const nodes = grid.nodes.flat();
  const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const finders = { 'A*': new PF.AStarFinder(options), 'jump point search': PF.JumpPointFinder(options) };
  return Object.entries(finders).map(([name, finder]) => ({
    name,
    find(from, to, spent) {
      // A search leaves its marks in the grid. Its manual clones the grid each time, which would cost more than the search.
      for (const node of nodes) {
        node.g = node.f = node.h = 0;
        node.opened = node.closed = false;
        node.parent = null;
      }
      const start = performance.now();
      const path = finder.findPath(...from, ...to, grid);
      spent.push(performance.now() - start);
      return path.length > 0 ? PF.Util.pathLength(path) : undefined;
    },
  }));
}
