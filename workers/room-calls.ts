// The worker in a room. It is loaded when a room is first opened or joined.
import { InputError } from '../engine/config/input-error.ts';
import { checkOverride, type Override } from '../engine/config/overrides.ts';
import { checkPlayers } from '../engine/formats/payloads.ts';
import { replayOf } from '../engine/history/replays.ts';
import { offInRoom, type RoomRequest, type RoomService, type Ticket } from '../engine/protocol/room.ts';
import type { GameService } from '../engine/protocol/service.ts';
import { buildOf } from '../engine/room/build.ts';
import type { Dial } from '../engine/room/link.ts';
import { Peer } from '../engine/room/peer.ts';
import { stateToSave, writeSavedGame } from '../engine/runner/recordings.ts';
import type { Scheduler } from './clock.ts';
import type { Session } from './session.ts';

/** How a worker reaches a relay, and the name of its own file. */
export interface Network {
  dial(address: string): Dial;
  file: string;
}

const browserNetwork = (): Network => ({
  file: location.pathname.split('/').at(-1)!,
  dial: (address) => (events) => {
    const socket = Object.assign(new WebSocket(address), { binaryType: 'arraybuffer' as const });
    [socket.onopen, socket.onclose] = [events.open, events.close];
    socket.onmessage = ({ data }) => events.message(typeof data === 'string' ? data : new Uint8Array(data));
    return socket;
  },
});

/** The calls that would make one peer's game another than the rest have, by what they are for. */
const OFF_IN_ROOM = {
  Rewinding: ['seek', 'measure', 'retune', 'swap', 'findChange'],
  Editing: ['preview', 'play', 'edit', 'useScene'],
  Restarting: ['restart', 'newGame'],
  'Opening a file': ['load', 'openReplay'],
  'Changing the speed': ['setTimeScale'],
} satisfies Record<string, (keyof GameService)[]>;

const refusals = Object.fromEntries(
  Object.entries(OFF_IN_ROOM).flatMap(([what, names]) =>
    names.map((name) => [name, () => Promise.reject(new InputError(offInRoom(what)))]),
  ),
);

/** Gives the text of a saved game. */
type SaveWriter = () => string;

export function roomCalls(
  service: GameService,
  session: Session,
  scheduler: Scheduler,
  network = browserNetwork(),
): RoomService {
  let stay: Stay | undefined;
  const replaced: SaveWriter[] = [];
  return {
    async enterRoom(request) {
      await session.tasks.whenIdle(() => {});
      const { runner, preview } = session;
      checkPlayers(runner.game);
      session.refuseAfterFault();
      if (runner.game.players < 2) throw new InputError('This game is for one player. Give defineGame "players".');
      if (preview) throw new InputError('A scene that is being edited cannot be shared. Play it first.');
      stay?.peer.end();
      stay = new Stay(service, session, scheduler, network, request, replaced);
      return stay.entered;
    },
    leaveRoom: () => stay?.peer.end(),
    rename: (name) => stay?.peer.rename(name),
    removeMember: (seat) => stay?.peer.remove(seat),
    roomReplays: () => ({ match: replayOf(session.runner), unmended: stay?.peer.unmended }),
    replacedGames: () => replaced.map((write) => write()),
  };
}

/** A fault of `hud` or `draw` that lasts is told again after so many milliseconds. */
const RETELL_MS = 30_000;

/** A call that waits for the room. */
interface Waiter {
  isDone(): boolean;
  resolve(): void;
  reject(error: Error): void;
}

/** A session's time in one room. Meanwhile this is its clock, and answers those of its calls that a room changes. */
class Stay {
  readonly peer: Peer;
  readonly entered: Promise<Ticket>;
  readonly pace = 1;
  dueAt = 0;
  private quietUntil = 0;
  private waiters: Waiter[] = [];
  private readonly patches = { sent: 0, run: 0 };
  private readonly restore: () => void;

