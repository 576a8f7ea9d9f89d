// The helper threads of a worker, as the tick's thread sees them. It never waits for one to come: it works on every job itself,
// and whoever is there takes a share.
import type { ThreadLimit, ThreadStatus } from '../../formats/threads.ts';
import type { Column } from '../basics/number-types.ts';
import { JobBoard, BoardWord, JobValue, LaneValue, LaneWord, MAX_CHUNKS, type Work } from './job-board.ts';
import { Rest } from './rest.ts';

/** What helpers must know, by name. A part is sent again when it is another object. */
export type SharedState = Record<string, unknown>;

/** A helper's first message also has its lane and the board. */
export interface Message {
  number: number;
  parts: SharedState;
}

export interface HelperHandle {
  post(message: Message): void;
  stop(): void;
}

/** How threads are made and timed where the game runs. */
export interface Platform {
  /** The threads to use, with the tick's own, and why that is 1 if it is. */
  threads: number;
  limit?: ThreadLimit;
  now(): number;
  /** Starts a thread that runs a `Helper` for the same game. */
  launch(onGone: () => void): HelperHandle;
  /** Whether a job waits for helpers that are on their way. A command line wants that, and a page would freeze. */
  isPatient?: boolean;
  /** Whether helpers take part also where they don't help, as a test of threads needs. */
  isTireless?: boolean;
  /** A helper took a chunk and never finished it, so the state is half changed. This may end the thread, in place of an exception. */
  onLost?(error: Error): void;
}

/** A helper is given up after this many waits with no sign of life. They are counted, so a laptop's sleep is only one. */
const [WAIT_MS, MOST_WAITS] = [50, 60];
const LAST_JOB = 0x3fffffff;

interface Member {
  handle: HelperHandle;
  lane: JobBoard['lanes'][number];
  /** The last message that it was sent, and all that it has been told. */
  sent: number;
  told: SharedState;
}

export class ThreadPool {
  /** The milliseconds so far inside jobs, of waiting for helpers there, and of each thread's work. */
  readonly meter: { parallel: number; waiting: number; busy: number[] } = { parallel: 0, waiting: 0, busy: [] };
  /** The threads that a heap must have room for. */
  size: number;
  /** It exists from the first large scene on, while there are helpers. */
  board?: JobBoard;
  /** The shared memory that heaps and array variables use one after another, since a browser is slow to free one. */
  sharedMemory?: { memory: WebAssembly.Memory; snapshotBytes: number; arrays: readonly Column[]; user?: object };
  /** See ./checkpoint-arena.ts. */
  arena?: SharedArrayBuffer;
  /** Whether a job is under way. What the tick's thread does inside one, it does alone. */
  isBusy = false;
  readonly rest = new Rest();
  private limit?: ThreadLimit;
  private members: Member[] = [];
  private sharedState: SharedState = {};
  private message = 1;
  private isMessageDue = false;
  private job = 0;

  constructor(readonly platform: Platform) {
    ({ threads: this.size, limit: this.limit } = platform);
  }

  get canShare(): boolean {
    return this.limit !== 'unisolated' && this.limit !== 'memory';
  }

  /** The threads that have loaded, with the tick's own. */
  private get running(): number {
    return this.members.reduce((sum, { lane }) => sum + Math.sign(Atomics.load(lane.words, LaneWord.message)), 1);
  }

  /** How many threads work for a heap, and why no more do. */
  statusOf(heap: object): ThreadStatus {
    const { running } = this;
    if (this.limit) return { running: 1, limit: this.limit };
    if (this.sharedMemory?.user !== heap) return { running: 1, limit: 'small' };
    if (this.rest.isResting) return { running, limit: 'resting' };
    return running < this.size ? { running, limit: 'loading' } : { running };
  }

  start(): void {
    const { size, platform } = this;
    if (this.board || size < 2) return;
    const board = (this.board = new JobBoard(new SharedArrayBuffer(JobBoard.bytesFor(size)), size, platform.now));
    this.meter.busy = board.lanes.map(() => 0);
    this.members = board.lanes.slice(1).map((lane) => {
      const member: Member = { lane, sent: 0, told: {}, handle: platform.launch(() => this.forget(member)) };
      return member;
    });
  }

  /** Ends every helper. The tick's thread goes on alone. */
  stop(limit: ThreadLimit): void {
    for (const { handle } of this.members.splice(0)) handle.stop();
    [this.size, this.limit, this.board, this.sharedMemory] = [1, limit, undefined, undefined];
  }

