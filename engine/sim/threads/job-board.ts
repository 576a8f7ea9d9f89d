// The shared memory through which the tick's thread hands out a job, and its helpers take chunks of it. This is fork and join,
// with each thread starting on a stretch of its own, which keeps rows in one core's cache, and then stealing from the others.
// Each thread has a lane, and lane 0 is the tick's own.
import { MAX_THREADS } from '../../formats/threads.ts';

/** A job is cut into at most this many chunks. */
export const MAX_CHUNKS = 256;
/** A thread looks this many times for what it waits for before it sleeps, which takes about 50 µs. Waking it would take as long. */
export const SPINS = 10_000;

/** The task that copies columns into a checkpoint. Kernels have lower numbers. */
export const CHECKPOINT_TASK = 1_000_000;

/** The board's 32-bit words. Those that different threads write lie in different cache lines. */
export enum BoardWord {
  /** The number of the latest job, from 1, and how many chunks it has. */
  job = 0,
  chunks,
  /** The number of the message that a helper must have read to take part. */
  message,
  sleepers = 16,
  /** The chunks that are not done. */
  pending = 32,
  /** A helper raises this to wake the tick's thread, when it has finished a job or asks for something. */
  signal,
  /** 1 once a kernel has failed on a helper. */
  failed,
  /** Five words for each of 64 kinds: what the tick's thread has made ready for its point queries. */
  ready = 48,
  /** A word for each chunk: the job's number until a thread takes it. */
  open = ready + 64 * 5,
  /** `LANE_WORDS` for each lane. */
  lanes = open + MAX_CHUNKS,
}

export enum LaneWord {
  /** The number of the last message that it has read. */
  message,
  /** What it waits for the tick's thread to do, or 0. */
  request,
  /** How many values are in its pipe. */
  piped,
}

export const MOST_ARGUMENTS = 12;

/** The 64-bit floats that describe a job. */
export enum JobValue {
  /** A kernel's number or, from −1 down, that of a game's own function. */
  task,
  count,
  chunk,
  argumentCount,
  arguments,
  length = arguments + MOST_ARGUMENTS,
}

/** What a lane has done of a job: the milliseconds that it worked, its number of chunks, and the sum of their results. */
export enum LaneValue {
  busy,
  chunks,
  sum,
  /** How far it has read the log of changes, which lasts from job to job. */
  logRead,
}

const [LANE_WORDS, LANE_VALUES] = [16, 8];
/** The values in the note that goes with a job, and in each helper's pipe back. */
const BUFFER_VALUES = 16_384;
const WORD_BYTES = (BoardWord.lanes + MAX_THREADS * LANE_WORDS) * 4;

export type Work = (first: number, end: number) => number | void;

export class JobBoard {
  readonly words: Int32Array;
  readonly job: Float64Array;
  /** For each lane, its words, its values and its command buffer. Lane 0's command buffer is the job's note. */
  readonly lanes: { words: Int32Array; values: Float64Array; commandBuffer: Float64Array }[];

  static bytesFor(threads: number): number {
    return WORD_BYTES + (JobValue.length + threads * (LANE_VALUES + BUFFER_VALUES)) * 8;
  }

  constructor(
    readonly buffer: SharedArrayBuffer,
    threads: number,
    private readonly now: () => number,
  ) {
    this.words = new Int32Array(buffer, 0, BoardWord.lanes);
    this.job = new Float64Array(buffer, WORD_BYTES, JobValue.length);
    this.lanes = Array.from({ length: threads }, (_, lane) => {
      const values = WORD_BYTES + (JobValue.length + lane * (LANE_VALUES + BUFFER_VALUES)) * 8;
      return {
        words: new Int32Array(buffer, (BoardWord.lanes + lane * LANE_WORDS) * 4, LANE_WORDS),
        values: new Float64Array(buffer, values, LANE_VALUES),
        commandBuffer: new Float64Array(buffer, values + LANE_VALUES * 8, BUFFER_VALUES),
      };
    });
  }

  /**
   * Works on a job's chunks until none is open. The job may be over by now: then no chunk has its number. Once a chunk is taken
   * the job can't end, so only then does `begin` read it.
   */
  takeChunks(job: number, lane: number, begin: () => Work): void {
    const { words, lanes } = this;
    const chunks = Atomics.load(words, BoardWord.chunks);
    const start = Math.floor((lane * chunks) / lanes.length);
    const own = Math.floor(((lane + 1) * chunks) / lanes.length) - start;
    let [work, since, sum, done] = [undefined as Work | undefined, 0, 0, 0];
    for (let step = 0; step < chunks; step++) {
      const chunk = step < own ? start + step : (start + own - 1 - step + chunks) % chunks;
      const word = BoardWord.open + chunk;
      if (words[word] !== job || Atomics.compareExchange(words, word, job, 0) !== job) continue;
      if (!work) [since, work] = [this.now(), begin()];
      const first = chunk * this.job[JobValue.chunk];
      sum += work(first, Math.min(first + this.job[JobValue.chunk], this.job[JobValue.count])) ?? 0;
      done++;
    }
    if (done === 0) return;
    lanes[lane].values[LaneValue.busy] = this.now() - since;
    lanes[lane].values[LaneValue.chunks] = done;
    lanes[lane].values[LaneValue.sum] = sum;
    if (Atomics.sub(words, BoardWord.pending, done) === done && lane > 0) this.raiseSignal();
  }

  raiseSignal(): void {
    Atomics.add(this.words, BoardWord.signal, 1);
    Atomics.notify(this.words, BoardWord.signal);
  }

  /** Spins and then sleeps until a word is no longer `value`. Returns false if `ms` passed first. */
  static waitWhile(words: Int32Array, word: number, value: number, ms: number): boolean {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(words, word) !== value) return true;
    return Atomics.wait(words, word, value, ms) !== 'timed-out';
  }
}