  constructor(
    service: GameService,
    private readonly session: Session,
    scheduler: Scheduler,
    network: Network,
    request: RoomRequest,
    replaced: SaveWriter[],
  ) {
    const { runner, clock } = session;
    this.peer = new Peer(
      {
        get runner() {
          return session.runner;
        },
        get isPaused() {
          return session.settings.paused;
        },
        get replaced() {
          return replaced.length;
        },
        dial: network.dial(request.relay),
        now: () => scheduler.now(),
        wake: (callback, ms) => scheduler.wake(callback, ms),
        adopt(next, isLoss) {
          if (isLoss) replaced.push(writeSavedGame.bind(undefined, stateToSave(session.runner)));
          session.begin(next, { isForeign: true });
        },
        onTick: (dueAt, patches) => this.onTick(dueAt, patches),
        onChange: (fault) => this.onChange(fault),
      },
      buildOf(runner, network.file),
      request,
    );
    // A run that was rewound goes on from there.
    if (runner.timeline.isInPast) runner.onTakeover?.();
    runner.replaceFuture();
    clock.setRunning(false);
    const own = { ...service };
    this.restore = () => {
      session.clock = clock;
      for (const name in refusals) Reflect.deleteProperty(service, name);
      Object.assign(service, own);
    };
    Object.assign(service, refusals, this.calls());
    Object.assign(session, { clock: this, retune: undefined }).settings.timeScale = 1;
    this.entered = this.until(() => this.peer.status.phase === 'playing').then(() => this.peer.status.ticket!);
    this.onChange();
  }

  get period(): number {
    return this.peer.period;
  }

  get running(): boolean {
    return this.peer.status.phase === 'playing' && !this.session.settings.paused;
  }

  /** A hidden page plays on, so only a pause counts, and the peer reads that itself. */
  setRunning(): void {
    const { fault, runner } = this.session;
    if (fault && runner.isBroken) this.bear(fault.message);
    else if (fault) this.peer.end();
    else this.peer.schedule();
  }

  /** The game's `hud` or `draw` has failed, perhaps for what another player sent. They only read, so the match goes on. */
  private bear(message: string): void {
    const { session, peer } = this;
    const { ticks } = session.runner.simulation;
    [session.fault, session.runner.isBroken] = [undefined, false];
    if (ticks < this.quietUntil) return;
    this.quietUntil = ticks + RETELL_MS / peer.period;
    peer.tell(`The game goes on, but a part of it can't be shown: ${message}`);
  }

  setPeriod(): void {}

  private calls(): Partial<GameService> {
    const { peer, session } = this;
    const patch = (path: string, value: Override) => this.patch(path, value);
    return {
      patch,
      patchPresent: patch,
      queue(events) {
        for (const event of events) {
          try {
            if (event.type !== 'join' && event.type !== 'leave') peer.act(event);
          } catch (error) {
            peer.tell(`Not sent: ${(error as Error).message}`);
          }
        }
      },
      step: async (ticks) => {
        const goal = (peer.goal = session.runner.simulation.ticks + ticks);
        session.setPaused(true);
        await this.until(() => session.runner.simulation.ticks >= goal);
        return session.changed();
      },
    };
  }

  /** The value goes to the relay as input does, and acts when it comes back. */
  private async patch(path: string, given: Override): Promise<number> {
    const { peer, session, patches } = this;
    const { library, simulation } = session.runner;
    const value = checkOverride(library.vocabulary.settings, path, given);
    if (!peer.isHost && simulation.config.chosen()[path] === value) return session.changed();
    if (peer.status.phase !== 'playing') throw new InputError('Nothing can be tuned until the room is reached.');
    peer.act({ type: 'patch', path, value });
    const sent = (patches.sent = Math.max(patches.sent, patches.run) + 1);
    await this.until(() => patches.run >= sent || !this.running);
    return session.changed();
  }

  private until(isDone: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => (isDone() ? resolve() : this.waiters.push({ isDone, resolve, reject })));
  }

  private onTick(dueAt: number, patches: number): void {
    this.dueAt = dueAt;
    this.patches.run += patches;
    this.session.ticked();
    this.release();
  }

  private onChange(fault?: unknown): void {
    const { session, peer } = this;
    const { phase, news } = (session.room = peer.status);
    if (phase !== 'playing') this.patches.sent = 0;
    this.release();
    if (phase === 'ended') {
      this.restore();
      if (fault) session.fail(fault);
      for (const { reject } of this.waiters.splice(0)) reject(new InputError(news?.text ?? 'The room was left.'));
    }
    session.changed();
  }

  private release(): void {
    const done = this.waiters.filter(({ isDone }) => isDone());
    this.waiters = this.waiters.filter((waiter) => !done.includes(waiter));
    for (const { resolve } of done) resolve();
  }
}