  /** No helper takes a chunk until it has these parts. */
  publish(parts: SharedState): void {
    for (const name in parts) {
      if (this.sharedState[name] === parts[name]) continue;
      this.sharedState[name] = parts[name];
      if (!this.isMessageDue) this.message++;
      this.isMessageDue = true;
    }
  }

  /**
   * Runs `work` over 0 to `count` on all threads, in chunks of a multiple of `grain`, and returns the sum of its results. Helpers
   * know the work by `task` and `values`. `serve` grants their requests.
   */
  run(task: number, values: readonly number[], count: number, grain: number, work: Work, serve?: () => void): number {
    const { meter, platform } = this;
    const board = this.board!;
    const { words, job, lanes } = board;
    this.sendMessages(board);
    const start = platform.now();
    const chunk = Math.ceil(count / MAX_CHUNKS / grain) * grain;
    const chunks = Math.ceil(count / chunk);
    job[JobValue.task] = task;
    job[JobValue.count] = count;
    job[JobValue.chunk] = chunk;
    job[JobValue.argumentCount] = values.length;
    job.set(values, JobValue.arguments);
    for (const { values: done } of lanes) done[LaneValue.busy] = done[LaneValue.chunks] = done[LaneValue.sum] = 0;
    Atomics.store(words, BoardWord.pending, chunks);
    const number = this.announce(board, chunks);
    this.isBusy = true;
    try {
      board.takeChunks(number, 0, () => work);
    } catch (error) {
      this.stop('lost'); // helpers may still be at work
      throw error;
    }
    const finished = platform.now();
    this.join(board, serve);
    this.isBusy = false;
    const end = platform.now();
    meter.parallel += end - start;
    meter.waiting += end - finished;
    let [sum, most] = [0, 0];
    for (let lane = 0; lane < lanes.length; lane++) {
      meter.busy[lane] += lanes[lane].values[LaneValue.busy];
      sum += lanes[lane].values[LaneValue.sum];
      most = Math.max(most, lanes[lane].values[LaneValue.chunks]);
    }
    if (!platform.isTireless && this.running > 1) this.rest.noteJob(end - start, most / chunks);
    return sum;
  }

  private announce({ words }: JobBoard, chunks: number): number {
    const number = (this.job = (this.job % LAST_JOB) + 1);
    Atomics.store(words, BoardWord.chunks, chunks);
    words.fill(number, BoardWord.open, BoardWord.open + chunks);
    Atomics.store(words, BoardWord.job, number);
    if (Atomics.load(words, BoardWord.sleepers) > 0) Atomics.notify(words, BoardWord.job);
    return number;
  }

  private join({ words }: JobBoard, serve?: () => void): void {
    for (let waits = 0; ;) {
      const signal = Atomics.load(words, BoardWord.signal);
      if (Atomics.load(words, BoardWord.pending) === 0) return;
      serve?.();
      if (JobBoard.waitWhile(words, BoardWord.signal, signal, WAIT_MS)) waits = 0;
      if (++waits < MOST_WAITS && !Atomics.load(words, BoardWord.failed)) continue;
      this.stop('lost');
      const error = new Error('A helper thread stopped in the middle of its work.');
      this.platform.onLost?.(error);
      throw error;
    }
  }

  /** A helper that has not read its last message gets no more, so none piles up for one that never loads. */
  private sendMessages(board: JobBoard): void {
    const { sharedState, message, platform } = this;
    if (this.isMessageDue) Atomics.store(board.words, BoardWord.message, message);
    this.isMessageDue = false;
    const late = this.members.filter(
      ({ sent, lane }) => sent < message && Atomics.load(lane.words, LaneWord.message) === sent,
    );
    if (late.length === 0) return;
    for (const member of late) {
      const news = Object.entries(sharedState).filter(([name, part]) => member.told[name] !== part);
      const place = { board: board.buffer, threads: this.size, lane: board.lanes.indexOf(member.lane) };
      member.handle.post({
        number: message,
        parts: { ...Object.fromEntries(news), ...(member.sent === 0 && { place }) },
      });
      [member.sent, member.told] = [message, { ...sharedState }];
    }
    if (!platform.isPatient) return;
    this.announce(board, 0);
    for (const member of late) {
      const { words } = member.lane;
      const read = Atomics.load(words, LaneWord.message);
      if (read < message) JobBoard.waitWhile(words, LaneWord.message, read, WAIT_MS * MOST_WAITS);
    }
  }

  /** Whatever chunk it had is missed by `join`. */
  private forget(member: Member): void {
    member.handle.stop();
    this.members = this.members.filter((other) => other !== member);
    if (this.members.length === 0 && this.board) this.limit = 'lost';
  }
}
