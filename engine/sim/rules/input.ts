import { lookUp } from '../../config/input-error.ts';
import type { InputEvent } from '../../formats/events.ts';
import type { Point } from '../basics/point.ts';

export interface InputCheckpoint {
  held: [string, number][];
  pointer: Point;
  waiting?: Waiting;
}

/** Where the pointer was at a press, how hard it was, and the actions that share its key. */
type Press = { at: Point; value: number; group: readonly string[] };

/** The presses and releases that a frozen world has missed. */
type Waiting = { presses: [string, Press][]; releases: string[] };

/** A player's named actions and pointer, as they are in this tick. */
export class Input<Action extends string = string> {
  /** The actions pressed since the last tick, in order. One tapped twice is there twice. */
  presses: readonly Action[] = [];
  /** @internal Whether ranges are reading it, each on its own thread. No press is spent by that. */
  isShared = false;
  /** @internal */
  readonly held: Map<string, number>;
  private readonly details: Press[] = [];
  /** @internal */
  waiting?: Waiting;
  private readonly releases = new Set<string>();
  private at: Point = { x: 0, y: 0 };

  /** @internal */
  constructor(
    actions: readonly string[],
    /** @internal The actions whose press a system has seen in this tick, from any player, and those that share their keys. */
    readonly answered: Set<string>,
  ) {
    this.held = new Map(actions.map((action) => [action, 0]));
  }

  /** Where the pointer is, in world pixels. It is a copy, which the rules may keep. */
  get pointer(): Point {
    return { x: this.at.x, y: this.at.y };
  }

  /** How far the action is held, from 0 to 1. A tap shorter than a tick counts as held for that tick. */
  value(action: Action): number {
    return this.heldValue(action) || (this.details[this.presses.indexOf(action)]?.value ?? 0);
  }

  /** Whether the action is held, or was tapped since the last tick. */
  down(action: Action): boolean {
    return this.value(action) > 0;
  }

  /** A number from −1 to 1, for two opposite actions. */
  axis(negative: Action, positive: Action): number {
    return this.value(positive) - this.value(negative);
  }

  /** Whether the action was pressed since the last tick. Holding it does not repeat. */
  pressed(action: Action): boolean {
    return this.pressedAt(action) !== undefined;
  }

  /** Where the pointer was at the action's latest press since the last tick, if there was one. */
  pressedAt(action: Action): Readonly<Point> | undefined {
    lookUp('action', action, this.held);
    const press = this.details[this.presses.lastIndexOf(action)];
    if (press && !this.isShared) for (const sharing of press.group) this.answered.add(sharing);
    return press?.at;
  }

  /** Whether the action was let go since the last tick. */
  released(action: Action): boolean {
    lookUp('action', action, this.held);
    return this.releases.has(action);
  }

  /** @internal Whether all of this tick's presses of an action came from controls that do another too. */
  isOnlyShared(action: Action): boolean {
    return this.details.every(({ group }) => group.length > 1 || group[0] !== action);
  }

  /** @internal */
  heldValue(action: string): number {
    return lookUp('action', action, this.held);
  }

  /** @internal */
  apply(event: InputEvent): void {
    if (event.type === 'pointer') {
      this.at = { x: event.x, y: event.y };
      return;
    }
    for (const action of event.actions) {
      const before = this.heldValue(action);
      this.held.set(action, event.value);
      if (before > 0 && event.value === 0) this.releases.add(action);
      if (before > 0 || event.value === 0) continue;
      this.presses = [...this.presses, action as Action];
      this.details.push({ at: this.pointer, value: event.value, group: event.actions });
    }
  }

  /** @internal Keeps for later what no system has asked about in this tick. */
  putOff(): void {
    const { presses = [], releases = [] } = this.waiting ?? {};
    const missed = this.presses.map((action, at): [string, Press] => [action, this.details[at]]);
    this.waiting = {
      presses: [...presses, ...missed.filter(([action]) => !this.answered.has(action))],
      releases: [...releases, ...this.releases],
    };
  }

  /** @internal It comes before the tick's own events. */
  takeWaiting(): void {
    if (!this.waiting) return;
    const { presses, releases } = this.waiting;
    this.presses = presses.map(([action]) => action as Action);
    this.details.push(...presses.map(([, press]) => press));
    for (const action of releases) this.releases.add(action);
    this.waiting = undefined;
  }

  /** @internal */
  endTick(spent: readonly string[] = []): void {
    for (const action of spent) this.held.set(action, 0);
    this.presses = []; // the rules may have kept the last list
    this.details.length = 0;
    this.releases.clear();
    this.answered.clear();
  }

  /** @internal */
  heldActions(): string[] {
    return [...this.held].flatMap(([action, value]) => (value > 0 ? [action] : []));
  }

  /** @internal All that rules can read of it. */
  tickState() {
    return [[...this.held.values()], this.at.x, this.at.y, this.presses, this.details, [...this.releases]] as const;
  }

  /** @internal */
  follow([held, x, y, presses, details, releases]: ReturnType<Input['tickState']>): void {
    this.endTick();
    [...this.held.keys()].forEach((action, index) => this.held.set(action, held[index]));
    [this.at, this.presses] = [{ x, y }, presses as Action[]];
    this.details.push(...details);
    for (const action of releases) this.releases.add(action);
  }

  /** @internal */
  checkpoint(): InputCheckpoint {
    return { held: [...this.held], pointer: this.pointer, waiting: this.waiting };
  }

  /** @internal */
  restore({ held, pointer, waiting }: InputCheckpoint): void {
    this.endTick();
    for (const [action, value] of held) this.held.set(action, value);
    this.at = pointer;
    const isKnown = (action: string) => this.held.has(action);
    this.waiting = waiting && { ...waiting, presses: waiting.presses.filter(([action]) => isKnown(action)) };
  }
}
