import { checkNumber } from '../config/input-error.ts';
import { atan2, hypot, type Entity, type Kind, type Point, type Pool, type Profile } from '../sim/index.ts';
import { nearestBody, weigh } from './bodies.ts';
import { isSpan } from './definition.ts';
import { pull, type Hand } from './hand.ts';
import { listImpacts, type Impact } from './impacts.ts';
import { travelOf, type JointEntity } from './joints.ts';
import { ImpactValue, KEPT_BYTES, PlanWord } from './layout.ts';
import { Stepper, type Disturbances } from './step.ts';
import { tableOf, writePlan } from './tables.ts';
import type { Workspace } from './workspace.ts';

/** @internal */
export interface SavedPhysics {
  kept: Int32Array;
  dormant: number;
  impacts: Float64Array;
  disturbed: number[];
  changedCells: number[];
  hand?: Hand;
}

/** The fields of an entity, as `add` takes them. */
type Values<Columns> = Parameters<Pool<Columns>['add']>[0];

const BLAST_ROWS = 1024;

const contactsIn = (kept: Int32Array) => kept.byteLength / KEPT_BYTES;

function checkPoint(call: string, point: Point): Point {
  if (Number.isFinite(point?.x) && Number.isFinite(point?.y)) return point;
  throw new RangeError(`${call} takes an { x, y } of finite numbers, not { x: ${point?.x}, y: ${point?.y} }.`);
}

/** One world's physics, which `world.use` gives. A body is named by its handle, and a call for one that is gone, or that no force moves, does nothing. */
export class Physics {
  /** @internal */
  readonly stepper: Stepper;
  /** @internal */
  readonly disturbances: Disturbances = { bodies: new Set(), cells: new Set() };
  /** @internal */
  hand?: Hand;
  private lastImpacts: Float64Array = new Float64Array(0);
  /** What was restored waits here until the next step, by when the memory has room for it. */
  private restored?: Pick<SavedPhysics, 'kept' | 'dormant'> = { kept: new Int32Array(0), dormant: 0 };

  /** @internal */
  constructor(
    /** @internal */
    readonly space: Workspace,
  ) {
    const { world } = space;
    const { tiles } = world;
    this.stepper = new Stepper(space);
    // Nothing sleeps yet while a map is generated.
    tiles.onChange((column, row) => world.ticks > 0 && this.disturbances.cells.add(row * tiles.columns + column));
  }

  /** The hits of the last step. With a kind, those of each of its living entities, as `a`, so a hit between two of them is listed for both. With two, only those between them. */
  impacts(kind?: Kind, other?: Kind): Impact[] {
    const { world } = this.space;
    return listImpacts(this.lastImpacts, kind && world.pool(kind), other && world.pool(other));
  }

  /** Its density times its area. What no force moves has an endless one, and what is gone has none. */
  massOf(handle: number): number | undefined {
    const weighed = weigh(this.space, handle);
    return weighed && 1 / weighed.perMass;
  }

  /** Changes a body's momentum at once. Anywhere but at its centre of mass, which is the default, that turns it too. */
  applyImpulse(handle: number, impulse: Point, { at }: { at?: Point } = {}): void {
    const weighed = weigh(this.space, handle);
    if (!weighed?.perMass) return;
    const { x, y } = checkPoint('applyImpulse or applyForce', impulse);
    const { body, centre, perMass, perInertia } = weighed;
    body.vx += x * perMass;
    body.vy += y * perMass;
    if (at) body.spin += ((checkPoint('"at"', at).x - centre.x) * y - (at.y - centre.y) * x) * perInertia;
  }

  /** Pushes a body for one tick. Its weight is its mass times the gravity. */
  applyForce(handle: number, force: Point, options: { at?: Point } = {}): void {
    const { tickRate } = this.space.world;
    this.applyImpulse(handle, { x: force.x / tickRate, y: force.y / tickRate }, options);
  }

  /** Turns a body for one tick, clockwise. */
  applyTorque(handle: number, torque: number): void {
    const { body, perInertia = 0 } = weigh(this.space, handle) ?? {};
    if (body) body.spin += (checkNumber('torque', torque) * perInertia) / this.space.world.tickRate;
  }

