import { InputError } from '../../config/input-error.ts';
import { download } from '../../page/download.ts';
import { Stored } from '../../page/storage.ts';
import type { RoomMember, RoomRequest, RoomStatus, Ticket } from '../../protocol/room.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import { readRoomCode } from '../../wire/room-code.ts';
import type { PartyHost } from './party-host.ts';
import { linkTo, relayAddress, rememberRoom } from './addresses.ts';
import { findSeat, holdSeat, leaveSeat, type KeptSeat } from './kept-seat.ts';
import { localSeats } from './local-seats.ts';
import { nameOf, offerToSave, RoomVeil } from './room-veil.ts';

/** The page's side of a room: its link, its messages, and coming back to it. */
export class Room {
  private readonly stored = new Stored<string>('name', (name) => typeof name === 'string', '');
  /** Another tab may store another name, so a seat keeps its own. */
  private ownName = this.stored.value;
  private readonly veil: RoomVeil;
  private entering?: Promise<Ticket>;
  /** That the game is played alone. It stays until the next try. */
  private warning?: HTMLElement;
  /** As of the last snapshot. */
  private last?: RoomStatus;

  /** @internal */
  constructor(private readonly player: PartyHost) {
    this.veil = new RoomVeil(player, () => void this.leave());
    player.run.onSnapshot.add((snapshot) => this.follow(snapshot));
    const options = { signal: player.port.lifetime };
    addEventListener('pagehide', () => this.withSeat(leaveSeat), options);
    addEventListener('pageshow', () => this.withSeat(holdSeat), options);
  }

  /** What the others see this player as. The browser keeps it. */
  get name(): string {
    return this.ownName;
  }

  set name(name: string) {
    this.stored.value = this.ownName = name;
    this.withSeat(holdSeat);
    if (this.player.room) void this.player.run.call('rename', name);
  }

  /** What to type to join the room that this page is in, such as `K7M2-Q9XA-4TRB`. */
  get code(): string | undefined {
    return this.player.room?.ticket?.room;
  }

  /** The address that joins it. */
  get link(): string | undefined {
    return this.code && linkTo(this.code, this.player.options.page);
  }

  /** Whether a room's game has taken the place of one that was being played here. */
  get hasReplacedGame(): boolean {
    return (this.last?.replaced ?? 0) > 0;
  }

  /** @internal */
  async host(): Promise<string> {
    const ticket = this.entering ? await this.entering : (this.player.room?.ticket ?? (await this.enter()));
    return linkTo(ticket.room, this.player.options.page);
  }

  /** Joins a room by its code or its link, as a person typed or pasted that. If it rejects, the game goes on alone. */
  async join(typed: string): Promise<void> {
    const code = readRoomCode(typed);
    if (!code) throw new InputError("That is not a room's whole code, which has twelve letters and digits.");
    if (code === this.code) return;
    const seat = findSeat(code);
    this.ownName = seat?.name ?? this.ownName;
    await this.enter({ room: code, secret: seat?.secret });
  }

  /** @internal The same for the code in the page's address. A refusal is shown. */
  async followLink(code: string): Promise<void> {
    await this.join(code).catch(({ message }: Error) => {
      if (self !== top) rememberRoom();
      if (this.last?.phase !== 'ended' || this.last.news) this.warn(message);
    });
  }

  /** The game goes on, with this player alone. */
  async leave(): Promise<void> {
    rememberRoom();
    if (this.player.room) await this.player.run.call('leaveRoom');
  }

  /** The host takes another player out of the room, which then has a new link and code. */
  remove(number: number): Promise<void> {
    return this.player.run.call('removeMember', number);
  }

  /** Offers the match's replay as a download, and if this game was mended, its replay from before that. */
  async saveReplays(): Promise<void> {
    const { match, unmended } = await this.player.run.call('roomReplays');
    const { name } = this.player.game;
    download({ path: `${name}-match.replay.json`, text: match });
    if (unmended) download({ path: `${name}-before-mending.replay.json`, text: unmended });
  }

  /** Offers each such game as a download, which opens as any saved game does. */
  async saveReplacedGames(): Promise<void> {
    for (const text of await this.player.run.call('replacedGames'))
      download({ path: `${this.player.game.name}-replaced.save.json`, text });
  }

  private withSeat(use: (seat: KeptSeat) => void): void {
    const { room, secret } = this.player.room?.ticket ?? {};
    if (room && secret) use({ room, secret, name: this.ownName });
  }

  private enter(ticket?: Ticket, heir?: RoomRequest['heir']): Promise<Ticket> {
    const { player } = this;
    const { run } = player;
    const work = async () => {
      const relay = relayAddress(player.options.relay);
      if (!relay)
        throw new InputError('This game names no relay. Give emberfield({ relay }) in vite.config its address.');
      this.warning?.remove();
      await run.call('prepareRooms');
      const entered = await run.call('enterRoom', { relay, name: this.name, ticket, heir });
      for (const { number } of localSeats(player).all.slice(1)) localSeats(player).remove(number);
      await run.shown(await run.call('resend'));
      return entered;
    };
    return (this.entering = work().finally(() => (this.entering = undefined)));
  }

  private follow({ room, player: seat }: TimedSnapshot): void {
    const { last, player } = this;
    this.last = room;
    this.veil.show(room);
    // A new worker knows nothing of the room.
    if (!room && last?.ticket && last.phase !== 'ended')
      this.enter(last.ticket, { match: last.match }).catch((error: Error) => this.warn(error.message));
    if (!room) return;
    const { ticket, news, phase } = room;
    if (ticket?.secret && (ticket.secret !== last?.ticket?.secret || ticket.room !== last.ticket.room)) {
      this.withSeat(holdSeat);
      rememberRoom(ticket.room);
    }
    if (phase === 'ended' && last?.phase === 'playing' && !news) rememberRoom();
    if (room.replaced > (last?.replaced ?? 0)) offerToSave(player, () => this.saveReplacedGames());
    const isNews = news && (news.count !== last?.news?.count || news.text !== last.news.text);
    if (isNews && phase !== 'ended') player.notify(news.text, 10);
    else if (isNews && !this.entering) this.warn(news.text);
    else if (phase === 'playing' && last?.phase === 'playing') this.tellChanges(last.members, room.members, seat);
  }

  private tellChanges(before: RoomMember[], now: RoomMember[], own: number): void {
    const statusIn = (members: RoomMember[], { seat }: RoomMember) =>
      members.find((each) => each.seat === seat)?.status;
    const lines = now.flatMap((member) => {
      const was = statusIn(before, member);
      if (member.seat === own || was === member.status) return [];
      if (member.status === 'away') return `${nameOf(member)} has lost the connection.`;
      return member.status !== 'joining' && was !== 'here' && was !== 'lagging' ? `${nameOf(member)} is here.` : [];
    });
    lines.push(...before.filter((member) => !statusIn(now, member)).map((member) => `${nameOf(member)} has left.`));
    if (lines.length > 0) this.player.notify(lines.join('\n'), 5);
  }

  private warn(reason: string): void {
    this.warning = this.player.notify(`${reason}\nYou are playing alone.`, Infinity, 'alert');
  }
}

const made = new WeakMap<PartyHost, Room>();

export function roomOf(player: PartyHost): Room {
  return made.get(player) ?? made.set(player, new Room(player)).get(player)!;
}
