import { cos, sin, TAU } from 'emberfield/sim';
import { Soldier, type StressTick } from './setup.ts';
import { COLORS } from './systems.ts';

const SQUAD_COLORS = [...COLORS, 0x7dff9a, 0xff8ad0];
/** The squads start on a square of this many a side, each in the middle of its own plot. */
const SQUADS_ACROSS = 8;
const SQUADS = SQUADS_ACROSS * SQUADS_ACROSS;
const MARCH_SPEED = 90;
/** The ticks from one squad's new order to the next squad's. */
const ORDER_PERIOD = 20;
/** The rows of the queue's map that have an exit in their last column. */
const EXIT_ROWS = [10, 11, 12, 30, 31, 32, 33, 51, 52, 53];

function plotOf({ world }: StressTick, plot: number) {
  const side = world.width / SQUADS_ACROSS;
  return { x: ((plot % SQUADS_ACROSS) + 0.5) * side, y: (Math.floor(plot / SQUADS_ACROSS) + 0.5) * side };
}

/** Puts each squad on its plot, with a broken wall between any two plots, and sends it to another. */
export function formSquads(tick: StressTick): void {
  const { world, config, random, steering } = tick;
  const { tiles, camera } = world;
  const plot = tiles.columns / SQUADS_ACROSS;
  for (let line = plot; line < tiles.columns; line += plot)
    for (let along = 0; along < tiles.rows; along += plot / 4)
      for (const isAcross of [true, false].filter(() => random.chance(0.45)))
        for (let cell = along; cell < along + plot / 4; cell++)
          tiles.set('dots', isAcross ? cell : line, isAcross ? line : cell, 'rock');
  camera.zoom = camera.height / world.height;

  const { soldiers } = config.armies;
  const radius = Math.min(Math.sqrt(soldiers / SQUADS) * 7, (plot - 3) * tiles.cellWidth * 0.5);
  for (let made = 0; made < soldiers; made++) {
    const [order, angle, reach] = [made % SQUADS, random.next() * TAU, Math.sqrt(random.next()) * radius];
    const { x, y } = plotOf(tick, order);
    const tint = SQUAD_COLORS[order % SQUAD_COLORS.length];
    world.pool(Soldier).add({ x: x + cos(angle) * reach, y: y + sin(angle) * reach, order, tint });
  }
  for (let order = 0; order < SQUADS; order++) steering.setGoal(order, plotOf(tick, (order * 27 + 11) % SQUADS));
}

/** A random y between the walls along the queue's top and bottom. */
function laneOf({ world, random }: StressTick): number {
  const { cellHeight } = world.tiles;
  return random.between(cellHeight + 4, world.height - cellHeight - 4);
}

export function formQueue(tick: StressTick): void {
  const { world, config, random, steering } = tick;
  const { cellWidth, cellHeight } = world.tiles;
  world.camera.zoom = world.camera.width / world.width;
  for (let made = 0; made < config.armies.soldiers; made++) {
    const [x, y] = [random.next() * world.width * 0.55, laneOf(tick)];
    world.pool(Soldier).add({ x, y, tint: COLORS[made % 3] });
  }
  const exits = EXIT_ROWS.map((row) => ({ x: world.width - cellWidth / 2, y: (row + 0.5) * cellHeight }));
  steering.setGoal(0, exits, { press: true });
}

export function march(tick: StressTick): void {
  const { world, config, random, steering } = tick;
  if (config.work !== 'squads' && config.work !== 'queue') return;
  if (config.work === 'squads' && world.ticks % ORDER_PERIOD === 0)
    steering.setGoal((world.ticks / ORDER_PERIOD) % SQUADS, plotOf(tick, random.below(SQUADS)));
  steering.obey(Soldier, { order: 'order', speed: MARCH_SPEED });
}

/** Whoever reaches an exit joins the queue again at its end. */
export function rejoin(tick: StressTick): void {
  const { world, config } = tick;
  if (config.work !== 'queue') return;
  const soldiers = world.pool(Soldier);
  const { x } = soldiers.columns;
  const exit = world.width - world.tiles.cellWidth;
  for (let row = 0, { count } = soldiers; row < count; row++)
    if (x[row] > exit) soldiers.teleport(row, 8, laneOf(tick));
}
