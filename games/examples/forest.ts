// A forest fire that crosses above a density of 0.593: click to light, Space to regrow.
import { defineGrid, updateCells } from 'emberfield/grids';
import { defineGame, defineSetup, integer, number, u8 } from 'emberfield/sim';
import type { RangeTick, Tick } from 'emberfield/sim';

// A tree is on fire for one tick. Then it cools through the values up to ash.
const [BARE, TREE, FIRE, ASH] = [0, 1, 2, 7];
const COOLING = ['#ffd23f', '#ff8a1f', '#e8431c', '#9c2418'];
const MATCH_RADIUS = 10;

const Forest = defineGrid('forest', {
  type: u8,
  columns: 'side',
  rows: 'side',
  draw: { palette: ['#16200f', '#3f9a45', '#fffbe0', ...COOLING, '#5c504e'] },
});

const setup = defineSetup({
  config: {
    density: number(0.6, { min: 0, max: 1, restart: true }),
    side: integer(180, { min: 8, max: 2000, restart: true }),
    cooling: number(0.1, { min: 0.01, max: 1 }),
  },
  actions: { light: ['MouseLeft', 'Touch'], regrow: ['Space', 'TouchA'] },
  variables: { crossed: false, burning: 0 },
});
type GameTick = Tick<typeof setup>;

function grow({ world, config, random, variables }: GameTick): void {
  const { values, columns } = world.use(Forest);
  variables.crossed = false;
  variables.burning = 0;
  for (let at = 0; at < values.length; at++) {
    const isLeftEdge = at % columns === 0;
    if (!random.chance(config.density)) values[at] = BARE;
    else values[at] = isLeftEdge ? FIRE : TREE;
    if (values[at] === FIRE) variables.burning++;
  }
}

function light({ world, input }: GameTick): void {
  if (!input.down('light')) return;
  const forest = world.use(Forest);
  const reach = Math.ceil(MATCH_RADIUS / forest.cellWidth);
  const column = Math.floor(input.pointer.x / forest.cellWidth);
  const row = Math.floor(input.pointer.y / forest.cellHeight);
  for (let x = column - reach; x <= column + reach; x++)
    for (let y = row - reach; y <= row + reach; y++)
      if (forest.get(x, y) === TREE) forest.set(x, y, FIRE);
}

function regrow(tick: GameTick): void {
  if (tick.input.pressed('regrow')) grow(tick);
}

const spread = updateCells(
  Forest,
  function spread(tick: RangeTick<GameTick>, cells, first, end) {
    const { values, old, stride } = cells;
    for (let at = first; at < end; at++) {
      const was = old[at];
      if (was === TREE) {
        const isLitBeside = old[at - 1] === FIRE || old[at + 1] === FIRE;
        const isLitAboveOrBelow = old[at - stride] === FIRE || old[at + stride] === FIRE;
        values[at] = isLitBeside || isLitAboveOrBelow ? FIRE : TREE;
      } else if (was === BARE || was === ASH) values[at] = was;
      else
        values[at] =
          was === FIRE || tick.random.chance(tick.config.cooling) ? was + 1 : was;
    }
  },
);

function survey({ world, variables }: GameTick): void {
  const forest = world.use(Forest);
  variables.burning = forest.count({ is: FIRE });
  for (let row = 0; row < forest.rows; row++)
    if (forest.get(forest.columns - 1, row) === FIRE) variables.crossed = true;
}

function verdict({ variables: { crossed, burning } }: GameTick): string {
  if (crossed) return 'It crossed';
  return burning > 0 ? `${burning} on fire` : 'It did not cross';
}

export default defineGame({
  name: 'forest',
  ...setup,
  scene: { background: '#0c110a', world: { width: 720, height: 720 } },
  features: [Forest],
  start: grow,
  systems: [spread, light, regrow, survey],
  hud: (tick) =>
    `${verdict(tick)}\nDensity ${tick.config.density}\nClick lights\nSpace regrows`,
});
