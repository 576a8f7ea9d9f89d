import { InputError } from '../config/input-error.ts';
import { describeDifference } from '../formats/digests.ts';
import { usualName, type CommandEvent, type InputEvent, type PatchEvent } from '../formats/events.ts';
import { replayOf } from '../history/replays.ts';
import type { RoomRequest, RoomStatus } from '../protocol/room.ts';
import type { Runner } from '../runner/runner.ts';
import { Frame, withHead, writePair } from '../wire/frames.ts';
import { PROTOCOL, REPORT_MS } from '../wire/limits.ts';
import { cleanName, type Build, type Hello, type ToPeer } from '../wire/messages.ts';
import { Throttle } from './throttle.ts';
import { InputCodec } from './input-codec.ts';
import { InputSender } from './input-sender.ts';
import { Link, type Dial } from './link.ts';
import { COMPARE_PERIOD, firstDifference, type Dropped, type Lockstep } from './lockstep.ts';
import { losesProgress, packMatch, unpackMatch } from './match-state.ts';
import { Giving, Taking } from './pieces.ts';
import { Stretch } from './stretch.ts';

/** The run that a peer plays, and all around it. */
export interface PeerHost {
  readonly runner: Runner;
  /** While it is, the peer runs no tick of its own accord, and falls behind. */
  readonly isPaused: boolean;
  /** How many runs were lost to `adopt`. */
  readonly replaced: number;
  dial: Dial;
  /** In milliseconds. A new `wake` cancels the last. */
  now(): number;
  wake(callback: () => void, ms: number): void;
  /** Makes another run the one that is played. With `isLoss`, the one that it replaces has something that this one lacks. */
  adopt(runner: Runner, isLoss: boolean): void;
  /** A tick has run that was due at this time. `patches` is how many values it changed. */
  onTick(dueAt: number, patches: number): void;
  /** The status has changed. If the game itself has failed, this is how. */
  onChange(fault?: unknown): void;
}

/** Beyond the round trip and the jitter, a peer asks for turns this many milliseconds ahead. */
const SLACK_MS = REPORT_MS + 150;
/** A peer that is this far behind takes a checkpoint in place of running every tick. */
const FAR_BEHIND_MS = 15_000;
/** A peer gives up when it needs so many checkpoints within so many milliseconds. */
const [MOST_MENDS, MENDS_MS] = [4, 90_000];
/** The host removes a player whose commands have broken so many ticks. */
const MOST_FAULTS = 5;
const FIRST_MATCH = 1;
/** After a hot reload, the others have so many tries to follow. */
const HEIR_TRIES = 4;

/** One player's end of a room. It sends what they do, runs the turns that come back, and gives and takes checkpoints. */
export class Peer {
  status: RoomStatus;
  /** It runs up to this tick even while it is paused. */
  goal = 0;
  /** The replay of its run as that was before it was last mended. */
  unmended?: string;
  readonly period: number;
  private readonly link: Link;
  private readonly inputs: InputCodec;
  private readonly inputSender: InputSender;
  private readonly throttle: Throttle;
  private stretch?: Stretch;
  private seat: number;
  private name: string;
  /** It has had its seat, so any other connection with its secret is a dead one. */
  private insists: boolean;
  private isDifferent = false;
  private heirTries: number;
  private reportAt = 0;
  private mendedAt: number[] = [];
  private readonly faults: number[] = [];

