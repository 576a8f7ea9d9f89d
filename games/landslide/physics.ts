// What each kind weighs, and how it rolls. This is all that the game says of physics.
import { definePhysics } from 'emberfield/physics';
import { cos, sin, TAU, type BodyPart, type Corner } from 'emberfield/sim';
import { Cart, Gem, Hut, Knot, Log, Pin, Pivot, Plank, Rock, Rope, Wheel } from './kinds.ts';

const polygon = (...points: Corner[]): BodyPart => ({ shape: 'polygon', points });

const CUT_STONE = polygon(
  ...[0, 1, 2, 3, 4, 5].map((corner): Corner => [cos((corner * TAU) / 6) / 2, sin((corner * TAU) / 6) / 2]),
);
const PADDLES = [0, 1, 2].map((pair): BodyPart => ({ shape: 'box', width: 1, height: 0.05, angle: (pair * TAU) / 6 }));
const TUB = [
  polygon([-0.5, -0.25], [-0.46, -0.25], [-0.36, 0.25], [-0.4, 0.25]),
  polygon([0.46, -0.25], [0.5, -0.25], [0.4, 0.25], [0.36, 0.25]),
  polygon([-0.4, 0.14], [0.4, 0.14], [0.4, 0.25], [-0.4, 0.25]),
];
const HOUSE = polygon([0, -0.5], [0.48, -0.05], [0.4, 0.5], [-0.4, 0.5], [-0.48, -0.05]);

const rubble = { friction: 'rubble.friction', bounce: 'rubble.bounce' };

export const physics = definePhysics({
  gravity: 'physics.gravity',
  substeps: 'physics.substeps',
  impactsAbove: 'physics.hardHit',
  solids: { friction: 'rubble.friction' },
  bodies: [
    { kind: Rock, ...rubble, rollingResistance: 'rubble.roughness' },
    { kind: Gem, ...rubble, shape: CUT_STONE },
    { kind: Log, ...rubble, shape: { shape: 'capsule', width: 1, height: 0.3 }, density: 0.5 },
    { kind: Wheel, shape: [{ shape: 'circle', diameter: 0.3 }, ...PADDLES], spinDamping: 0.4, density: 0.6 },
    { kind: Plank, friction: 0.1, density: 2, damping: 0.5 },
    { kind: Cart, type: 'fixed', shape: TUB },
    { kind: Hut, type: 'fixed', shape: HOUSE },
  ],
  joints: [
    { kind: Pin, type: 'hinge' },
    { kind: Pivot, type: 'hinge', lower: -0.45, upper: 0.45, frequency: 0.25 },
    { kind: Knot, type: 'hinge', breaksAt: 'works.knotStrength' },
    { kind: Rope, type: 'rope', breaksAt: 'works.ropeStrength' },
  ],
});
