import { InputType, Frame, readPair, withHead } from '../wire/frames.ts';
import { AWAY_MS, LAGGING_MS, MAX_MESSAGE, RETURN_MS } from '../wire/limits.ts';
import type { Build, Hello, ToPeer, ToRelay } from '../wire/messages.ts';
import { newRoomCode } from '../wire/room-code.ts';
import { Refusal, type Connection, type RelayClock } from './connection.ts';
import { Member } from './member.ts';
import { Transfers } from './transfers.ts';
import { Turns } from './turns.ts';

/** The milliseconds between two calls of `sweep`. */
export const SWEEP_MS = 250;

/** A match that is this much behind another's is not gone on from while that one may come back. */
const STALE_MS = 15_000;

const OTHER_BUILD: Record<keyof Build, string> = {
  game: 'This link is for another game.',
  engine: 'The room runs on another version of Emberfield.',
  code: "The room runs another build of the game's code.",
  scenes: "The room's scenes differ from this game's.",
  art: "The room's art or maps differ from this game's.",
};

const joining = ({ name }: Member) => withHead([InputType.join], Buffer.from(name));

/** Who is in a match, who hosts it, and who needs the game from whom. */
export class Room {
  /** It lets anyone in. */
  code = newRoomCode();
  private readonly seats: (Member | undefined)[];
  private readonly turns: Turns;
  private readonly transfers = new Transfers();
  private build: Build;
  /** How many games were begun in it. */
  private match = 0;
  private host?: Member;
  /** It was last asked for a checkpoint in vain. */
  private slacker?: Member;
  private roster = '';
  private occupiedAt: number;

  constructor(
    private readonly clock: RelayClock,
    { build, seats, tickRate }: Hello,
    /** The address of the one who opened it. */
    readonly opener: string,
  ) {
    [this.build, this.seats, this.occupiedAt] = [build, new Array(seats).fill(undefined), clock.now()];
    const wanted = () => Math.max(0, ...this.connected.map(({ isReady, wants }) => (isReady ? wants : 0)));
    this.turns = new Turns(clock, 1000 / tickRate, wanted, (turn) => this.broadcast(turn));
  }

  /** One who was away while the code changed comes back with the old one, so a seat's secret finds its room alone. */
  holderOf(secret: Buffer): Member | undefined {
    return this.seats.find((member) => member?.owns(secret));
  }

  /** Whether a peer has the secret of one who still seems to be there. It is a reload if that one falls silent, and else a copy of the tab. */
  isContested(hello: Hello): boolean {
    return this.ownSeatOf({ ...hello, insists: true }) !== this.ownSeatOf(hello);
  }

  /** Gives a peer its own seat back, or a free one. Throws if it may not come in. */
  admit(connection: Connection, hello: Hello): Member {
    const own = this.ownSeatOf(hello);
    // When all have reloaded after a change of the game, the room follows them.
    if (own && this.connected.every((other) => other === own)) this.build = hello.build;
    const unlike = (Object.keys(OTHER_BUILD) as (keyof Build)[]).find((part) => hello.build[part] !== this.build[part]);
    if (unlike) throw new Refusal(OTHER_BUILD[unlike], 'other build');
    const member = own ?? new Member(this.freeSeat(hello));
    if (member.connection) this.disconnect(member, new Refusal('Your seat was taken up in another window.'));
    this.seats[member.seat] = Object.assign(member, { connection, name: hello.name, tick: hello.tick, wants: 0 });
    member.hasMatch = own !== undefined && hello.match === this.match;
    member.mayBegin ||= hello.room === undefined;
    connection.send({ type: 'welcome', room: this.code, secret: member.secret, seat: member.seat });
    this.roster = '';
    this.settle();
    return member;
  }

  /** Throws for what a peer may not send. */
  receiveFrame(member: Member, frame: Uint8Array): void {
    const { turns } = this;
    if (frame[0] === Frame.piece) return this.transfers.pass(member, frame, this.clock.now());
    member.connection!.charge(frame.length);
    if (frame[0] === Frame.report) {
      [member.tick, member.wants] = readPair(frame);
      return turns.wake();
    }
    if (frame[0] !== Frame.input || !(frame[1] <= InputType.patch) || frame.length > MAX_MESSAGE)
      throw new Refusal('This game sent input that the relay does not take.');
    if (frame[1] === InputType.patch && member !== this.host) throw new Refusal('Only the host may tune the game.');
    if (member.isReady) turns.take(member.seat, frame.subarray(1));
  }

