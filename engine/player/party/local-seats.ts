import { InputError } from '../../config/input-error.ts';
import type { ActionEvent } from '../../formats/events.ts';
import { deviceOf, labelOf } from '../input/control-names.ts';
import type { Pad } from '../input/gamepad.ts';
import { Keymap } from '../input/keymap.ts';
import type { PartyHost } from './party-host.ts';

/** A player at this screen. */
export interface LocalSeat {
  /** Their number in the game. */
  readonly number: number;
  /** Their own bindings. */
  readonly controls: Keymap;
  /** What they play with, such as `Keyboard` or `Gamepad 2, unplugged`. */
  readonly device: string;
}

interface Seat {
  /** There is none for the first at this screen, who may be any player of a room. */
  number?: number;
  controls: Keymap;
  source?: Pad | 'keyboard' | 'second keys';
}

/** The actions with which anyone may work the menus, and not become a player by that. */
const MENU_ACTIONS = ['start', 'pause'];

/** Gives each gamepad, and each half of the keyboard, to a player. The first device that is used is the first player's. */
export class LocalSeats {
  private seats: Seat[];

  /** @internal */
  constructor(private readonly player: PartyHost) {
    const { controls, run } = player;
    this.seats = [{ controls }];
    controls.claims.push((control) => this.claimOf(controls, control));
    controls.route = (control, pad) => this.route(control, pad);
    run.onReloaded.add(() => this.seats.forEach((seat) => seat.controls.followActions()));
    // Where each player needs a screen of their own, nobody here can take over the others of a saved game.
    run.onOpened.add(() => {
      const { players, history, tick } = run.snapshot;
      if (player.view.sharesScreen === false && tick === history.end && !history.verdict)
        for (const { number } of players) this.remove(number);
    });
    run.onRestart.add(() => {
      for (const { controls: own, number } of this.seats.slice(1)) {
        own.bindings.releaseAll();
        // This waits for the call that starts the new run.
        queueMicrotask(() => run.queue({ type: 'join', name: '', player: number }));
      }
    });
  }

  /** Those who have a device here. */
  get all(): LocalSeat[] {
    return this.seats.map((seat) => ({
      number: this.numberOf(seat),
      controls: seat.controls,
      device: this.deviceOf(seat),
    }));
  }

  /** Whether another player can join at this screen. In a room, each screen has one. */
  get hasSpace(): boolean {
    const { game, view, room } = this.player;
    return view.sharesScreen !== false && !room && this.seats.length < game.players;
  }

  /** Whether `shareKeyboard` would seat anyone. */
  get canShareKeyboard(): boolean {
    return (
      this.hasSpace &&
      this.player.controls.device !== 'touch' &&
      this.player.view.secondKeys !== undefined &&
      !this.seatOf('second keys')
    );
  }

  /** Seats another player, with the view's `secondKeys`. Throws if that would take a key which the first has chosen. */
  shareKeyboard(): void {
    if (!this.canShareKeyboard) return;
    const { game, view } = this.player;
    const { bindings } = new Keymap(game, 'controls/second keys', () => {}, view.secondKeys);
    for (const [action, shipped] of Object.entries(game.actions)) {
      const lost = this.keyboard.of(action).find((control) => !shipped.includes(control) && bindings.isBound(control));
      if (lost) throw new InputError(`The second player needs ${labelOf(lost)}. Give "${action}" another key first.`);
    }
    this.seats[0].source ??= 'keyboard';
    this.add('second keys');
  }

  /** Takes a player out of the game, and frees their device. The first at this screen stays. */
  remove(number: number): void {
    const { run, controls } = this.player;
    if (number === run.snapshot.player) return;
    const seat = this.seats.find((each) => each.number === number);
    seat?.controls.bindings.releaseAll();
    if (seat?.source === 'keyboard') controls.pointing = undefined;
    this.seats = this.seats.filter((each) => each !== seat);
    run.queue({ type: 'leave', player: number });
  }

  /** The bindings of the one who has the keyboard's first half. */
  private get keyboard(): Keymap {
    return (this.seatOf('keyboard') ?? this.seats[0]).controls;
  }

