import { withPlace } from '../config/input-error.ts';
import { defineFeature, onDestroy, type Feature, type Kind, type Tick } from '../sim/index.ts';
import {
  checkAllListed,
  dynamicKindsOf,
  isSpan,
  reshaped,
  settingsOf,
  type BodySort,
  type PhysicsDefinition,
} from './definition.ts';
import { dragByPointer } from './drag.ts';
import { handOf } from './hand.ts';
import { BodyType } from './layout.ts';
import { OVERLAYS } from './overlays.ts';
import { Physics } from './physics.ts';
import { settle } from './settle.ts';
import { columnsOf } from './tables.ts';
import { StepReminder } from './step-reminder.ts';
import { Workspace } from './workspace.ts';

type Running = Pick<Tick, 'world' | 'dt' | 'profile'>;

/** A game's physics. List it in `features`. */
export interface PhysicsFeature extends Feature<Physics> {
  /** The system that moves the bodies, which `move` leaves alone. */
  step(tick: Running): void;
  /** A system by which the pointer drags bodies while an action is held. `kind` is one of joints of the type `drag`. */
  dragging(kind: Kind, action: string): (tick: Running) => void;
}

/** Queries and contacts go by a kind's own body. So that turns with its entity, and a kind with none gets the box around its shape. */
function fitBody({ kind, type, parts, shape }: BodySort): void {
  const body = { ...(kind.body ?? { shape: 'box', rigid: false, ...parts!.bounds }), parts: shape };
  const isSameTurned = body.shape === 'circle' && body.x === undefined && body.y === undefined;
  kind.body = type === BodyType.walker || isSameTurned ? body : { ...body, turns: true };
}

/** Declares which kinds are rigid bodies and joints, and how they behave. */
export function definePhysics(definition: PhysicsDefinition): PhysicsFeature {
  const settings = withPlace(
    () => 'definePhysics',
    () => settingsOf(definition),
  );
  const { bodies, joints } = settings;
  bodies.forEach(fitBody);
  for (const { kind, type } of joints) if (isSpan(type)) kind.spans = true;

  const wake = (tick: Running, body: number) => tick.world.use(feature).disturbances.bodies.add(body);
  const wakeIsland = ({ kind }: { kind: Kind }) =>
    onDestroy(kind, (tick: Running, row) => {
      const island = columnsOf(tick.world.pool(kind)).island[row];
      if (island !== 0) wake(tick, island - 1);
    });
  const wakeEnds = ({ kind }: { kind: Kind }) =>
    onDestroy(kind, (tick: Running, row) => {
      const { body, base } = columnsOf(tick.world.pool(kind));
      for (const end of [body[row], base[row]]) if (end !== 0) wake(tick, end);
    });

  const reminder = typeof EMBERFIELD_BUILD === 'undefined' ? new StepReminder(dynamicKindsOf(settings)) : undefined;
  const feature: Feature<Physics> = defineFeature('physics', {
    kernels: new URL('./compiled.wasm?no-inline', import.meta.url),
    moves: bodies.flatMap(({ kind, type }) => (type === BodyType.walker ? [] : kind)),
    create(world, memory) {
      checkAllListed(settings, world.kinds);
      return new Physics(new Workspace(world, memory, reshaped(settings, world)));
    },
    start: ({ stepper }) => stepper.check(),
    endTick: reminder && ((_, { world }) => reminder.endTick(world)),
    save: (state) => state.save(),
    restore: (saved, state) => state.restore(saved),
    hooks: [...bodies.map(wakeIsland), ...joints.map(wakeEnds)],
    inspect: (state) => state.counts(),
    overlays: OVERLAYS,
    handling: {
      pulled: dynamicKindsOf(settings),
      drag: (state, handle, grip) => void (state.hand = grip && handOf(state.space.world, handle, grip)),
      settle,
      settledFields: ['body', 'base', 'startsAt'],
    },
  });

  const named = (value: string, system: (tick: Running) => void) => Object.defineProperty(system, 'name', { value });
  const step = named('physics', ({ world, dt, profile }) => world.use(feature).step(dt, profile));
  const dragging = (kind: Kind, action: string) =>
    named('dragging', (tick) => dragByPointer(tick.world.use(feature), tick as Tick, kind, action));
  return Object.defineProperty(Object.assign(feature, { dragging }), 'step', {
    get() {
      reminder?.dismiss();
      return step;
    },
  }) as PhysicsFeature;
}
