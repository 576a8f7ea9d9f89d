// What the page and the worker share about a room.

/** The name of the `meta` element in which a page gives its relay's address. */
export const RELAY_META = 'emberfield-relay';

/** The same for the page that its invitations lead to, where that is not itself. */
export const PAGE_META = 'emberfield-page';

export const offInRoom = (what: string) => `${what} is off in a room, where all play one game. Leave the room first.`;

/** The room that a snapshot's run is in, if it is in one. */
export const roomIn = ({ room }: { room?: RoomStatus }) => (room?.phase === 'ended' ? undefined : room);

/** A room's code lets anyone in. With the secret, it gives a seat back. */
export interface Ticket {
  room: string;
  secret?: string;
}

export interface RoomRequest {
  relay: string;
  name: string;
  /** With none, a room is opened for the run. */
  ticket?: Ticket;
  /** This worker takes the place of one that was in the room, and has its run. */
  heir?: Pick<RoomStatus, 'match'>;
}

/** One who has a seat in a room. */
export interface RoomMember {
  seat: number;
  name: string;
  status: 'here' | 'joining' | 'lagging' | 'away';
}

/** How things stand in a room, for one who is in it or just was. */
export interface RoomStatus {
  /** While `queued`, the room is full until a lost player has left. While `waiting`, nobody who has the game is there to give it. */
  phase: 'connecting' | 'queued' | 'waiting' | 'loading' | 'playing' | 'reconnecting' | 'ended';
  /** The share of a checkpoint that has come. */
  progress: number;
  ticket?: Ticket;
  members: RoomMember[];
  host: number;
  /** While `waiting`: the seats of those who have the game. */
  awaited: number[];
  /** Which of the room's matches the run is, once it is one. */
  match?: number;
  /** How many runs of this page a room's game has taken the place of. Each can still be saved. */
  replaced: number;
  /** The milliseconds from a press to the tick that has it. */
  delay: number;
  /** The last thing that the person should be told, and how many there have been. */
  news?: { count: number; text: string };
  /** The games have differed, so there are replays of that to save. */
  hasDiffered?: boolean;
}

/** What the worker exposes once `prepareRooms` has loaded it. */
export interface RoomService {
  /** Resolves once the run is the room's. If it rejects, the run goes on alone. */
  enterRoom(request: RoomRequest): Promise<Ticket>;
  /** The run goes on alone. */
  leaveRoom(): void;
  rename(name: string): void;
  removeMember(seat: number): void;
  /** The texts of replays of the match: as it stands, and as this peer had it before it was last mended. */
  roomReplays(): { match: string; unmended?: string };
  /** The texts of saved games of the runs that a room's game has taken the place of. */
  replacedGames(): string[];
}
