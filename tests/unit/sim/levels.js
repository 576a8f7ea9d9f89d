// Random levels, and an oracle for them that shares no code with the engine.
import { defineKind, footing } from 'emberfield/sim';

export const CELL = 32;
export const [COLUMNS, ROWS] = [12, 10];
export const WIDTH = COLUMNS * CELL;

export const SHAPES = {
  rock: [
    [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
  ],
  slab: [
    [
      [0, 0.5],
      [1, 0.5],
      [1, 1],
      [0, 1],
    ],
  ],
  ramp: [
    [
      [0, 1],
      [1, 0],
      [1, 1],
    ],
  ],
  gentle: [
    [
      [0, 1],
      [1, 0.5],
      [1, 1],
    ],
  ],
  notch: [
    [
      [0, 0],
      [0.5, 0.6],
      [1, 0.1],
      [1, 1],
      [0, 1],
    ],
  ],
  posts: [
    [
      [0, 0],
      [0.1, 0],
      [0.1, 1],
      [0, 1],
    ],
    [
      [0.8, 0.5],
      [1, 0.5],
      [1, 1],
      [0.8, 1],
    ],
  ],
  tall: [
    [
      [0.2, -0.7],
      [1.3, 0.4],
      [0.5, 1],
    ],
  ],
};
export const NAMES = Object.keys(SHAPES);

export const assets = {
  layers: { main: {}, top: {} },
  tiles: {
    ...Object.fromEntries(
      NAMES.map((name) => [name, { sprite: 'disc', solid: SHAPES[name].map((polygon) => ({ polygon })) }]),
    ),
    ledge: { sprite: 'disc', solid: [0, 0, 1, 0.25], oneWay: true },
  },
};

const fields = { ...footing };
export const Box = defineKind('box', { size: 20, body: { shape: 'box' }, fields });
export const Ball = defineKind('ball', { size: 20, body: { shape: 'circle' }, fields });
export const Car = defineKind('car', { size: 20, body: { shape: 'box', height: 0.5, turns: true }, fields });
export const Crate = defineKind('crate', { size: 32, body: { shape: 'box' } });
export const Boulder = defineKind('boulder', { size: 32, body: { shape: 'circle' } });
export const Beam = defineKind('beam', { size: 80, body: { shape: 'box', height: 0.1, turns: true } });
export const Raft = defineKind('raft', { size: 80, body: { shape: 'box', height: 0.1, oneWay: true } });
export const kinds = [Box, Ball, Car, Crate, Boulder, Beam, Raft];

export function generatorOf(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => ((state ^= state << 13), (state ^= state >>> 17), (state ^= state << 5), (state >>> 0) / 2 ** 32);
  const between = (low, high) => low + next() * (high - low);
  return {
    between,
    below: (count) => Math.floor(between(0, count)),
    pick: (list) => list[Math.floor(between(0, list.length))],
  };
}

/** A room with tiles on two layers, star-shaped polygons, and a line. A cell is its tile's name and its flips. */
export function randomLevel({ between, below, pick }) {
  const isWall = (column, row) => column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0;
  const layer = (share, hasWalls) =>
    Array.from({ length: ROWS }, (_, row) =>
      Array.from({ length: COLUMNS }, (_, column) =>
        hasWalls && isWall(column, row)
          ? ['rock', '']
          : between(0, 1) < share
            ? [pick(NAMES), pick(['', 'x', 'y', 'xy', 'd', 'dx', 'dy', 'dxy'])]
            : undefined,
      ),
    );
  const point = () => [below(WIDTH), below(ROWS * CELL)];
  const star = ([x, y], corners = 3 + below(8)) =>
    Array.from({ length: corners }, (_, index) => {
      const [angle, reach] = [((index + between(0, 0.4)) / corners) * 2 * Math.PI, between(10, 45)];
      return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach];
    });
  return {
    layers: [layer(0.14, true), layer(0.05, false)],
    polygons: [star(point()), star(point()).reverse()],
    lines: [[point(), point(), point()]],
  };
}

