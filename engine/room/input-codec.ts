// A player's input as the few bytes that cross the network.
import { strFromU8, strToU8 } from 'fflate';
import { InputError, quote } from '../config/input-error.ts';
import type { Settings } from '../config/schema.ts';
import type { CommandEvent, InputEvent, PatchEvent, TickEvent } from '../formats/events.ts';
import { checkPayload } from '../formats/payloads.ts';
import type { Game } from '../sim/game/game.ts';
import { InputType, viewOf, withHead, type SeatInput } from '../wire/frames.ts';
import { MAX_MESSAGE } from '../wire/limits.ts';
import { cleanName } from '../wire/messages.ts';
import { checkOverride } from '../config/overrides.ts';

/** How far an action is held goes in one byte, in this many steps. A stick's sixteenths stay exact. */
const STEPS = 240;
const MAX_ACTIONS = 256;
/** As for a number in a payload. */
const FURTHEST = 1e7;

const asJson = (input: InputType, value: unknown) => withHead([input], strToU8(JSON.stringify(value)));

export class InputCodec {
  private readonly actions: string[];

  constructor(
    private readonly game: Game,
    private readonly settings: Settings,
  ) {
    this.actions = Object.keys(game.actions);
    if (this.actions.length > MAX_ACTIONS) throw new InputError(`a game in a room has at most ${MAX_ACTIONS} actions.`);
  }

  /** Throws for a command or a value that the others would drop. */
  write(event: InputEvent | CommandEvent | PatchEvent): Uint8Array {
    if (event.type === 'action')
      return withHead(
        [InputType.action, Math.ceil(event.value * STEPS)],
        event.actions.map((action) => this.actions.indexOf(action)),
      );
    if (event.type === 'pointer')
      return withHead([InputType.pointer], new Uint8Array(Float32Array.of(event.x, event.y).buffer));
    if (event.type === 'command') checkPayload(this.game, event.name, event.payload);
    const [name, value] = event.type === 'patch' ? [event.path, event.value] : [event.name, event.payload];
    const input = asJson(InputType[event.type], value === undefined ? [name] : [name, value]);
    if (input.length >= MAX_MESSAGE)
      throw new InputError(
        `${quote(name)} takes ${input.length} bytes, and in a room it must be under ${MAX_MESSAGE}.`,
      );
    return input;
  }

  /** Gives nothing for an input event that the game does not take. Every peer drops the same ones. */
  read({ seat, input }: SeatInput): TickEvent | PatchEvent | undefined {
    try {
      const event = seat < this.game.players ? this.eventOf(input[0], input.subarray(1)) : undefined;
      return event?.type === 'patch' ? event : event && { ...event, player: seat };
    } catch {
      return undefined;
    }
  }

  private eventOf(sort: InputType, rest: Uint8Array): TickEvent | PatchEvent | undefined {
    switch (sort) {
      case InputType.pointer: {
        const [x, y] = [0, 4].map((at) => Math.round(viewOf(rest).getFloat32(at, true) * 100) / 100);
        return Math.max(Math.abs(x), Math.abs(y)) <= FURTHEST ? { type: 'pointer', x, y } : undefined;
      }
      case InputType.action: {
        const actions = [...new Set(rest.subarray(1))].map((index) => this.actions[index]);
        return rest[0] <= STEPS && actions.every(Boolean)
          ? { type: 'action', actions, value: rest[0] / STEPS }
          : undefined;
      }
      case InputType.command: {
        const [name, payload] = JSON.parse(strFromU8(rest));
        checkPayload(this.game, String(name), payload);
        return { type: 'command', name: String(name), payload };
      }
      case InputType.patch: {
        const [path, value] = JSON.parse(strFromU8(rest));
        return { type: 'patch', path, value: checkOverride(this.settings, path, value) };
      }
      case InputType.join:
        return { type: 'join', name: cleanName(strFromU8(rest)) };
      case InputType.leave:
        return { type: 'leave' };
      case InputType.release:
        return { type: 'action', actions: this.actions, value: 0 };
    }
  }
}
