// Ants that find food by one scent and home by another: click or tap to drop food.
import { defineGrid } from 'emberfield/grids';
import {
  atan2,
  cos,
  defineGame,
  defineKind,
  f32,
  hypot,
  integer,
  move,
  number,
  oneOf,
  sin,
  TAU,
  u8,
} from 'emberfield/sim';

const CELL = 4;
const NEST = { x: 560, y: 380, radius: 22 };
const PILES = [
  { x: 210, y: 190 },
  { x: 1010, y: 200 },
  { x: 900, y: 590 },
];
const [PILE_RADIUS, CRUMBS] = [30, 12];
const [SEEKING_TINT, LADEN_TINT] = [0xd8c8b8, 0xc8ff6a];
const SCOUTING = { field: 'job', is: 'scouting' } as const;
const SEEKING = { field: 'job', is: 'seeking' } as const;
const LADEN = { field: 'job', is: 'laden' } as const;

// An ant's scent weakens as it walks, so each trail is strongest towards where it began.
const Ant = defineKind('ant', {
  sprite: 'ant',
  size: 10,
  fields: { job: oneOf(['seeking', 'scouting', 'laden']), scent: f32, foodHere: u8 },
  defaults: { scent: 1, tint: SEEKING_TINT },
});
const ToHome = defineGrid('toHome', {
  type: f32,
  cell: CELL,
  draw: { ramp: [null, ['#3d7bff', 0.6], '#8fc0ff'], to: 14, alpha: 'scentShown' },
});
const ToFood = defineGrid('toFood', {
  type: f32,
  cell: CELL,
  draw: { ramp: [null, ['#ff7a2e', 0.7], '#ffd27a'], to: 20, alpha: 'scentShown' },
});
const Food = defineGrid('food', {
  type: u8,
  cell: CELL,
  draw: { ramp: [null, '#3f8f35', '#62b83e', '#8fe04c'], to: CRUMBS, smooth: false },
});

export default defineGame({
  name: 'ants',
  scene: { background: '#211914' },
  config: {
    ants: integer(900, { min: 0, max: 20_000, restart: true }),
    speed: number(90, { min: 0, max: 300, unit: 'px/s' }),
    turn: number(6, { min: 0, max: 30, unit: 'rad/s' }),
    wander: number(18, { min: 0, max: 40, unit: 'rad/s' }),
    scouts: number(0.12, { min: 0, max: 1 }),
    decay: number(0.004, { min: 0, max: 0.05 }),
    tiring: number(0.008, { min: 0, max: 0.05 }),
    scentShown: number(0.8, { min: 0, max: 1 }),
  },
  assets: {
    images: {
      ant: `<svg viewBox="0 0 16 16" fill="#fff">
        <path d="M5 3l7 10M9 3v10M12 3L5 13" stroke="#fff" stroke-width=".7"/>
        <ellipse cx="4" cy="8" rx="3.5" ry="2.4"/><circle cx="9" cy="8" r="1.6"/>
        <circle cx="13" cy="8" r="2"/></svg>`,
    },
  },
  actions: { drop: ['MouseLeft', 'Touch'] },
  variables: { stored: 0 },
  kinds: [Ant],
  features: [ToHome, ToFood, Food],
  start({ world, config, random }) {
    for (const pile of PILES)
      world.use(Food).fill(CRUMBS, { ...pile, radius: PILE_RADIUS });
    for (let made = 0; made < config.ants; made++) {
      const heading = random.between(0, TAU);
      world.pool(Ant).add({ x: NEST.x, y: NEST.y, vx: cos(heading), vy: sin(heading) });
    }
  },
  systems: [
    function dropFood({ world, input }) {
      const place = input.pressedAt('drop');
      if (place) world.use(Food).fill(CRUMBS, { ...place, radius: PILE_RADIUS });
    },
    function layScents({ world, config }) {
      const [toHome, toFood] = [world.use(ToHome), world.use(ToFood)];
      toHome.deposit(Ant, { times: 'scent', only: { field: 'job', not: 'laden' } });
      toFood.deposit(Ant, { times: 'scent', only: LADEN });
      toHome.stamp(1, NEST);
      toHome.diffuse({ rate: 0.15, decay: config.decay });
      toFood.diffuse({ rate: 0.05, decay: config.decay });
    },
    function followScents({ world, config: { speed, turn, wander } }) {
      const gait = { speed, turn, wander, ahead: 20 };
      world.use(Food).steer(Ant, { ...gait, only: SCOUTING });
      world.use(ToFood).steer(Ant, { ...gait, only: SEEKING });
      world.use(ToHome).steer(Ant, { ...gait, only: LADEN });
      world.pool(Ant).bounceInside(world);
    },
    move,
    function takeAndStore({ world, config, variables, random }) {
      const food = world.use(Food);
      food.sample(Ant, { into: 'foodHere' });
      for (const ant of world.pool(Ant)) {
        const isLaden = ant.job === 'laden';
        const isHome = hypot(ant.x - NEST.x, ant.y - NEST.y) < NEST.radius;
        const isAtSource = isLaden ? ant.foodHere > 0 : isHome;
        const isAtGoal = isLaden ? isHome : ant.foodHere > 0;
        ant.scent = isAtSource || isAtGoal ? 1 : ant.scent * (1 - config.tiring);
        ant.angle = atan2(ant.vy, ant.vx);
        if (!isAtGoal) continue;
        const [column, row] = [Math.floor(ant.x / CELL), Math.floor(ant.y / CELL)];
        if (isLaden) variables.stored++;
        else food.set(column, row, food.get(column, row) - 1);
        // A scout heeds no trail, and so finds new food.
        const nextTrip = random.chance(config.scouts) ? 'scouting' : 'seeking';
        ant.job = isLaden ? nextTrip : 'laden';
        ant.tint = isLaden ? SEEKING_TINT : LADEN_TINT;
        ant.vx *= -1;
        ant.vy *= -1;
      }
    },
  ],
  draw(_, sketch) {
    sketch.sprite('main', 'disc', NEST.x, NEST.y, NEST.radius * 1.5, { tint: 0x120c08 });
    sketch.ring('main', NEST.x, NEST.y, NEST.radius, { tint: 0xb98a55, width: 6 });
  },
  hud: ({ variables }) => `${variables.stored} crumbs stored · click to drop food`,
});
