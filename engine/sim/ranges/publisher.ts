// Tells helper threads of the moment at which ranges are about to run.
import type { Tick } from '../game/tick.ts';
import { flatNamesOf, type VariableValues } from '../rules/variables.ts';
import type { JobBoard } from '../threads/job-board.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';
import type { World } from '../world.ts';
import { ChangeLog } from './change-log.ts';
import { CommandBuffer } from './command-buffer.ts';
import { sharedBy, tickStateOf, type RangeState } from './tick-state.ts';

/** Helpers outlive a world, and remember how far they have read. */
const logs = new WeakMap<JobBoard, ChangeLog>();

export class Publisher {
  private readonly note = new CommandBuffer();
  private readonly parts = {} as RangeState;
  /** What each part was made from. */
  private readonly revisions = new Map<string, unknown>();

  /** Returns nothing if they can't be told, and must sit this job out. */
  publish(tick: Tick, threadPool: ThreadPool): JobBoard | undefined {
    const { note, parts } = this;
    const { world } = tick;
    const { game, config } = world.sources;
    const [board, { arrays }] = [threadPool.board!, threadPool.sharedMemory!];
    if (tick.config !== config.tree) return undefined;
    const values = flatNamesOf(game.variables).map((name) => (tick.variables as VariableValues)[name]);
    if (values.some((value) => typeof value === 'object' && !arrays.includes(value as never))) return undefined;

    const log = logs.get(board) ?? new ChangeLog();
    logs.set(board, log);
    this.updateParts(world, board, log);
    threadPool.publish({ ...parts, arrays });

    note.clear();
    note.writeNumber(log.end);
    note.write(tickStateOf(tick, arrays));
    if (note.length > board.lanes[0].commandBuffer.length) return undefined;
    board.lanes[0].commandBuffer.set(note.values.subarray(0, note.length));
    return board;
  }

  private updateParts(world: World, board: JobBoard, log: ChangeLog): void {
    const { parts } = this;
    const { heap, config, sprites } = world.sources;
    if (this.isNew('config', config.revision)) parts.config = config.checkpoint();
    const isNewWorld = this.isNew('world', heap.sharedState);
    if (isNewWorld) {
      const { scene, look, kindIds, firstGeneration } = world.plan;
      const plan = { scene: { ...scene, entities: [] }, look, kindIds, firstGeneration };
      parts.world = { heap: heap.sharedState!, manifest: sprites.manifest, plan };
    }

    const features = sharedBy(world, 'message');
    let startsAnew = isNewWorld;
    const outdated = features.filter(({ key, shared: { revision, changes }, state }) => {
      if (revision) return this.isNew(key, revision(state));
      const news = changes!.take(state);
      if (news?.length) startsAnew ||= !log.append(board, key, news);
      return !news;
    });
    if (startsAnew) parts.log = { ring: log.ring, start: (log.start = log.end) };
    for (const { key, shared, state } of startsAnew ? features : outdated)
      parts[key] = { value: shared.read(state), since: log.end };
  }

  private isNew(name: string, revision: unknown): boolean {
    const isNew = this.revisions.get(name) !== revision;
    this.revisions.set(name, revision);
    return isNew;
  }
}
