// Ragdolls of ten limbs tumble down a flight of pegs. Drag one by any limb, and throw it.
import { definePhysics, dynamics, joint } from 'emberfield/physics';
import { defineGame, defineKind, f32, integer, number, u16 } from 'emberfield/sim';

const SKIN = 0xf2c29b;
const SHIRTS = [0xff6b5e, 0xffd166, 0x5ad1c0, 0x7aa2ff, 0xc792ea];
/** Each limb's x, its top and bottom, the limb that it hangs from, and how far it bends. */
const LIMBS = [
  [0, -20, 16, -1, 0, 0],
  [-8, -18, 0, 0, -0.5, 2.8],
  [-8, -3, 15, 1, 0, 2.4],
  [8, -18, 0, 0, -2.8, 0.5],
  [8, -3, 15, 3, -2.4, 0],
  [-3, 12, 34, 0, -0.5, 1.3],
  [-3, 31, 53, 5, -2, 0],
  [3, 12, 34, 0, -1.3, 0.5],
  [3, 31, 53, 7, 0, 2],
];

const fields = { ...dynamics, doll: u16 };
const Limb = defineKind('limb', { sprite: 'limb', fields });
const Head = defineKind('head', { radius: 8, body: { shape: 'circle' }, fields });
const Peg = defineKind('peg', { radius: 22, body: { shape: 'circle' }, fields });
const Bend = defineKind('bend', { size: 2, fields: { ...joint, least: f32, most: f32 } });
const Hand = defineKind('hand', { size: 8, fields: { ...joint } });

const physics = definePhysics({
  gravity: 'gravity',
  bodies: [
    { kind: Limb, shape: { shape: 'capsule', width: 1, height: 1 / 3 }, group: 'doll' },
    { kind: Head, group: 'doll' },
    { kind: Peg, type: 'fixed', friction: 0, bounce: 'bounce' },
  ],
  joints: [
    { kind: Bend, type: 'hinge', lower: 'least', upper: 'most' },
    { kind: Hand, type: 'drag' },
  ],
});

export default defineGame({
  name: 'ragdolls',
  scene: {
    background: '#1b2030',
    // prettier-ignore
    solids: [{ id: 'pit', line: [[0, -900], [0, 720], [1280, 720], [1280, -900]] }],
  },
  config: {
    dolls: integer(120, { min: 0, max: 400 }),
    gravity: number(600, { min: 0, max: 2000, unit: 'px/s²' }),
    bounce: number(0.3, { min: 0, max: 1 }),
  },
  assets: {
    images: {
      limb: '<svg width="60" height="20"><rect width="60" height="20" rx="10" fill="#fff"/></svg>',
    },
  },
  actions: { grab: ['MouseLeft', 'Touch'] },
  variables: { made: 0, wait: 0 },
  kinds: [Peg, Limb, Head, Bend, Hand],
  features: [physics],
  start({ world }) {
    for (let peg = 0; peg < 15; peg++) {
      const [x, y] = [
        150 + (peg % 5) * 220 + (peg % 10 > 4 ? 110 : 0),
        150 + Math.floor(peg / 5) * 130,
      ];
      world.pool(Peg).add({ x, y, tint: 0x46516b });
    }
  },
  systems: [
    function drop({ world, config, random, variables, dt }) {
      if ((variables.wait -= dt) > 0 || variables.made >= config.dolls) return;
      variables.wait = 0.15;
      const doll = ++variables.made;
      const [left, top, shirt] = [random.between(60, 1220), -80, random.pick(SHIRTS)];
      const bend = (
        x: number,
        y: number,
        body: number,
        base: number,
        least: number,
        most: number,
      ) =>
        world
          .pool(Bend)
          .add({ x: left + x, y: top + y, body, base, least, most, alpha: 0 });
      const limbs: number[] = [];
      for (const [x, from, to, base, least, most] of LIMBS) {
        const place = { x: left + x, y: top + (from + to) / 2, angle: Math.PI / 2 };
        const tint = from > 0 ? 0x5f78b0 : from === -3 ? SKIN : shirt;
        const spin = random.between(-6, 6);
        limbs.push(
          world.pool(Limb).add({ ...place, size: to - from, spin, tint, doll })!.handle,
        );
        if (base >= 0) bend(x, from + 2, limbs.at(-1)!, limbs[base], least, most);
      }
      const head = world.pool(Head).add({ x: left, y: top - 27, tint: SKIN, doll })!;
      bend(0, -20, head.handle, limbs[0], -0.6, 0.6);
    },
    physics.dragging(Hand, 'grab'),
    physics.step,
  ],
  hud: ({ variables }) => `${variables.made} dolls · drag one`,
});
