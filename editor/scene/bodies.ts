// An entity's body as the editor shows it, which follows its picture as in the simulation.
import { bodyShape, type BodyShape } from '../../engine/formats/body.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { centred, type Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from './edited-scene.ts';
import { turn, type Point } from './geometry.ts';

/** A body in the world, and what its shares of the entity's size were multiplied by on each axis. A region has none but its box. */
export function bodyOf(
  work: EditedScene,
  data: JsonObject,
  figure: Figure,
): (BodyShape & { scale: Point }) | undefined {
  const { body: declared, isRegion } = work.kindOf(data);
  if (!declared || isRegion) return undefined;
  const body = { ...declared, ...work.document.scene.bodies[work.document.kindOf(data)] };
  const shape = bodyShape(body, figure.width, (share) => work.resolve(share));
  const natural = work.run.files.manifest.frames[figure.frame];
  const aspect = natural.height / natural.width;
  const stretch = figure.height / (figure.width * aspect || 1);
  const pose = body.rigid ? { x: 1, y: 1 } : { x: figure.flipX ? -1 : 1, y: figure.flipY ? -stretch : stretch };
  const takesHeight = body.shape === 'box' && body.height === undefined;
  const middle = centred({ ...figure, x: 0, y: 0, angle: 0, flipX: 0, flipY: 0, height: figure.width * aspect });
  const offset = (axis: 'x' | 'y') =>
    (takesHeight && body[axis] === undefined ? middle[axis] : shape[axis]) * pose[axis];
  const angle = body.turns ? figure.angle : 0;
  const arm = turn({ x: offset('x'), y: offset('y') }, angle);
  return {
    ...{ ...shape, angle, x: figure.x + arm.x, y: figure.y + arm.y },
    halfHeight: shape.halfHeight * Math.abs(pose.y) * (takesHeight ? aspect : 1),
    scale: { x: figure.width * pose.x, y: figure.width * pose.y },
  };
}