  /** The same for a message of so many bytes. */
  receive(member: Member, message: ToRelay, bytes: number): void {
    if (message.type === 'got' && this.transfers.acknowledge(member, message.transfer)) return;
    member.connection!.charge(bytes);
    switch (message.type) {
      case 'ping':
        return member.connection!.send({ type: 'pong', at: message.at });
      case 'hash':
        return member === this.host ? this.broadcast(message, member) : undefined;
      case 'differs':
        return this.broadcast({ ...message, seat: member.seat });
      case 'name':
        member.name = message.name;
        if (member.isPlaying) this.turns.take(member.seat, joining(member));
        break;
      case 'ask':
        // One that is alone with the game has nobody to ask, and goes on from its own.
        this.suspend(member);
        break;
      case 'ready':
        if (this.transfers.finish(member, message.transfer)) this.makeReady(member);
        break;
      case 'remove':
        if (member !== this.host) throw new Refusal('Only the host may remove a player.');
        this.remove(this.seats[message.seat]);
        break;
      case 'bye':
        this.expel(member);
        break;
      case 'hello':
        throw new Refusal('This game is in a room already.');
    }
    this.settle();
  }

  /** A member's connection has ended, or ends now. One that is refused loses its seat. */
  drop(member: Member, refusal?: Refusal): void {
    if (refusal) this.expel(member, refusal);
    else this.disconnect(member);
    this.settle();
  }

  /** Does all that waits on time. Returns whether the room still stands. */
  sweep(): boolean {
    const now = this.clock.now();
    for (const member of this.members) {
      if (member.connection?.isClosed) this.disconnect(member);
      if (!member.connection && this.isRunning && (member.missed += SWEEP_MS) > AWAY_MS) this.unseat(member);
    }
    this.slacker = this.transfers.dropStuck(now)[0] ?? this.slacker;
    this.settle();
    if (this.connected.length > 0) this.occupiedAt = now;
    return this.members.length > 0 && now - this.occupiedAt <= RETURN_MS;
  }

  end(): void {
    this.turns.stop();
    for (const { connection } of this.members) connection?.close();
  }

  private get members(): Member[] {
    return this.seats.filter((member) => member !== undefined);
  }

  private get connected(): Member[] {
    return this.members.filter(({ connection }) => connection);
  }

  private get isRunning(): boolean {
    return this.connected.some(({ isReady }) => isReady);
  }

  private ownSeatOf({ secret, insists }: Hello): Member | undefined {
    const own = secret && this.holderOf(Buffer.from(secret));
    return own && (insists || !own.connection || this.isSilent(own)) ? own : undefined;
  }

  /** A seat whose player has gone is given away last. */
  private freeSeat({ room, seat }: Hello): number {
    const { seats } = this;
    const empty = room === undefined && seat < seats.length ? seat : seats.indexOf(undefined);
    const free = empty >= 0 ? empty : seats.findIndex((member) => !member!.connection && !member!.isPlaying);
    if (free >= 0) return free;
    const isLeaving = this.members.some((member) => !member.connection || this.isSilent(member));
    throw new Refusal(
      `The room is full: this game takes ${seats.length} players.`,
      isLeaving ? 'no seat yet' : undefined,
    );
  }

  private isSilent({ connection }: Member): boolean {
    return connection!.silence * SWEEP_MS > LAGGING_MS;
  }

  private isLagging(member: Member): boolean {
    return this.isSilent(member) || (this.turns.tick - member.tick) * this.turns.period > LAGGING_MS;
  }