  /** The second keys are that player's, even where the game's own bindings have them too. */
  private claimOf(asker: Keymap, control: string): string | false {
    const second = this.seatOf('second keys')?.controls;
    if (!second || deviceOf(control) !== 'keyboard') return false;
    const isSeconds = second.bindings.isBound(control);
    const isFirsts =
      !isSeconds &&
      !Object.values(this.player.view.secondKeys!).flat().includes(control) &&
      this.keyboard.bindings.isBound(control);
    return (asker === second ? isFirsts : isSeconds) && 'the other player';
  }

  private numberOf({ number }: Seat): number {
    return number ?? this.player.run.snapshot.player;
  }

  private seatOf(source: Seat['source']): Seat | undefined {
    return this.seats.find((seat) => seat.source === source);
  }

  private isUnplugged({ source }: Seat): boolean {
    return typeof source === 'object' && !this.player.controls.gamepads.plugged.includes(source);
  }

  private deviceOf(seat: Seat): string {
    const { source } = seat;
    if (typeof source === 'object') return `Gamepad ${source.index + 1}${this.isUnplugged(seat) ? ', unplugged' : ''}`;
    if (source === 'second keys') return "The keyboard's other half";
    return this.player.controls.device === 'touch' ? 'Touch' : 'Keyboard';
  }

  private route(control: string, pad?: Pad): Keymap | undefined {
    const [first] = this.seats;
    const second = this.seatOf('second keys');
    if (!pad && second?.controls.bindings.isBound(control)) return second.controls;
    const seat = this.seatOf(pad ?? 'keyboard') ?? (pad && this.seatLeftBy(pad));
    if (seat) return Object.assign(seat, { source: pad ?? 'keyboard' }).controls;
    // A gamepad that is nobody's moves the first player only while that one is alone.
    const fallback = pad && this.seats.length > 1 ? undefined : first.controls;
    if (!this.joins(control, first)) return fallback;
    first.source ??= pad ?? 'keyboard';
    if (first.source === (pad ?? 'keyboard')) return first.controls;
    if (!this.hasSpace) return fallback;
    this.add(pad ?? 'keyboard');
    return undefined;
  }

  /** A stick may drift, and a click may only give the game the focus, so neither makes a player. */
  private joins(control: string, first: Seat): boolean {
    if (deviceOf(control) === 'gamepad') return control.startsWith('Pad');
    const { game, controls } = this.player;
    const actions = Object.keys(game.actions).filter((action) => controls.of(action).includes(control));
    return control !== 'MouseLeft' && actions.some((action) => !first.source || !MENU_ACTIONS.includes(action));
  }

  /** A gamepad that is plugged in again may have another index, so its make counts first. */
  private seatLeftBy({ id, index }: Pad): Seat | undefined {
    const alike = this.seats.filter((seat) => this.isUnplugged(seat) && (seat.source as Pad).id === id);
    return alike.find(({ source }) => (source as Pad).index === index) ?? alike[0];
  }

  /** It takes the lowest number that has no device, so after a saved game is loaded each finds a player who was there. */
  private add(source: NonNullable<Seat['source']>): void {
    const { game, view, controls, run } = this.player;
    let number = 0;
    while (this.seats.some((seat) => this.numberOf(seat) === number)) number++;
    const [name, keys] = source === 'second keys' ? [source, view.secondKeys] : [`player ${number + 1}`];
    // A stick that is still held when its player is removed must not bring them back.
    const send = (event: ActionEvent) =>
      this.seats.some((seat) => seat.controls === own) && controls.send({ ...event, player: number });
    const own: Keymap = new Keymap(game, `controls/${name}`, send, keys);
    own.claims.push((control) => this.claimOf(own, control));
    own.device = typeof source === 'object' ? 'gamepad' : 'keyboard';
    if (source === 'keyboard') controls.pointing = { player: number };
    this.seats.push({ number, controls: own, source });
    run.queue({ type: 'join', name: '', player: number });
  }
}

const made = new WeakMap<PartyHost, LocalSeats>();

/** The players at a screen, for a game with menus of its own. */
export function localSeats(player: PartyHost): LocalSeats {
  return made.get(player) ?? made.set(player, new LocalSeats(player)).get(player)!;
}