  constructor(
    private readonly host: PeerHost,
    private readonly build: Build,
    private readonly request: RoomRequest,
  ) {
    const { game, library, player } = host.runner;
    [this.period, this.seat, this.name] = [1000 / game.tickRate, player, cleanName(request.name)];
    this.heirTries = request.heir ? HEIR_TRIES : 0;
    const { ticket, heir } = request;
    this.status = {
      phase: 'connecting',
      progress: 0,
      ticket,
      members: [],
      host: 0,
      awaited: [],
      delay: 0,
      replaced: host.replaced,
      ...heir,
    };
    this.throttle = new Throttle(this.period);
    this.inputs = new InputCodec(game, library.vocabulary.settings);
    this.inputSender = new InputSender((event) => this.link.send(withHead([Frame.input], this.inputs.write(event))));
    // Whatever the relay sends is read under this guard.
    const dial: Dial = (events) =>
      host.dial({
        ...events,
        message: (data) => this.guarded('The relay sent what this game cannot read', () => events.message(data)),
      });
    this.link = new Link(dial, () => host.now(), {
      hello: () => this.hello(),
      message: (message) => this.hear(message),
      frame: (frame) => this.takeFrame(frame),
      lost: (isFinal) => this.lose(isFinal),
    });
    this.link.persists = this.insists = heir !== undefined;
    this.link.connect();
    this.schedule();
  }

  get isHost(): boolean {
    return this.status.host === this.seat;
  }

  /** Throws for a command or a value that the others would drop. */
  act(event: InputEvent | CommandEvent | PatchEvent): void {
    if (event.type === 'patch' && !this.isHost) throw new InputError('In a room, only the host can tune the game.');
    this.inputSender.add(event, this.host.now());
    this.schedule();
  }

  rename(name: string): void {
    this.link.send({ type: 'name', name: (this.name = cleanName(name)) });
  }

  remove(seat: number): void {
    if (!this.isHost) throw new InputError('Only the host can remove a player.');
    this.link.send({ type: 'remove', seat });
  }

  tell(text: string): void {
    this.change({ news: { count: (this.status.news?.count ?? 0) + 1, text } });
  }

  /** Leaves the room for good. The run is then this player's alone. */
  end(reason?: string, fault?: unknown): void {
    if (this.status.phase === 'ended') return;
    this.link.send({ type: 'bye' });
    this.link.close();
    this.stretch = undefined;
    const { simulation, timeline, player } = this.host.runner;
    simulation.effects.audience = undefined;
    timeline.leave();
    if (this.status.match !== undefined)
      for (const { number } of simulation.players.all)
        if (number !== player) timeline.queue({ type: 'leave', player: number });
    const news = reason === undefined ? undefined : { count: (this.status.news?.count ?? 0) + 1, text: reason };
    this.status = { ...this.status, phase: 'ended', members: [], news };
    this.host.onChange(fault);
  }

  /** Call it when `isPaused` or `goal` has changed. */
  schedule(): void {
    const { host, stretch } = this;
    if (this.status.phase === 'ended') return;
    const isGiving = [...(stretch?.giving.values() ?? [])].some((each) => each.canSend || this.isRipe(each));
    const pointAt = host.isPaused ? Infinity : this.inputSender.dueAt;
    host.wake(this.work, Math.min(isGiving ? 0 : this.reportAt, this.tickAt(), pointAt) - host.now());
  }

  private hello(): Hello {
    const { game, simulation } = this.host.runner;
    const { build, name, seat, insists } = this;
    const { ticket, match } = this.status;
    const own = { build, name, seat, match, seats: game.players, tickRate: game.tickRate, tick: simulation.ticks };
    return { type: 'hello', protocol: PROTOCOL, ...ticket, insists, ...own };
  }

  /** When the coming tick should run. */
  private tickAt(): number {
    const { stretch, host } = this;
    if (!stretch?.lockstep || stretch.backlog <= 0) return Infinity;
    const { tick } = stretch.lockstep;
    const isWanted = tick < this.goal || [...stretch.giving.values()].some((giving) => tick < giving.tick);
    return isWanted || !host.isPaused ? Math.max(stretch.playout.dueAt(tick), this.throttle.restsUntil) : Infinity;
  }

  private isRipe(giving: Giving): boolean {
    return !giving.bytes && (this.stretch?.lockstep?.tick ?? -1) >= giving.tick;
  }

