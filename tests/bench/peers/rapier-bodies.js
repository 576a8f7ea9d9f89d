import RAPIER from '@dimforge/rapier2d-simd-compat';
import { DRUM_WALLS } from '../../fixtures/physics/layouts.js';
import { shapeOf } from '../../fixtures/physics/measures.js';

/** Pixels to a metre. */
const METRE = 16;
const inMetres = (...lengths) => lengths.map((length) => length / METRE);

/** A physics layout in Rapier's SIMD build, with its four substeps, no sleep and no reading back in a tick. */
export async function startRapierBodies({ bodies, hinges = [], walls }, gravity) {
  await RAPIER.init();
  const { ColliderDesc, RigidBodyDesc, JointData } = RAPIER;
  const world = new RAPIER.World({ x: 0, y: gravity / METRE });
  const add = (collider, body) => world.createCollider(collider.setFriction(0.6), body);
  const boxOf = (x, y, width, height) =>
    ColliderDesc.cuboid(...inMetres(width / 2, height / 2)).setTranslation(...inMetres(x, y));
  for (const [left, top, right, bottom] of walls)
    add(boxOf((left + right) / 2, (top + bottom) / 2, right - left, bottom - top));
  const made = bodies.map((given) => {
    const { kind, x, y, size, spin = 0 } = given;
    const type = { peg: 'fixed', drum: 'kinematicVelocityBased' }[kind] ?? 'dynamic';
    const body = world.createRigidBody(
      RigidBodyDesc[type]()
        .setTranslation(...inMetres(x, y))
        .setAngvel(spin)
        .setCanSleep(false),
    );
    const { corners, radius } = shapeOf(given);
    if (kind === 'drum')
      for (const wall of DRUM_WALLS)
        add(boxOf(wall.x * size, wall.y * size, wall.width * size, wall.height * size), body);
    else if (kind === 'crate') add(boxOf(0, 0, corners[2][0] * 2, corners[2][1] * 2), body);
    else if (kind === 'wedge') add(ColliderDesc.convexHull(Float32Array.from(inMetres(...corners.flat()))), body);
    else if (kind === 'log')
      add(ColliderDesc.capsule(...inMetres(corners[1][0], radius)).setRotation(Math.PI / 2), body);
    else add(ColliderDesc.ball(radius / METRE), body);
    return body;
  });
  for (const { base, body, x, y } of hinges) {
    const anchors = [base, body].map((at) => new RAPIER.Vector2(...inMetres(x - bodies[at].x, y - bodies[at].y)));
    world.createImpulseJoint(JointData.revolute(...anchors), made[base], made[body], true).setContactsEnabled(false);
  }
  return {
    tick: () => world.step(),
    poses: () =>
      made.map((body) => ({
        x: body.translation().x * METRE,
        y: body.translation().y * METRE,
        angle: body.rotation(),
      })),
    free: () => world.free(),
  };
}
