// Falling sand, water and fire: choose at the top or with 1 to 6, and drag to paint.
import { defineGrid, moveCells, type Cells } from 'emberfield/grids';
import { cos, defineGame, defineSetup, number, sin, u8 } from 'emberfield/sim';
import type { RangeTick, Tick } from 'emberfield/sim';

// What moves is listed from light to heavy, so each sinks through those before it.
const [AIR, FIRE, WATER, SAND, STONE, PLANT, EMBER] = [0, 1, 2, 3, 4, 5, 6];
const COLORS = [0x141a2b, 0xffc93d, 0x3b8fe8, 0xe3bd74, 0x667088, 0x43a654, 0xf2482b];
const BRUSHES = ['erase', 'fire', 'water', 'sand', 'stone', 'plant'] as const;
const BAR = { left: 650, step: 112, bottom: 90 };
const FLOW_REACH = 8; // the most cells at which a rule may write
const OVERFLOW = { left: 720, top: 600, right: 752, bottom: 608 };

const Matter = defineGrid('matter', {
  type: u8,
  cell: 4,
  outside: STONE,
  draw: { palette: COLORS },
});

const setup = defineSetup({
  config: {
    brush: number(14, { min: 4, max: 80, unit: 'px' }),
    taps: number(0.5, { min: 0, max: 1 }),
    burning: number(0.25, { min: 0, max: 1 }),
  },
  assets: { layers: { main: {} }, texts: { label: { size: 22 } } },
  actions: {
    paint: ['MouseLeft', 'Touch'],
    erase: ['Digit1'],
    fire: ['Digit2'],
    water: ['Digit3'],
    sand: ['Digit4'],
    stone: ['Digit5'],
    plant: ['Digit6'],
  },
  variables: { brush: FIRE, last: { x: 0, y: 0 } },
});
type GameTick = Tick<typeof setup>;

function start({ world, random }: GameTick): void {
  const matter = world.use(Matter);
  const line = (value: number, radius: number, ...[x, y, toX, toY]: number[]) =>
    matter.fill(value, { from: { x, y }, to: { x: toX, y: toY }, radius });
  function branch(x: number, y: number, lean: number, length: number): void {
    const [toX, toY] = [x + sin(lean) * length, y - cos(lean) * length];
    line(PLANT, length / 10, x, y, toX, toY);
    if (length < 32) return matter.fill(PLANT, { x: toX, y: toY, radius: 15 });
    for (const side of [-1, 1])
      branch(toX, toY, lean + side * random.between(0.25, 0.6), length * 0.72);
  }
  branch(1010, 720, 0, 160);
  line(PLANT, 8, 780, 716, 1280, 716);
  line(EMBER, 8, 1100, 712, 1130, 712);
  line(SAND, 45, 150, 150, 290, 150);
  line(WATER, 45, 490, 170, 560, 170);
  line(STONE, 7, 70, 240, 200, 330);
  line(STONE, 7, 370, 240, 240, 330);
  line(STONE, 7, 130, 440, 280, 510);
  line(STONE, 7, 680, 250, 520, 340);
  line(STONE, 7, 420, 400, 560, 480);
  line(STONE, 9, 760, 580, 760, 720);
}

function paint({ world, input, config, variables, random }: GameTick): void {
  const matter = world.use(Matter);
  const { pointer } = input;
  if (random.chance(config.taps)) {
    matter.fill(SAND, { x: random.between(205, 235), y: 110, radius: 4 });
    matter.fill(WATER, { x: random.between(560, 590), y: 110, radius: 6 });
  }
  matter.fill(AIR, OVERFLOW);
  for (const [brush, name] of BRUSHES.entries())
    if (input.pressed(name)) variables.brush = brush;
  const from = input.pressedAt('paint') ?? variables.last;
  variables.last = pointer;
  if (!input.down('paint')) return;
  const button = Math.round((pointer.x - BAR.left) / BAR.step);
  if (pointer.y < BAR.bottom && button in BRUSHES) variables.brush = button;
  else matter.fill(variables.brush, { from, to: pointer, radius: config.brush });
}

/** Swaps a cell with another, if that one is lighter. */
function sink({ values }: Cells, at: number, to: number): boolean {
  if (values[to] >= values[at]) return false;
  [values[at], values[to]] = [values[to], values[at]];
  return true;
}

function fall({ random }: RangeTick<GameTick>, cells: Cells, at: number): void {
  const side = random.chance(0.5) ? 1 : -1;
  const below = at + cells.stride;
  if (random.chance(0.2) && sink(cells, at, below + side)) return;
  for (const way of [0, side, -side]) if (sink(cells, at, below + way)) return;
}

/** Water that is pressed from above, or lies on something, makes for air to one side. */
function flow(tick: RangeTick<GameTick>, cells: Cells, at: number): void {
  const { values, stride } = cells;
  const side = tick.random.chance(0.5) ? 1 : -1;
  const isPressed = values[at - stride] === WATER || values[at + stride] !== AIR;
  let to = at + side;
  while (values[to] === WATER && Math.abs(to - at) < FLOW_REACH) to += side;
  // Only by chance, because what goes to the right gets another turn in this tick.
  if (isPressed && tick.random.chance(0.4) && sink(cells, at, to)) return;
  fall(tick, cells, at);
}

function burn({ random, config }: RangeTick<GameTick>, cells: Cells, at: number): void {
  const { values, stride } = cells;
  const near = at + random.below(3) - 1 + (random.below(3) - 1) * stride;
  cells.stayAwake();
  if (values[near] === PLANT && random.chance(config.burning)) values[near] = EMBER;
  if (values[near] === WATER) values[at] = AIR;
  else if (values[at] === EMBER) {
    if (values[at - stride] === AIR && random.chance(0.3)) values[at - stride] = FIRE;
    if (random.chance(0.01)) values[at] = FIRE;
  } else if (random.chance(0.06)) values[at] = AIR;
  else if (random.chance(0.6)) sink(cells, at, at - stride + random.below(3) - 1);
}

const settle = moveCells(
  Matter,
  function settle(tick: RangeTick<GameTick>, cells, first, end) {
    for (let at = first; at < end; at++) {
      const value = cells.values[at];
      if (value === SAND) fall(tick, cells, at);
      else if (value === WATER) flow(tick, cells, at);
      else if (value === FIRE || value === EMBER) burn(tick, cells, at);
    }
  },
);

export default defineGame({
  name: 'sand',
  ...setup,
  scene: {},
  features: [Matter],
  start,
  systems: [paint, settle],
  draw({ variables }, sketch) {
    for (const [brush, name] of BRUSHES.entries()) {
      const x = BAR.left + brush * BAR.step;
      sketch.sprite('main', 'disc', x, 34, 36, { tint: COLORS[brush] });
      sketch.ring('main', x, 34, 22, {
        width: 3,
        alpha: brush === variables.brush ? 1 : 0.2,
      });
      sketch.text('label', x, 72, `${brush + 1} ${name}`);
    }
  },
  hud: ({ variables }) => `Drag to paint: ${BRUSHES[variables.brush]}`,
});