  /** Throws the dynamic bodies away from a point: at `speed` those that touch it, and less up to `radius` from their edge. Returns how many. */
  blast(at: Point, { radius, speed, kinds }: { radius: number; speed: number; kinds?: readonly Kind[] }): number {
    const { x, y } = checkPoint('blast', at);
    const values = [x, y, checkNumber('radius', radius), checkNumber('speed', speed)];
    const [{ space }, chosen] = [this, this.open(kinds)];
    const thrown = space.settings.bodies.map(({ kind }, number) =>
      chosen.includes(kind)
        ? space.run('blast', space.world.pool(kind).count, BLAST_ROWS, tableOf(space, number), ...values)
        : 0,
    );
    return thrown.reduce((sum, count) => sum + count, 0);
  }

  /** The body whose shape holds a point, or else the nearest within `reach`. It costs a pass over the kinds. */
  bodyAt(at: Point, { reach = 0, kinds }: { reach?: number; kinds?: readonly Kind[] } = {}): number | undefined {
    const options = { reach: checkNumber('reach', reach), kinds: this.open(kinds) };
    return nearestBody(this.space, checkPoint('bodyAt', at), options) || undefined;
  }

  /** How far a joint has turned, slid or stretched, as its limits count that. A hinge's is within half a turn. */
  travelOf(handle: number): number | undefined {
    const { world, settings } = this.space;
    const sort = settings.joints.find(({ kind }) => world.pool(kind).rowOf(handle) >= 0);
    return sort && travelOf(this.space, world.pool(sort.kind).get(handle) as JointEntity, sort);
  }

  /** Adds a rope or a distance from a point of its `base` to one of its `body`. Any other joint is added as any entity is, where it holds. */
  span<Columns>(
    kind: Kind<Columns>,
    from: Point,
    to: Point,
    values: Values<Columns> = {},
  ): Entity<Columns> | undefined {
    const { world, settings } = this.space;
    const { type } = settings.joints.find((sort) => sort.kind === (kind as Kind)) ?? {};
    if (!isSpan(type))
      throw new Error(`span takes a kind of joints of the type 'rope' or 'distance', and ${kind.name} is none.`);
    const [dx, dy] = [checkPoint('span', to).x - checkPoint('span', from).x, to.y - from.y];
    const added = world.pool(kind).add({ x: from.x + dx / 2, y: from.y + dy / 2, angle: atan2(dy, dx), ...values });
    const picture = added as { size: number; stretch: number } | undefined;
    const size = Math.max(hypot(dx, dy), 0.01);
    if (picture) Object.assign(picture, { size, stretch: (picture.stretch * picture.size) / size });
    return added;
  }

  /** @internal */
  step(dt: number, profile: Profile): void {
    if (dt === 0) return void (this.lastImpacts = new Float64Array(0));
    const { space, restored } = this;
    if (restored) {
      space.open();
      space.kept.values.set(restored.kept);
      space.words.set([contactsIn(restored.kept), restored.dormant], PlanWord.keptCount);
      this.restored = undefined;
    }
    if (this.hand && !pull(space, this.hand)) this.hand = undefined;
    this.lastImpacts = this.stepper.step(this.disturbances, profile);
  }

  /** @internal */
  counts(): { contacts: number; impacts: number } {
    const { space, restored, lastImpacts } = this;
    const contacts = restored ? contactsIn(restored.kept) : space.read(PlanWord.keptCount, 1)[0];
    return { contacts, impacts: lastImpacts.length / ImpactValue.length };
  }

  /** @internal */
  save(): SavedPhysics {
    const { space, disturbances } = this;
    const [count, dormant] = this.restored ? [] : space.read(PlanWord.keptCount, 2);
    return {
      ...(this.restored ?? { kept: space.kept.values.slice(0, (count * KEPT_BYTES) / 4), dormant }),
      impacts: this.lastImpacts,
      disturbed: [...disturbances.bodies],
      changedCells: [...disturbances.cells],
      hand: this.hand,
    };
  }

  /** @internal */
  restore({ kept, dormant, impacts, disturbed, changedCells, hand }: SavedPhysics): this {
    [this.restored, this.lastImpacts, this.space.leastKept] = [{ kept, dormant }, impacts, kept.length];
    Object.assign(this.disturbances, { bodies: new Set(disturbed), cells: new Set(changedCells) });
    [this.stepper.isIndexed, this.hand] = [false, hand];
    return this;
  }

  /** Writes the plan, and gives the kinds back once they are known to be bodies. */
  private open(kinds?: readonly Kind[]): readonly Kind[] {
    const all = this.space.settings.bodies.map(({ kind }) => kind);
    const stranger = kinds?.find((kind) => !all.includes(kind));
    if (stranger) throw new Error(`${stranger.name} is not among the "bodies" of definePhysics.`);
    writePlan(this.space);
    return kinds ?? all;
  }
}