  /** Does at most one tick and a few pieces, so that messages are read between any two. */
  private readonly work = (): void => {
    const { host, inputSender } = this;
    const now = host.now();
    if (now >= this.reportAt) this.report(now);
    if (now >= inputSender.dueAt && !host.isPaused) inputSender.point(now);
    if (now >= this.tickAt()) {
      this.advance(this.stretch!);
      this.throttle.noteTick(now, host.now(), this.status.members, this.seat);
    }
    const giving = [...(this.stretch?.giving.values() ?? [])].find((each) => each.canSend || this.isRipe(each));
    while (giving?.canSend) this.link.send(giving.nextPiece());
    if (giving && !giving.bytes)
      this.guarded('The game could not be sent', () => (giving.bytes = packMatch(host.runner)));
    this.schedule();
  };

  private report(now: number): void {
    const { link, stretch, host, period } = this;
    this.reportAt = now + REPORT_MS;
    link.beat();
    if (!stretch?.lockstep || this.stretch !== stretch) return;
    const { tick } = stretch.lockstep;
    const { longest, mean } = link.roundTrip;
    const ahead = Math.ceil((longest + stretch.playout.buffer + SLACK_MS) / period) + 1;
    link.send(writePair(Frame.report, tick, host.isPaused ? Math.min(tick + ahead, this.goal) : tick + ahead));
    this.status.delay = Math.round(mean + stretch.playout.buffer / 2 + period / 2);
    if (stretch.backlog * period > FAR_BEHIND_MS)
      this.askForCheckpoint(host.isPaused ? undefined : 'This machine is too slow to keep up with the others.');
  }

  private advance(stretch: Stretch): void {
    const { host } = this;
    const lockstep = stretch.lockstep!;
    const [dueAt, turn] = [stretch.playout.dueAt(lockstep.tick), stretch.takeTurn()];
    host.runner.simulation.effects.audience = this.seat;
    try {
      const dropped = lockstep.run(turn);
      if (dropped) this.blame(lockstep, dropped);
    } catch (error) {
      return this.end(undefined, error);
    }
    const { tick } = lockstep;
    const hash = tick % COMPARE_PERIOD === 0 ? lockstep.noteHash() : undefined;
    host.onTick(dueAt, turn.filter(({ type }) => type === 'patch').length);
    if (hash && this.isHost) this.link.send({ type: 'hash', tick, hash });
    else if (hash) this.compare('own', tick, hash);
  }

  /** Where two players' commands break a tick only together, the later may be an honest one's. That costs nobody a seat. */
  private blame(lockstep: Lockstep, { players, reason, commands }: Dropped): void {
    this.tell(`A command from ${players.map((player) => this.nameOf(player)).join(' or ')} was left out: ${reason}`);
    for (const player of players) {
      if (!this.isHost || player === this.seat) continue;
      const theirs = commands.filter((command) => command.player === player);
      this.faults[player] = (this.faults[player] ?? 0) + 1;
      if (this.faults[player] % MOST_FAULTS === 0 && lockstep.breakAlone(theirs)) this.remove(player);
    }
  }

  private compare(whose: 'own' | 'hosts', tick: number, hash: string): void {
    if (!this.stretch?.hashes.note(whose, tick, hash)) return;
    this.isDifferent = true;
    this.askForCheckpoint("This game keeps coming out differently from the host's.");
  }

  /** If this happens too often, it leaves for that reason. */
  private askForCheckpoint(reason?: string): void {
    const now = this.host.now();
    if (reason) this.mendedAt = [...this.mendedAt.filter((at) => now - at < MENDS_MS), now];
    if (reason && this.mendedAt.length >= MOST_MENDS) return this.end(reason);
    // The room may have to go on from this very tick, if nobody else has the game by then.
    this.link.send(writePair(Frame.report, this.host.runner.simulation.ticks, 0));
    this.link.send({ type: 'ask' });
    this.interrupt('loading');
  }

  private interrupt(phase: RoomStatus['phase'], stretch?: Stretch): void {
    this.stretch = stretch;
    this.inputSender.setActing(false, this.host.now());
    this.change({ phase, progress: 0 });
  }

  private lose(isFinal: boolean): void {
    if (!isFinal) return this.interrupt(this.status.phase === 'queued' ? 'queued' : 'reconnecting');
    if (this.status.phase === 'queued') return this.end('No seat in the room has come free.');
    this.end(
      this.link.persists ? 'The connection to the room was lost.' : `No relay answers at ${this.request.relay}.`,
    );
  }

