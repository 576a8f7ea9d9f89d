import { LAGGING_MS, MAX_MESSAGE, PROTOCOL, SILENT_MS } from '../wire/limits.ts';
import { readToRelay, type Hello } from '../wire/messages.ts';
import { Connection, Refusal, type RelayClock, type Socket } from './connection.ts';
import type { Member } from './member.ts';
import { Room, SWEEP_MS } from './room.ts';

/** The most rooms that a relay has at one time, and the most of them that one address has opened. */
export interface RelayLimits {
  rooms: number;
  roomsPerAddress: number;
}

export const DEFAULT_LIMITS: RelayLimits = { rooms: 500, roomsPerAddress: 20 };
/** It takes this many connections for each room that it takes, in all and from one address. */
const CONNECTIONS_FOR_ROOM = 10;

/** Long enough for a tab that was reloaded to be found silent. */
const CONTEST_MS = LAGGING_MS + SWEEP_MS * 2;

export const OVERSIZED = `This game sent a message of over ${MAX_MESSAGE} bytes.`;

/** What a socket's owner calls. */
export interface SocketEvents {
  message(data: string | Uint8Array): void;
  close(): void;
  /** Ends the connection, and tells the peer why. */
  refuse(reason: string): void;
}

/** Rooms, and the connections to them. It orders and forwards input, runs no game, and stores nothing. It knows no network. */
export class Relay {
  private readonly rooms = new Set<Room>();
  private readonly connections = new Map<Connection, { room: Room; member: Member } | undefined>();
  private stopSweeping?: () => void;

  constructor(
    private readonly clock: RelayClock,
    private readonly limits = DEFAULT_LIMITS,
  ) {}

  get load(): { rooms: number; connections: number } {
    return { rooms: this.rooms.size, connections: this.connections.size };
  }

  accept(socket: Socket, address: string): SocketEvents {
    const { connections, limits } = this;
    const connection = new Connection(socket, this.clock, address);
    const refuse = (reason: string) => this.end(connection, new Refusal(reason));
    connections.set(connection, undefined);
    this.stopSweeping ??= this.clock.after(SWEEP_MS, this.sweep);
    const own = [...connections.keys()].filter((each) => each.address === address);
    if (connections.size > limits.rooms * CONNECTIONS_FOR_ROOM) refuse('The relay has too many connections.');
    else if (own.length > limits.roomsPerAddress * CONNECTIONS_FOR_ROOM)
      refuse('The relay has too many connections from your network.');
    return { message: (data) => this.receive(connection, data), close: () => this.end(connection), refuse };
  }

  close(): void {
    this.stopSweeping?.();
    for (const room of this.rooms) room.end();
    for (const connection of this.connections.keys()) connection.close();
    this.rooms.clear();
    this.connections.clear();
  }

  private receive(connection: Connection, data: string | Uint8Array): void {
    connection.silence = 0;
    const seated = this.connections.get(connection);
    this.attempt(connection, () => {
      if (connection.isWaiting) return connection.charge(data.length);
      if (typeof data !== 'string') return seated!.room.receiveFrame(seated!.member, data);
      const bytes = Buffer.byteLength(data);
      if (bytes > MAX_MESSAGE) throw new Refusal(OVERSIZED);
      if (seated) seated.room.receive(seated.member, readToRelay(data), bytes);
      else this.greet(connection, data);
    });
  }

  /** Whatever goes wrong with a peer's message ends its own connection, and no other. */
  private attempt(connection: Connection, work: () => void): void {
    try {
      if (!connection.isClosed) work();
    } catch (error) {
      this.end(
        connection,
        error instanceof Refusal ? error : new Refusal('This game sent a message that the relay cannot read.'),
      );
    }
  }

  private greet(connection: Connection, json: string): void {
    const { protocol = PROTOCOL } = JSON.parse(json);
    if (protocol !== PROTOCOL) throw new Refusal('The relay is of another version of Emberfield than this game.');
    const hello = readToRelay(json);
    if (hello.type !== 'hello') throw new Refusal('This game is in no room.');
    if (hello.room === undefined) this.checkSpace(connection.address);
    connection.isWaiting = this.roomFor(hello)?.isContested(hello) ?? false;
    if (!connection.isWaiting) return this.seat(connection, hello);
    this.clock.after(CONTEST_MS, () => this.attempt(connection, () => this.seat(connection, hello)));
  }

  private checkSpace(address: string): void {
    const { rooms, roomsPerAddress } = this.limits;
    if (this.rooms.size >= rooms) throw new Refusal('The relay has no space for another room.');
    if ([...this.rooms].filter(({ opener }) => opener === address).length >= roomsPerAddress)
      throw new Refusal(
        'Your network has as many rooms as the relay allows it. An empty one closes after ten minutes.',
      );
  }

  private seat(connection: Connection, hello: Hello): void {
    connection.isWaiting = false;
    const room = hello.room === undefined ? new Room(this.clock, hello, connection.address) : this.roomFor(hello);
    if (!room) throw new Refusal('That room is closed, or the code is old or wrong.');
    this.rooms.add(room);
    this.connections.set(connection, { room, member: room.admit(connection, hello) });
  }

  private roomFor({ room: code, secret }: Hello): Room | undefined {
    const [rooms, bytes] = [[...this.rooms], secret && Buffer.from(secret)];
    return rooms.find((room) => room.code === code) ?? rooms.find((room) => code && bytes && room.holderOf(bytes));
  }

  private end(connection: Connection, refusal?: Refusal): void {
    const seated = this.connections.get(connection);
    this.connections.delete(connection);
    if (seated?.member.connection === connection) seated.room.drop(seated.member, refusal);
    connection.close(refusal);
  }

  private readonly sweep = (): void => {
    for (const connection of this.connections.keys())
      if (connection.isClosed || ++connection.silence * SWEEP_MS > SILENT_MS) this.end(connection);
    for (const room of this.rooms) {
      if (room.sweep()) continue;
      room.end();
      this.rooms.delete(room);
    }
    const isIdle = this.rooms.size + this.connections.size === 0;
    this.stopSweeping = isIdle ? undefined : this.clock.after(SWEEP_MS, this.sweep);
  };
}