  /** Finds a game for each who lacks one, and a host, and tells everyone how things stand. */
  private settle(): void {
    const awaited = this.isRunning ? [] : this.resume();
    for (const taker of this.connected) {
      const giver = !taker.isReady && !this.transfers.has(taker) && this.giver();
      if (!giver) continue;
      if (taker.checkpoints.spend(this.clock.now()))
        this.transfers.start(taker, giver, { match: this.match, tick: this.turns.tick }, this.clock.now());
      else this.expel(taker, new Refusal('This game needed too many checkpoints from the others.'));
    }
    // A host who is away keeps the role for as long as their player is in the game.
    if (!this.host?.isPlaying) this.host = this.connected.find(({ isReady }) => isReady);
    const members = this.members.flatMap((member) => {
      const { seat, name, connection, isReady, isPlaying } = member;
      const status = !connection ? 'away' : !isReady ? 'joining' : this.isLagging(member) ? 'lagging' : 'here';
      return connection || isPlaying || awaited.includes(member) ? [{ seat, name, status } as const] : [];
    });
    const host = this.host?.seat ?? members[0]?.seat ?? 0;
    const roster = { type: 'roster', members, host, awaited: awaited.map(({ seat }) => seat) } as const;
    if (JSON.stringify(roster) !== this.roster) this.broadcast(roster);
    this.roster = JSON.stringify(roster);
  }

  /** The host's game is the one that counts, unless it would keep the taker waiting. */
  private giver(): Member | undefined {
    const cost = (member: Member) =>
      Number(member === this.slacker) * 4 + Number(this.isLagging(member)) * 2 + Number(member !== this.host);
    return this.connected.filter(({ isReady }) => isReady).sort((a, b) => cost(a) - cost(b))[0];
  }

  /**
   * Nobody is playing. The room goes on from whoever has the latest of the match. If those are away, it returns them, and waits. Once
   * nobody has the match, one who was in it may begin another. A newcomer's game never takes its place.
   */
  private resume(): Member[] {
    const { connected, turns, clock } = this;
    const holders = this.members.filter(
      ({ hasMatch, connection, awaySince }) => hasMatch && (connection || clock.now() - awaySince <= RETURN_MS),
    );
    const latest = Math.min(Math.max(...holders.map(({ tick }) => tick)), turns.tick);
    const current = holders.filter(({ tick }) => (latest - tick) * turns.period <= STALE_MS);
    const founder =
      holders.length > 0 ? current.find(({ connection }) => connection) : connected.find(({ mayBegin }) => mayBegin);
    if (founder) this.goOnFrom(founder);
    else if (holders.length === 0)
      for (const member of connected) this.expel(member, new Refusal('Nobody who has the game is left in the room.'));
    return founder ? [] : current;
  }

  private goOnFrom(founder: Member): void {
    const { turns } = this;
    if (!founder.hasMatch) {
      this.match++;
      for (const member of this.members) member.hasMatch = false;
    }
    turns.startAt(founder.tick);
    founder.connection!.send({ type: 'begin', match: this.match, tick: founder.tick });
    // Its game may have other players than the room has.
    this.seats.forEach((member, seat) => {
      turns.add(seat, Uint8Array.of(member === founder || member?.isPlaying ? InputType.release : InputType.leave));
      if (member?.isPlaying) this.seat(member);
    });
    this.makeReady(founder);
  }

  private makeReady(member: Member): void {
    Object.assign(member, { isReady: true, hasMatch: true, mayBegin: true, wants: 0 });
    this.seat(member);
  }

  private seat(member: Member): void {
    member.isPlaying = true;
    this.turns.add(member.seat, joining(member));
  }

  private unseat(member: Member): void {
    if (member.isPlaying) this.turns.add(member.seat, Uint8Array.of(InputType.leave));
    member.isPlaying = false;
  }

  private suspend(member: Member): void {
    if (member.isReady) this.turns.add(member.seat, Uint8Array.of(InputType.release));
    member.isReady = false;
    this.transfers.forget(member);
  }

  private disconnect(member: Member, refusal?: Refusal): void {
    member.connection?.close(refusal);
    this.suspend(member);
    [member.connection, member.awaySince, member.missed] = [undefined, this.clock.now(), 0];
  }

  private expel(member: Member, refusal?: Refusal): void {
    this.disconnect(member, refusal);
    this.unseat(member);
    this.seats[member.seat] = undefined;
  }

  /** The code changes, or the one who was removed could open the link again. */
  private remove(member?: Member): void {
    if (!member) return;
    this.expel(member, new Refusal('The host removed you from the room.'));
    this.code = newRoomCode();
    this.broadcast({ type: 'code', room: this.code });
  }

  private broadcast(message: ToPeer | Uint8Array, except?: Member): void {
    for (const member of this.seats) if (member !== except) member?.connection?.send(message);
  }
}