  private hear(message: ToPeer): void {
    const { stretch } = this;
    switch (message.type) {
      case 'welcome':
        [this.seat, this.insists] = [message.seat, true];
        return this.change({ phase: 'connecting', ticket: { room: message.room, secret: message.secret } });
      case 'code':
        this.change({ ticket: { ...this.status.ticket, room: message.room } });
        return this.isHost ? this.tell('The room has a new link and code, and the old ones let nobody in.') : undefined;
      case 'begin': {
        const taking = message.transfer === undefined ? undefined : new Taking(message.transfer);
        this.interrupt('loading', new Stretch(message.match, message.tick, this.period, taking));
        if (taking) return;
        if (message.match > FIRST_MATCH && message.match !== this.status.match)
          this.tell("Nobody has the room's earlier game any more, so this one takes its place.");
        return this.begin(this.host.runner);
      }
      case 'roster': {
        const { members, host, awaited } = message;
        if (awaited.length > 0) this.interrupt('waiting');
        return this.change({ members, host, awaited });
      }
      case 'hash':
        return this.compare('hosts', message.tick, message.hash);
      case 'want':
        return void stretch?.giving.set(message.transfer, new Giving(message.transfer, message.tick));
      case 'more': {
        const giving = stretch?.giving.get(message.transfer);
        return void (giving && giving.credit++);
      }
      case 'stop':
        return void stretch?.giving.delete(message.transfer);
      case 'differs':
        this.status.hasDiffered = true;
        return this.tell(
          `The game of ${this.nameOf(message.seat)} differed in ${describeDifference(message)}. It was mended.`,
        );
      case 'refused':
        if (message.passing === 'no seat yet') return this.queue();
        return message.passing && this.heirTries-- > 0 ? this.link.lose() : this.end(message.reason);
    }
  }

  /** It knocks again and again, until a seat is free or its holder is back. */
  private queue(): void {
    this.link.persists = true;
    this.change({ phase: 'queued' });
    this.link.lose();
  }

  private takeFrame(frame: Uint8Array): void {
    const { stretch, host, link } = this;
    if (frame[0] === Frame.turn) return stretch?.addTurn(frame, this.inputs, host.now());
    if (!stretch?.taking || stretch.lockstep) return;
    const { taking } = stretch;
    this.guarded('The game that was sent cannot be used', () => {
      const bytes = taking.take(frame);
      link.send({ type: 'got', transfer: taking.transfer });
      if (!bytes) return this.change({ progress: taking.progress });
      const runner = unpackMatch(host.runner, bytes);
      const difference = this.isDifferent ? firstDifference(host.runner, runner) : undefined;
      if (difference) {
        this.unmended = replayOf(host.runner);
        link.send({
          type: 'differs',
          tick: difference.tick,
          parts: difference.parts.slice(0, 30).map((part) => part.slice(0, 100)),
        });
      }
      link.send({ type: 'ready', transfer: taking.transfer });
      this.begin(runner);
    });
  }

  private begin(runner: Runner): void {
    const { host } = this;
    const { match } = this.stretch!;
    this.stretch!.playWith(runner);
    runner.player = this.seat;
    if (runner !== host.runner) host.adopt(runner, losesProgress(host.runner, runner, match === this.status.match));
    [this.isDifferent, this.reportAt] = [false, 0];
    this.inputSender.setActing(true, host.now());
    this.change({ phase: 'playing', progress: 1, match, replaced: host.replaced });
  }

  private guarded(failure: string, work: () => unknown): void {
    try {
      work();
      this.schedule();
    } catch (error) {
      this.end(`${failure}: ${(error as Error).message}`);
    }
  }

  private nameOf(seat: number): string {
    return this.status.members.find((member) => member.seat === seat)?.name || usualName(seat);
  }

  private change(changes: Partial<RoomStatus>): void {
    if (this.status.phase === 'ended') return;
    this.status = { ...this.status, ...changes };
    this.host.onChange();
  }
}
