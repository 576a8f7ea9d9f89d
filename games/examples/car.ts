// A car on sprung wheels crosses hills and a rope bridge. Drive with the arrows, and right it with Space.
import { definePhysics, dynamics, joint } from 'emberfield/physics';
import {
  defineGame,
  defineKind,
  directionActions,
  f32,
  number,
  sin,
  type Corner,
} from 'emberfield/sim';

const [LENGTH, LEVEL, GAP, PLANKS] = [6000, 520, 760, 14];
const BANK = GAP + PLANKS * 26;
const hills = Array.from({ length: (LENGTH - BANK) / 40 }, (_, at): Corner => {
  const height = Math.min(at / 30, 1) * (70 * sin(at / 5) + 25 * sin(at / 1.9));
  return [BANK + at * 40, LEVEL - height];
});
// prettier-ignore
const ROAD: Corner[] = [
  [0, 0], [0, LEVEL], [GAP, LEVEL], [GAP, 700], [BANK, 700], ...hills, [LENGTH, LEVEL], [LENGTH, 0],
];
// prettier-ignore
const HULL: Corner[] = [[-0.5, 0.2], [-0.5, -0.05], [-0.25, -0.2], [0.1, -0.2], [0.5, 0.02], [0.5, 0.2]];

const fields = { ...dynamics };
const Car = defineKind('car', { sprite: 'car', fields });
const Wheel = defineKind('wheel', { sprite: 'wheel', body: { shape: 'circle' }, fields });
const Crate = defineKind('crate', {
  sprite: 'crate',
  size: 16,
  body: { shape: 'box' },
  fields: { ...fields, weight: f32 },
});
const Axle = defineKind('axle', { size: 5, fields: { ...joint, speed: f32, torque: f32 } });
const Knot = defineKind('knot', { size: 5, fields: { ...joint } });

const physics = definePhysics({
  bodies: [
    { kind: Car, shape: { shape: 'polygon', points: HULL }, density: 0.5 },
    { kind: Wheel, friction: 'grip' },
    { kind: Crate, density: 'weight' },
  ],
  joints: [
    {
      kind: Axle,
      type: 'wheel',
      frequency: 'springs',
      motorSpeed: 'speed',
      motorForce: 'torque',
    },
    { kind: Knot, type: 'hinge' },
  ],
});

export default defineGame({
  name: 'car',
  scene: {
    world: { width: LENGTH, height: 720 },
    background: '#27406b',
    solids: [{ id: 'road', line: ROAD }],
  },
  config: {
    speed: number(35, { min: 0, max: 80, unit: 'rad/s' }),
    grip: number(2, { min: 0, max: 4 }),
    springs: number(4, { min: 1, max: 10, unit: 'Hz' }),
  },
  assets: {
    images: {
      car: '<svg width="100" height="40"><path d="M0 40V15L25 0h35l40 22v18z" fill="#ff7a59"/><path d="M28 5h30l20 12H10z" fill="#cfe8ff"/></svg>',
      crate:
        '<svg width="32" height="32"><path d="M1 1h30v30H1z" fill="#fff" stroke="#999" stroke-width="2"/></svg>',
      wheel:
        '<svg width="32" height="32"><circle cx="16" cy="16" r="16" fill="#14161c"/><path d="M6 16h20M16 6v20" stroke="#c9d1e0" stroke-width="3"/></svg>',
    },
  },
  actions: { ...directionActions, flip: ['Space', 'PadA', 'TouchA'] },
  kinds: [Crate, Knot, Car, Wheel, Axle],
  features: [physics],
  start({ world }) {
    const base = world.pool(Car).add({ x: 200, y: LEVEL - 42 })!.handle;
    for (const x of [168, 232]) {
      const body = world.pool(Wheel).add({ x, y: LEVEL - 16 })!.handle;
      world.pool(Axle).add({ x, y: LEVEL - 16, angle: Math.PI / 2, body, base });
    }
    let last = 0;
    for (let at = 0; at < PLANKS; at++) {
      const [x, y] = [GAP + at * 26, LEVEL + 4];
      const plank = { x: x + 13, y, size: 24, stretch: 0.3, weight: 4, tint: 0xd9a566 };
      const body = world.pool(Crate).add(plank)!.handle;
      world.pool(Knot).add({ x, y, body, base: last });
      last = body;
    }
    world.pool(Knot).add({ x: BANK, y: LEVEL + 4, body: last });
    for (let row = 0; row < 8; row++)
      for (let at = row; at < 8; at++) {
        const place = { x: 480 + at * 17 - row * 8.5, y: LEVEL - 8 - row * 16 };
        world.pool(Crate).add({ ...place, weight: 0.05, tint: 0xffd76e });
      }
  },
  systems: [
    function drive({ world, input, config }) {
      const [car, throttle] = [world.pool(Car).first()!, input.axis('left', 'right')];
      for (const axle of world.pool(Axle))
        Object.assign(axle, {
          speed: throttle * config.speed,
          torque: throttle ? 7e6 : 1e6,
        });
      if (input.pressed('flip'))
        Object.assign(car, { vy: -600, spin: -4 * sin(car.angle / 2) });
      world.camera.x = Math.min(Math.max(car.x, 640), LENGTH - 640);
    },
    physics.step,
  ],
  draw(_, sketch) {
    for (let at = 2; at < ROAD.length - 1; at++) {
      const [[x, y], [toX, toY]] = [ROAD[at - 1], ROAD[at]];
      for (let left = x; left < toX; left += 4) {
        const top = y + ((toY - y) * (left + 2 - x)) / (toX - x);
        sketch.rect('main', left + 2, top + 200, 5, 400, { tint: 0x6b4a35 });
      }
      if (toX > x)
        sketch.line('main', x, y + 3, toX, toY + 3, { tint: 0x6fc25b, width: 7 });
    }
  },
  hud: ({ world }) =>
    `${Math.round(world.pool(Car).first()!.x / 16)} m · drive with the arrows`,
});
