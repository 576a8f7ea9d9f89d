// A helper thread. It sleeps on the board, and goes back to its event loop only to read its message.
import { instantiate } from './memory/kernel-module.ts';
import { Heap, type ChunkedKernel, type SharedHeap } from './memory/heap.ts';
import type { Game, RangeMirror } from './game/game.ts';
import { JobBoard, BoardWord, JobValue, LaneWord, CHECKPOINT_TASK, SPINS, type Work } from './threads/job-board.ts';
import type { SharedState, Message } from './threads/thread-pool.ts';
import { copyPieces } from './memory/checkpoint-arena.ts';

interface Place {
  board: SharedArrayBuffer;
  threads: number;
  lane: number;
}

export class Helper {
  private readonly sharedState: SharedState = {};
  private board!: JobBoard;
  private lane = 0;
  private heap!: Heap;
  private tasks: unknown[] = [];
  private mirror?: RangeMirror;

  constructor(
    private readonly game: Game,
    private readonly now: () => number,
  ) {}

  /** Reads a message, and then works until there is another. */
  receive({ number, parts }: Message): void {
    Object.assign(this.sharedState, parts);
    const { place, heap } = parts as { place?: Place; heap?: SharedHeap };
    if (place) [this.board, this.lane] = [new JobBoard(place.board, place.threads, this.now), place.lane];
    if (heap) {
      this.heap = new Heap({ ...heap, lane: this.lane });
      this.tasks = heap.modules.flatMap((module) => Object.values(instantiate(module, heap.memory)));
    }
    const { board, lane } = this;
    if (parts.world) this.mirror ??= this.game.ranges[0].createMirror(this.game, board, lane);
    this.mirror?.follow(this.sharedState, parts);
    Atomics.store(board.lanes[lane].words, LaneWord.message, number);
    Atomics.notify(board.lanes[lane].words, LaneWord.message);
    try {
      // The checks are put in place once, because that costs more than a chunk.
      const guard = this.game.createGuard?.();
      if (guard) guard.runRules(() => this.work(number));
      else this.work(number);
    } catch (error) {
      Atomics.store(board.words, BoardWord.failed, 1);
      board.raiseSignal();
      throw error;
    }
  }

  private work(message: number): void {
    const { words } = this.board;
    for (;;) {
      const job = Atomics.load(words, BoardWord.job);
      if (Atomics.load(words, BoardWord.message) !== message) return;
      this.board.takeChunks(job, this.lane, this.begin);
      let spins = SPINS;
      while (spins > 0 && Atomics.load(words, BoardWord.job) === job) spins--;
      if (spins > 0) continue;
      Atomics.add(words, BoardWord.sleepers, 1);
      Atomics.wait(words, BoardWord.job, job);
      Atomics.sub(words, BoardWord.sleepers, 1);
    }
  }

  private readonly begin = (): Work => {
    const { job } = this.board;
    const task = job[JobValue.task];
    if (task < 0) return this.mirror!.begin(this.game.ranges[-1 - task]);
    if (task === CHECKPOINT_TASK)
      return (first, end) =>
        copyPieces(this.heap, this.sharedState.arena as SharedArrayBuffer, job[JobValue.arguments], first, end);
    const values: number[] = [];
    for (let index = 0; index < job[JobValue.argumentCount]; index++) values.push(job[JobValue.arguments + index]);
    const { local } = this.heap;
    const kernel = this.tasks[task] as ChunkedKernel;
    return (first, end) => kernel(first, end, local, ...values);
  };
}