export function mirrored({ layers, polygons, lines }) {
  const flip = (points) => points.map(([x, y]) => [WIDTH - x, y]);
  const flipCell = (cell) => cell && [cell[0], cell[1].includes('x') ? cell[1].replace('x', '') : `${cell[1]}x`];
  return {
    layers: layers.map((rows) => rows.map((row) => row.map(flipCell).reverse())),
    polygons: polygons.map(flip),
    lines: lines.map(flip),
  };
}

export function sceneOf({ layers, polygons, lines }) {
  const write = (rows) =>
    rows.map((row) => row.map((cell) => (cell ? `${NAMES.indexOf(cell[0]) + 1}${cell[1]}` : '.')).join(' '));
  const solids = [...polygons.map((polygon) => ({ polygon })), ...lines.map((line) => ({ line }))];
  return {
    tiles: {
      size: CELL,
      columns: COLUMNS,
      rows: ROWS,
      palette: NAMES,
      layers: { main: write(layers[0]), top: write(layers[1]) },
    },
    solids: solids.map((solid, index) => ({ id: `solid ${index}`, ...solid })),
  };
}

/** All of a level as polygons in the world. A line is a polygon of two points for each of its stretches. */
export function polygonsOf({ layers, polygons, lines }) {
  const ofCell = (cell, column, row) =>
    (cell ? SHAPES[cell[0]] : []).map((polygon) =>
      polygon.map((corner) => {
        const [x, y] = cell[1].includes('d') ? corner.toReversed() : corner;
        return [
          (column + (cell[1].includes('x') ? 1 - x : x)) * CELL,
          (row + (cell[1].includes('y') ? 1 - y : y)) * CELL,
        ];
      }),
    );
  const tiles = layers.flatMap((rows) =>
    rows.flatMap((cells, row) => cells.flatMap((cell, column) => ofCell(cell, column, row))),
  );
  return [...tiles, ...polygons, ...lines.flatMap((line) => line.slice(1).map((to, index) => [line[index], to]))];
}

const sidesOf = (polygon) => polygon.map((point, index) => [polygon.at(index - 1), point]);

export function isIn(polygon, x, y) {
  return (
    sidesOf(polygon).filter(
      ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]),
    ).length %
      2 ===
    1
  );
}

/** The share of the way from `from` to `to` at which it first crosses a polygon's outline, or Infinity. */
export function firstCrossing(polygon, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const shares = sidesOf(polygon).map(([a, b]) => {
    const [ex, ey, fx, fy] = [b[0] - a[0], b[1] - a[1], a[0] - from[0], a[1] - from[1]];
    const [own, other] = [(fx * ey - fy * ex) / (dx * ey - dy * ex), (fx * dy - fy * dx) / (dx * ey - dy * ex)];
    return own >= 0 && own <= 1 && other >= 0 && other <= 1 ? own : Infinity;
  });
  return Math.min(...shares);
}

export function cornersOfBox({ x, y, angle = 0 }, width, height) {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => {
    const [u, v] = [(across * width) / 2, (down * height) / 2];
    return [x + u * Math.cos(angle) - v * Math.sin(angle), y + u * Math.sin(angle) + v * Math.cos(angle)];
  });
}

export function polygonsMeet(a, b) {
  return isIn(a, ...b[0]) || isIn(b, ...a[0]) || sidesOf(a).some(([from, to]) => firstCrossing(b, from, to) <= 1);
}

export function circleMeets(polygon, x, y, radius) {
  const distanceTo = ([a, b]) => {
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const share = Math.min(Math.max(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0), 1);
    return Math.hypot(a[0] + dx * share - x, a[1] + dy * share - y);
  };
  return isIn(polygon, x, y) || sidesOf(polygon).some((side) => distanceTo(side) < radius);
}

/** Whether a box, a ball or a car is more than `slack` deep in a polygon. */
export function isInside(kind, entity, polygon, slack = 0.01) {
  if (kind === Ball) return circleMeets(polygon, entity.x, entity.y, entity.size / 2 - slack);
  const height = kind === Car ? entity.size / 2 : entity.size;
  return polygonsMeet(cornersOfBox(entity, entity.size - slack * 2, height - slack * 2), polygon);
}
