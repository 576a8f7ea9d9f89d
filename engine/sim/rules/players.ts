import { InputError, quote } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { MAX_PLAYERS, usualName, type InputEvent, type SeatEvent } from '../../formats/events.ts';
import { Input, type InputCheckpoint } from './input.ts';

/** One of a game's players. The rules can't tell whether they sit at this screen. */
export interface Seat<Action extends string = string> {
  /** From 0. It stays theirs until they leave. */
  readonly number: number;
  /** What they call themselves, or else such as `Player 2`. */
  readonly name: string;
  readonly isPresent: boolean;
  /** Their own actions and pointer. */
  readonly input: Input<Action>;
}

export interface PlayersCheckpoint {
  known: number;
  frozenFor?: number;
  seats: { name: string; isPresent: boolean; input: InputCheckpoint }[];
}

/** A freeze of up to these seconds is a hit-stop, and presses wait for its end. In a longer one they are meant for no world. */
const BRIEF_FREEZE = 0.5;

/** Who plays. They stay through restarts and changes of scene. */
export class Players<Action extends string = string> {
  /** @internal Everyone's actions as one. */
  readonly together: Input<Action>;
  /** @internal */
  readonly seats: { -readonly [Key in keyof Seat]: Seat<Action>[Key] }[];
  /** @internal The number of the one whose command runs, or for whom a picture is made. */
  acting?: number;
  /** @internal A bit for each who was there when the world last ran, and above those, a bit for each of them who has left since. */
  known = 0;
  /** The seconds for which the world has been frozen. */
  private frozenFor = 0;
  /** Those who have taken the seat of one whose leaving this tick tells. */
  private waiting: Players['seats'] = [];

  /** @internal */
  constructor(actions: readonly string[], most: number) {
    const answered = new Set<string>();
    this.together = new Input(actions, answered);
    this.seats = Array.from({ length: most }, (_, number) => ({
      number,
      name: usualName(number),
      isPresent: number === 0,
      input: most > 1 ? new Input(actions, answered) : this.together,
    }));
  }

  /** Those who are there, by their numbers. */
  get all(): Seat<Action>[] {
    return this.seats.filter(({ isPresent }) => isPresent);
  }

  /** Those who have come since the world last ran, so none is missed in a pause. As a scene starts, that is all. */
  get joined(): Seat<Action>[] {
    return this.all.filter(({ number }) => !((this.known >> number) & 1));
  }

  /** Those who have gone since the world last ran. If another has their seat already, that one joins a tick later. */
  get left(): Seat<Action>[] {
    return this.seats.filter(({ number, isPresent }) => !isPresent && (this.known >> number) & 1);
  }

  /** The player of a number, present or not. */
  at(number: number): Seat<Action> {
    const { length, [number]: seat } = this.seats;
    if (!seat)
      throw new InputError(`there is no player ${quote(number)}: "players" is ${length}, and they count from 0.`);
    return seat;
  }

  /** @internal */
  get current(): Seat<Action> {
    return this.seats[this.acting ?? this.all[0]?.number ?? 0];
  }

  /** @internal */
  get inputs(): Input<Action>[] {
    return [...new Set([this.together, ...this.seats.map(({ input }) => input)])];
  }

  /** @internal A press by one who is absent brings them in, so a run that was rewound or restarted needs no second joining. */
  apply(event: InputEvent | SeatEvent): void {
    const { together, seats } = this;
    const seat = seats[event.player ?? 0];
    if (event.type === 'join') Object.assign(seat, { isPresent: true, name: event.name || usualName(seat.number) });
    else if (event.type === 'leave') {
      this.apply({ ...event, type: 'action', actions: seat.input.heldActions(), value: 0 });
      seat.isPresent = false;
      this.known |= (this.known & (1 << seat.number)) << MAX_PLAYERS;
    } else {
      const actions = event.type === 'action' ? event.actions : [];
      seat.isPresent ||= event.type === 'action' && event.value > 0;
      // Together, each one's press is a press, and an action is held as far as anyone holds it.
      for (const action of actions) together.held.set(action, seat.input.heldValue(action));
      for (const input of new Set([together, seat.input])) input.apply(event);
      for (const action of actions)
        together.held.set(action, Math.max(...seats.map(({ input }) => input.heldValue(action))));
    }
  }

  /** @internal The world is about to run. A seat that has changed hands is empty for this tick, so that the rules hear of both. */
  vacateRetaken(): void {
    this.waiting = this.all.filter(({ number }) => (this.known >> (MAX_PLAYERS + number)) & 1);
    for (const seat of this.waiting) seat.isPresent = false;
  }

  /** @internal */
  dropWaiting(): void {
    for (const input of this.inputs) input.waiting = undefined;
  }

  /** @internal A key that changed the state is spent: it does nothing in the new one until it is pressed again. */
  endTick(worldRan: boolean, stateChanged: boolean, seconds: number): void {
    this.frozenFor = worldRan ? 0 : this.frozenFor + seconds;
    if (this.frozenFor > BRIEF_FREEZE + seconds / 2) this.dropWaiting();
    else if (!worldRan) for (const input of this.inputs) input.putOff();
    const spent = stateChanged ? [...this.together.answered] : [];
    for (const input of this.inputs) input.endTick(spent);
    if (worldRan) this.known = this.all.reduce((bits, { number }) => bits | (1 << number), 0);
    for (const seat of this.waiting.splice(0)) seat.isPresent = true;
  }

  /** @internal */
  checkpoint(): PlayersCheckpoint {
    const seats = this.seats.map(({ name, isPresent, input }) => ({ name, isPresent, input: input.checkpoint() }));
    return { known: this.known, frozenFor: this.frozenFor, seats };
  }

  /** @internal */
  restore({ known, frozenFor = 0, seats }: PlayersCheckpoint): void {
    [this.known, this.frozenFor, this.waiting] = [known, frozenFor, []];
    seats.forEach(({ input, ...rest }, number) => Object.assign(this.seats[number], rest).input.restore(input));
  }

  /** @internal */
  digest(digests: Digests): void {
    if (this.seats.length > 1)
      digests.addValue('players', [this.known, this.all.map(({ number, name }) => [number, name])]);
  }
}
