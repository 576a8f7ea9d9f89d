import { withPlace } from '../config/input-error.ts';
import { defineFeature, type CellStroke, type Column, type Feature, type Tick } from '../sim/index.ts';
import { tellCosts } from './costs.ts';
import { checkDefinition, layoutOf, type GridDefinition } from './definition.ts';
import { Grid } from './grid.ts';
import { GridInRange } from './reader.ts';
import type { SavedGrid } from './saving.ts';
import { Sheet, type RuleUses } from './sheet.ts';

/** What `defineGrid` gives. List it in the game's `features`. */
export interface GridFeature<Values extends Column = Column> extends Feature<Grid<Values>, unknown, keyof GridInRange> {
  /** @internal */
  readonly uses: RuleUses;
}

/** So many cells are about as much work as one entity. */
const CELLS_TO_ENTITY = 8;

const NO_CELLS = { columns: 0, rows: 0, cellWidth: 1, cellHeight: 1 };

function paint(grid: Grid, { value, radius, line }: CellStroke): void {
  const points = line.map(([x, y]) => ({ x, y }));
  grid.changes.close();
  points.forEach((to, at) => {
    grid.fill(value, { from: points[at - 1] ?? to, to, radius });
    grid.set(to.x / grid.cellWidth, to.y / grid.cellHeight, value);
  });
}

/** Declares a number in each cell of the world. Get it in a system from `world.use`. */
export function defineGrid<Values extends Column>(
  name: string,
  definition: GridDefinition<Values>,
): GridFeature<Values> {
  const placed = <Result>(work: () => Result) => withPlace(() => `grid "${name}"`, work);
  placed(() => checkDefinition(definition));
  const { type, draw, isCost } = definition;
  const uses: RuleUses = { updates: false, moves: 0 };
  const follow = (grid: Grid<Values>, { world }: Pick<Tick, 'world'>) =>
    isCost ? tellCosts(grid.sheet, grid.changes, world.tiles, grid.costed) : grid.changes.close();

  const feature = defineFeature<Grid<Values>, SavedGrid, Tick, GridInRange>(name, {
    kernels: new URL('./compiled.wasm?no-inline', import.meta.url),
    create(world, memory): Grid<Values> {
      // A helper thread reads the layout from the shared memory.
      const layout = memory.thread > 0 ? NO_CELLS : placed(() => layoutOf(definition, world));
      return new Grid(new Sheet(name, definition, memory, uses, layout), world);
    },
    open(grid) {
      grid.sheet.open();
      grid.inRange = new GridInRange(grid.sheet);
    },
    immutable: true,
    save: (grid) => grid.saving.save(),
    restore(saved, grid) {
      if (grid.saving.restore(saved)) grid.picture.resend();
      grid.costed = [];
      return grid;
    },
    digest: (grid) => grid.saving.digest(),
    beginTick: follow,
    endTick: (grid) => grid.changes.close(),
    inRange: (grid): GridInRange => grid.inRange,
    weight: ({ columns, rows }) => (columns * rows) / CELLS_TO_ENTITY,
    inspect: (grid) => ({ columns: grid.columns, rows: grid.rows, sum: grid.sum() }),
    mark: (grid) => grid.writes,
    cells: {
      range: [type.min, type.max],
      valueAt: (grid, point) => {
        const { x, y } = point;
        return x >= 0 && y >= 0 && x < grid.columns * grid.cellWidth && y < grid.rows * grid.cellHeight
          ? grid.at(point)
          : undefined;
      },
      sum: (grid) => grid.sum(),
      paint,
      picture: (grid, sightsOf) => draw && placed(() => grid.picture.take(draw, sightsOf)),
      delivered: (grid) => grid.picture.delivered(),
      resend: (grid) => grid.picture.resend(),
    },
  });
  return Object.assign(feature, { uses });
}
