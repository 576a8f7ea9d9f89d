// How a body follows its picture, as the kernels are told it.
import type { Sprites } from './sprites.ts';
import type { Body } from './kind.ts';
import { BodyFlag } from './layout.ts';

export function bodyFlagsOf(body: Body | undefined, isRegion = false): number {
  if (!body) return 0;
  const hasOffset = body.x !== undefined || body.y !== undefined;
  const own =
    (hasOffset ? BodyFlag.hasOffset : 0) | (body.turns ? BodyFlag.turns : 0) | (body.oneWay ? BodyFlag.isOneWay : 0);
  if (isRegion) return own | BodyFlag.isRegion;
  const isBox = body.shape === 'box';
  const pose = !body.rigid && (isBox || hasOffset) ? BodyFlag.followsPose : 0;
  if (!isBox || body.height !== undefined) return own | pose;
  const centre = (body.x === undefined ? BodyFlag.takesX : 0) | (body.y === undefined ? BodyFlag.takesY : 0);
  return own | pose | centre | BodyFlag.takesHeight;
}

export function bodyFieldsOf(flags: number): string[] {
  return [
    ...['x', 'y', 'size', 'radius'],
    ...(flags & BodyFlag.followsPose ? ['stretch', 'flipX', 'flipY'] : []),
    ...(flags & BodyFlag.turns ? ['angle'] : []),
    ...(flags & BodyFlag.isRegion ? ['width', 'height'] : []),
  ];
}

/** A `PictureValue` table. An animation counts as its first frame, so that a body keeps its size as that plays. */
export function picturesOf(sprites: Sprites): number[] {
  return sprites.names.flatMap((_, id) => {
    const { width, height, pivot: [x, y] = [0.5, 0.5] } = sprites.sizeOf(id);
    return [height / width, 0.5 - x, ((0.5 - y) * height) / width];
  });
}
