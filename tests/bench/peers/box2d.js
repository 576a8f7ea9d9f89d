import loadBox2D from 'box2d3-wasm';
import { DRUM_WALLS } from '../../fixtures/physics/layouts.js';
import { shapeOf } from '../../fixtures/physics/measures.js';

/** Pixels to a metre, which Box2D is tuned for. */
const METRE = 16;
let loading;

/** A layout in Box2D's SIMD build, on one thread, with four substeps, no sleep and no reading back in a tick. */
export async function startBox2D({ bodies, hinges = [], walls }, gravity) {
  const b2 = await (loading ??= loadBox2D({ pthreadCount: 0 }));
  const vector = (x, y) => new b2.b2Vec2(x / METRE, y / METRE);
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity = vector(0, gravity);
  worldDef.enableSleep = false;
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  const addBox = (body, x, y, width, height) =>
    b2.b2CreatePolygonShape(
      body,
      shapeDef,
      b2.b2MakeOffsetBox(width / METRE / 2, height / METRE / 2, vector(x, y), b2.b2MakeRot(0)),
    );

  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  for (const [left, top, right, bottom] of walls)
    addBox(ground, (left + right) / 2, (top + bottom) / 2, right - left, bottom - top);
  const bodyDef = b2.b2DefaultBodyDef();
  const made = bodies.map((given) => {
    const { kind, x, y, size, spin = 0 } = given;
    const { b2_staticBody, b2_kinematicBody, b2_dynamicBody } = b2.b2BodyType;
    bodyDef.type = { peg: b2_staticBody, drum: b2_kinematicBody }[kind] ?? b2_dynamicBody;
    [bodyDef.position, bodyDef.angularVelocity] = [vector(x, y), spin];
    const body = b2.b2CreateBody(world, bodyDef);
    const { corners, radius } = shapeOf(given);
    const points = corners.map((corner) => vector(...corner));
    if (kind === 'drum')
      for (const wall of DRUM_WALLS) addBox(body, wall.x * size, wall.y * size, wall.width * size, wall.height * size);
    else if (points.length > 2) b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakePolygon(b2.b2ComputeHull(points), 0));
    else if (points.length === 2)
      b2.b2CreateCapsuleShape(
        body,
        shapeDef,
        Object.assign(new b2.b2Capsule(), { center1: points[0], center2: points[1], radius: radius / METRE }),
      );
    else
      b2.b2CreateCircleShape(
        body,
        shapeDef,
        Object.assign(new b2.b2Circle(), { center: points[0], radius: radius / METRE }),
      );
    return body;
  });
  const jointDef = b2.b2DefaultRevoluteJointDef();
  for (const { base, body, x, y } of hinges) {
    [jointDef.base.bodyIdA, jointDef.base.bodyIdB] = [made[base], made[body]];
    jointDef.base.localFrameA.p = vector(x - bodies[base].x, y - bodies[base].y);
    jointDef.base.localFrameB.p = vector(x - bodies[body].x, y - bodies[body].y);
    b2.b2CreateRevoluteJoint(world, jointDef);
  }
  return {
    tick: () => b2.b2World_Step(world, 1 / 60, 4),
    poses: () =>
      made.map((body) => {
        const [{ x, y }, { c, s }] = [b2.b2Body_GetPosition(body), b2.b2Body_GetRotation(body)];
        return { x: x * METRE, y: y * METRE, angle: Math.atan2(s, c) };
      }),
    free: () => b2.b2DestroyWorld(world),
  };
}
