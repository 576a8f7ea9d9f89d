import { InputError } from '../../config/input-error.ts';
import { usualName } from '../../formats/events.ts';
import { download } from '../../page/download.ts';
import { Stored } from '../../page/storage.ts';
import type { RoomMember, RoomStatus, Ticket } from '../../protocol/room.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import type { PartyHost } from './party-host.ts';
import { linkTo, relayAddress, urlWithRoom } from './addresses.ts';
import { localSeats } from './local-seats.ts';
import { RoomVeil } from './room-veil.ts';

const CODE = /^[\w-]{22}$/;

const nameOf = ({ name, seat }: RoomMember) => name || usualName(seat);

/** A seat's secret outlasts a reload of its tab, and no other tab has it. Where storage is blocked, a reload takes a new seat. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** The page's side of a room: its link, its messages, and coming back to it. */
export class Room {
  private readonly stored = new Stored<string>('name', (name) => typeof name === 'string', '');
  private readonly veil: RoomVeil;
  private entering?: Promise<Ticket>;
  /** The warning that the game is played alone stays until something takes its place. */
  private hasWarned = false;
  /** As of the last snapshot. */
  private last?: RoomStatus;

  /** @internal */
  constructor(private readonly player: PartyHost) {
    this.veil = new RoomVeil(player, () => void this.leave());
    player.run.onSnapshot.add((snapshot) => this.follow(snapshot));
  }

  /** What the others see this player as. The browser keeps it. */
  get name(): string {
    return this.stored.value;
  }

  set name(name: string) {
    this.stored.value = name;
    if (this.player.room) void this.player.run.call('rename', name);
  }

  /** The address that joins the room that this page is in. */
  get link(): string | undefined {
    const code = this.player.room?.ticket?.room;
    return code && linkTo(code);
  }

  /** @internal */
  async host(): Promise<string> {
    const ticket = this.entering ? await this.entering : (this.player.room?.ticket ?? (await this.enter()));
    return linkTo(ticket.room);
  }

  /** @internal A refusal is shown, and the game goes on alone. */
  async join(code: string): Promise<void> {
    try {
      if (!CODE.test(code)) throw new InputError("The link's room code is not whole. Copy all of the link.");
      await this.enter({ room: code, secret: tabStorage()?.getItem(`emberfield/seat/${code}`) ?? undefined });
    } catch (error) {
      if (this.last?.phase !== 'ended' || this.last.news) this.warn((error as Error).message);
    }
  }

  /** The game goes on, with this player alone. */
  async leave(): Promise<void> {
    history.replaceState(history.state, '', urlWithRoom());
    if (this.player.room) await this.player.run.call('leaveRoom');
  }

  /** The host takes another player out of the room, which then has a new link. */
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

  private enter(ticket?: Ticket, isHeir?: boolean): Promise<Ticket> {
    const { player } = this;
    const { run } = player;
    const work = async () => {
      const relay = relayAddress(player.relay);
      if (!relay)
        throw new InputError('This game names no relay. Give emberfield({ relay }) in vite.config its address.');
      await run.call('prepareRooms');
      const entered = await run.call('enterRoom', { relay, name: this.name, ticket, isHeir });
      for (const { number } of localSeats(player).all.slice(1)) localSeats(player).remove(number);
      await run.shown(await run.call('resend'));
      if (this.hasWarned) player.notify('You are in the room.', 3);
      this.hasWarned = false;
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
      this.enter(last.ticket, true).catch((error: Error) => this.warn(error.message));
    if (!room) return;
    const { ticket, news, phase } = room;
    if (ticket?.secret && (ticket.secret !== last?.ticket?.secret || ticket.room !== last.ticket.room)) {
      tabStorage()?.setItem(`emberfield/seat/${ticket.room}`, ticket.secret);
      history.replaceState(history.state, '', urlWithRoom(ticket.room));
    }
    if (phase === 'ended' && (last?.phase === 'playing' || last?.phase === 'mending') && !news)
      history.replaceState(history.state, '', urlWithRoom());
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
    this.hasWarned = true;
    this.player.notify(`${reason}\nYou are playing alone.`, Infinity, 'alert');
  }
}

const made = new WeakMap<PartyHost, Room>();

export function roomOf(player: PartyHost): Room {
  return made.get(player) ?? made.set(player, new Room(player)).get(player)!;
}
