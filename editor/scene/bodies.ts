// An entity's body as the editor shows it, which follows its picture as in the simulation.
import { bodyShape, partsIn, type BodyPart, type BodyShape } from '../../engine/formats/body.ts';
import { boundsOf, hullOf } from '../../engine/formats/hulls.ts';
import type { Corner } from '../../engine/formats/outlines.ts';
import { withValue } from '../documents/json-values.ts';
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

/** The parts of an entity's kind in this scene, if it has any. */
export const partsOf = (work: EditedScene, data: JsonObject): BodyPart[] | undefined =>
  partsIn({ ...work.kindOf(data).body, ...work.document.scene.bodies[work.document.kindOf(data)] });

/** Between the shares of a part and the world. Parts turn and flip with their entity, and do not stretch. */
export function partSpaceOf(figure: Figure) {
  const [across, down] = [figure.flipX, figure.flipY].map((flip) => (flip ? -figure.width : figure.width));
  return {
    toWorld([x, y]: Corner): Point {
      const arm = turn({ x: x * across, y: y * down }, figure.angle);
      return { x: figure.x + arm.x, y: figure.y + arm.y };
    },
    toShares({ x, y }: Point): Corner {
      const arm = turn({ x: x - figure.x, y: y - figure.y }, -figure.angle);
      return [tidyShare(arm.x / across), tidyShare(arm.y / down)];
    },
  };
}

/** A share of an entity's size, as a scene's file has it. */
export const tidyShare = (value: number) => Number(value.toFixed(3)) + 0;

/** Gives one polygon of a kind other points in this scene. A box as its body goes on enclosing the parts. It throws if they are not convex. */
export function reshapePolygon(work: EditedScene, data: JsonObject, at: number, points: Corner[]): void {
  const { document } = work;
  const parts = partsOf(work, data)!.with(at, { shape: 'polygon', points });
  const bounds = boundsOf(parts.map((part) => hullOf(part, Math)));
  const box = Object.fromEntries(Object.entries(bounds).map(([name, share]) => [name, tidyShare(share)]));
  const polygons = parts.flatMap((part) => (part.shape === 'polygon' ? [part.points] : []));
  const values = { ...(work.kindOf(data).body!.shape === 'box' && box), polygons };
  document.commit('reshape body', {
    settings: withValue(document.settings, ['bodies', document.kindOf(data)], values),
  });
}
