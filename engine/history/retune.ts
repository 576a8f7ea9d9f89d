import type { ConfigValue } from '../config/values.ts';
import type { LogEntry } from '../formats/events.ts';
import { fitBuffer, MAX_RECORDS, RECORD_WORDS } from '../protocol/records.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import { packPicture } from '../runner/packer.ts';
import type { Runner } from '../runner/runner.ts';

/** Of a ghost: the share of its opacity that it keeps, and how far it is turned to white, of 255. */
const [FAINTNESS, PALENESS] = [0.3, 140];

/** Changes to the past of a run, with how its present looked before them. */
export class Retune {
  /** Where the last change was made. */
  tick = 0;
  private earliest = Infinity;
  private readonly log: LogEntry[];
  private readonly end: number;
  private ghosts?: ReturnType<typeof packPicture>;
  /** A newer request cancels an older one's work, but not its value. */
  private readonly wanted = new Map<string, ConfigValue>();

  constructor(private readonly runner: Runner) {
    ({ log: this.log, end: this.end } = runner.recording());
  }

  want(tick: number, path: string, value: ConfigValue): void {
    this.tick = tick;
    this.wanted.set(path, value);
  }

  *run(): Generator<void> {
    const { runner, tick } = this;
    if (!this.ghosts) {
      yield* runner.seek(this.end);
      this.ghosts = packGhosts(runner);
    }
    yield* runner.seek(tick);
    this.earliest = Math.min(this.earliest, tick);
    for (const [path, value] of this.wanted) runner.patch(path, value);
    this.wanted.clear();
    yield* runner.seek(this.end);
  }

  /** Brings back the run as it was. */
  *discard(): Generator<void> {
    const { runner, earliest, log, end } = this;
    if (earliest > end) return;
    yield* runner.seek(earliest);
    runner.rewriteFuture(log.slice(runner.timeline.cursor), end);
    yield* runner.seek(end);
  }

  /** Adds the earlier outcome to a snapshot of the present. */
  haunt(snapshot: Snapshot): Snapshot {
    const { ghosts } = this;
    const records = snapshot.records + (ghosts?.sprites ?? 0);
    if (!ghosts || snapshot.tick !== this.end || records > MAX_RECORDS) return snapshot;
    const buffer = fitBuffer(snapshot.buffer, records);
    const words = new Uint32Array(buffer);
    words.set(new Uint32Array(snapshot.buffer, 0, snapshot.records * RECORD_WORDS));
    words.set(new Uint32Array(ghosts.buffer, 0, ghosts.sprites * RECORD_WORDS), snapshot.records * RECORD_WORDS);
    return {
      ...snapshot,
      buffer,
      records,
      ghosts: ghosts.layers.map((batch) => ({ ...batch, first: batch.first + snapshot.records })),
    };
  }
}

/** The whole world, because the new outcome's camera may be anywhere. */
function packGhosts({ simulation }: Runner) {
  const { x, y } = simulation.world.camera;
  const side = 2 * Math.max(simulation.world.width, simulation.world.height);
  const picture = packPicture(
    simulation,
    { zoom: 1, sight: { x, y, width: side, height: side } },
    new ArrayBuffer(0),
    false,
  );
  const bytes = new Uint8Array(picture.buffer);
  for (let at = 0; at < picture.sprites * RECORD_WORDS * 4; at += RECORD_WORDS * 4) {
    bytes[at + 23] *= FAINTNESS;
    bytes[at + 26] = PALENESS;
  }
  return picture;
}
