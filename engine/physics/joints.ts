// What is found out about single joints: which bodies a loose one lies on, and how far one has moved.
import { atan2, cos, sin, type Entity, type Point, type Pool } from '../sim/index.ts';
import { findBody, nearestBody, weigh } from './bodies.ts';
import { isSpan, type JointSort } from './definition.ts';
import type { joint } from './fields.ts';
import { JointType } from './layout.ts';
import type { Workspace } from './workspace.ts';

export type JointEntity = Entity<Pool['columns']> & Record<keyof typeof joint | 'size' | 'radius', number>;

/** The end of a rope takes a body whose edge is within this many pixels. */
const END_REACH = 2;

export const turned = (x: number, y: number, angle: number): Point => ({
  x: x * cos(angle) - y * sin(angle),
  y: x * sin(angle) + y * cos(angle),
});

export const jointsOf = ({ world }: Workspace, { kind }: JointSort) =>
  world.pool(kind) as unknown as Iterable<JointEntity>;

function holdEnds(space: Workspace, link: JointEntity): void {
  const half = turned(link.size / 2, 0, link.angle);
  const at = (way: number, except: number) =>
    nearestBody(space, { x: link.x + half.x * way, y: link.y + half.y * way }, { reach: END_REACH, except });
  const body = at(1, link.base);
  const base = link.base || at(-1, body);
  if (body || link.base) Object.assign(link, { body, base });
  else Object.assign(link, { body: base, angle: link.angle + Math.PI });
}

function holdAtPlace(space: Workspace, link: JointEntity, { kind, type }: JointSort): void {
  const reach = kind.measure === 'size' ? link.size / 2 : link.radius;
  const body = (link.body = nearestBody(space, link, { reach, except: link.base }));
  const other = !link.base && type !== JointType.drag && nearestBody(space, link, { reach, except: body });
  if (!other) return;
  const isLighter = weigh(space, body)!.perMass >= weigh(space, other)!.perMass;
  Object.assign(link, isLighter ? { base: other } : { body: other, base: body });
}

/** Gives each joint that names no body the ones that it lies on. The plan must be written. */
export function holdWhatIsThere(space: Workspace): void {
  for (const sort of space.settings.joints)
    for (const link of jointsOf(space, sort)) {
      if (link.body !== 0) continue;
      if (isSpan(sort.type)) holdEnds(space, link);
      else holdAtPlace(space, link, sort);
    }
}

/** In radians for a hinge, and else in pixels. */
export function travelOf(space: Workspace, link: JointEntity, { type }: JointSort): number {
  if (link.settings === 0 || type === JointType.weld || type === JointType.drag) return link.startsAt;
  if (isSpan(type)) return link.size - link.restLength;
  const [base, body] = [link.base, link.body].map((end) => findBody(space, end)?.body ?? { x: 0, y: 0, angle: 0 });
  const turn = body.angle - base.angle - link.restAngle;
  if (type === JointType.hinge) return atan2(sin(turn), cos(turn));
  const anchor = turned(link.baseX, link.baseY, base.angle);
  return turned(link.x - base.x - anchor.x, link.y - base.y - anchor.y, -link.angle).x;
}
