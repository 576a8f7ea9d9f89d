import RAPIER from '@dimforge/rapier2d-simd-compat';

/** The crowd in Rapier's SIMD build: one solver iteration, no turning, no friction, and no reading back in a tick. */
export async function startRapier(dots, side) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.numSolverIterations = 1;
  world.lengthUnit = 8;
  const bouncy = (collider) => collider.setFriction(0).setRestitution(1);
  for (const [x, y] of [
    [0.5, -0.5],
    [0.5, 1.5],
    [-0.5, 0.5],
    [1.5, 0.5],
  ]) {
    world.createCollider(bouncy(RAPIER.ColliderDesc.cuboid(side / 2, side / 2)).setTranslation(x * side, y * side));
  }
  const bodies = dots.map(({ x, y, vx, vy }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy).lockRotations().setCanSleep(false),
    );
    world.createCollider(bouncy(RAPIER.ColliderDesc.ball(4)), body);
    return body;
  });
  return {
    tick: () => world.step(),
    finish() {
      const places = bodies.map((body) => body.translation());
      world.free();
      return places;
    },
  };
}
