// The memory of one world's physics, and the plan that tells the kernels where each part of it lies.
import { f32, i32, type FeatureMemory, type FeatureRegion, type World } from '../sim/index.ts';
import type { Settings } from './definition.ts';
import * as layout from './layout.ts';
import { JointWord, KindWord, PlanWord } from './layout.ts';

/** The most that a step may meet. */
interface Room {
  bodies: number;
  /** The rows of all kinds of bodies, with those that were destroyed in this tick. */
  rows: number;
  contacts: number;
  joints: number;
}

/** The bytes of each part of the working space. The engine's table of pools has two words for each kind's id. */
const WORKING_BYTES: [PlanWord, (room: Room) => number][] = [
  [PlanWord.pools, () => layout.KIND_IDS * 8],
  [PlanWord.blocks, () => layout.MOST_BLOCKS * layout.BLOCK_BYTES],
  [PlanWord.listed, ({ bodies }) => bodies * 4],
  [PlanWord.unsorted, ({ bodies }) => bodies * layout.BODY_BYTES],
  [PlanWord.unsortedBoxes, ({ bodies }) => bodies * 16],
  [PlanWord.unsortedPulls, ({ bodies }) => bodies * 16],
  [PlanWord.sorting, ({ bodies }) => bodies * 16 + layout.SORT_COUNTER_BYTES],
  [PlanWord.bodies, ({ bodies }) => (bodies + 1) * layout.BODY_BYTES],
  [PlanWord.boxes, ({ bodies }) => (bodies + 4) * 16],
  [PlanWord.keys, ({ bodies }) => (bodies + 8) * 4],
  [PlanWord.order, ({ bodies }) => bodies * 4],
  [PlanWord.velocities, ({ bodies }) => (bodies + (layout.MOST_BLOCKS + 1) * 4) * 16],
  [PlanWord.shifts, ({ bodies }) => (bodies + (layout.MOST_BLOCKS + 1) * 4) * 16],
  [PlanWord.pulls, ({ bodies }) => bodies * 32],
  [PlanWord.colours, ({ bodies }) => bodies * 8],
  [PlanWord.numbers, ({ rows }) => rows * 4],
  [PlanWord.impacts, ({ bodies }) => mostImpactsOf(bodies) * layout.ImpactValue.length * 8],
  [PlanWord.manifolds, ({ contacts }) => contacts * layout.MANIFOLD_BYTES],
  [PlanWord.manifoldLists, ({ contacts }) => contacts * layout.MANIFOLD_LISTS * 4],
  [PlanWord.batches, ({ contacts }) => contacts * layout.LANE_BYTES + layout.MOST_BLOCKS * layout.SPARE_BATCH_BYTES],
  [PlanWord.joints, ({ joints }) => (joints + 1) * layout.JOINT_BYTES],
  [PlanWord.jointSpace, ({ joints }) => joints * layout.JOINT_SPACE_BYTES],
  [PlanWord.doomed, ({ joints }) => joints * 4],
];

const LINE_BYTES = 64;
/** Beside its capacity, a pool has at most as many rows again for those destroyed in a tick, or this many. */
const SPARE_ROWS = 1024;
const inLines = (bytes: number) => Math.ceil(bytes / LINE_BYTES) * LINE_BYTES;
const sumOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number) =>
  items.reduce((sum, item) => sum + valueOf(item), 0);

export const mostImpactsOf = (bodies: number) => bodies + 256;
export const mostContactsOf = (weight: number) =>
  weight * layout.CONTACTS_TO_WEIGHT + layout.MOST_BLOCKS * layout.SPARE_CONTACTS;

export class Workspace {
  /** The plan, and after it the tables of the kinds and of their parts. Both views are of this step. */
  words!: Int32Array;
  floats!: Float32Array;
  /** The word at which the tables of each begin. */
  readonly firstKind = layout.PLAN_WORDS;
  readonly firstJointKind: number;
  readonly firstPart: number;
  readonly kept: FeatureRegion<Int32Array>;
  /** A checkpoint may have more kept contacts than its bodies leave room for. */
  leastKept = 0;
  private readonly tables: FeatureRegion<Int32Array>;
  private readonly sleepers: FeatureRegion<Int32Array>[];
  /** What the working space was last sized for. */
  private room!: Room;
  private readonly scratch: { readonly address: number };

  constructor(
    readonly world: World,
    readonly memory: FeatureMemory,
    public settings: Settings,
  ) {
    const { bodies, joints } = settings;
    this.firstJointKind = this.firstKind + bodies.length * KindWord.length;
    this.firstPart = this.firstJointKind + joints.length * JointWord.length;
    this.tables = memory.reserve(i32, this.firstPart + sumOf(bodies, ({ parts }) => parts?.table.length ?? 0));
    this.kept = memory.reserve(i32, () =>
      Math.max((this.roomNow().contacts * 2 * layout.KEPT_BYTES) / 4, this.leastKept),
    );
    this.sleepers = [4, 1, 1].map((words) => memory.reserve(i32, () => (this.roomNow().bodies + 4) * words));
    this.scratch = memory.reserveScratch(() => {
      const room = (this.room = this.roomNow());
      return sumOf(WORKING_BYTES, ([, bytesOf]) => inLines(bytesOf(room)));
    });
  }

  get plan(): number {
    return this.tables.address;
  }

  /** Whether the memory has stayed where it was since `open`. */
  get isOpen(): boolean {
    return this.words === this.tables.values;
  }

  /** Some words of the plan, which last from step to step. */
  read(first: PlanWord, count: number): Int32Array {
    return this.tables.values.slice(first, first + count);
  }

  /** Takes its views anew, and writes the plan's addresses. */
  open(): void {
    const { tables, room, memory } = this;
    const words = (this.words = tables.values);
    this.floats = memory.view(f32, tables.address, words.length);
    let { address } = this.scratch;
    for (const [word, bytesOf] of WORKING_BYTES) {
      words[word] = address;
      address += inLines(bytesOf(room));
    }
    words.set(
      this.sleepers.map((region) => region.address),
      PlanWord.sleeperBoxes,
    );
    words[PlanWord.kept] = this.kept.address;
    words[PlanWord.solids] = this.world.tiles.address;
    memory.listPools(words[PlanWord.pools]);
  }

  /** Calls a kernel that takes the plan, and then `values`. */
  call(kernel: string, ...values: number[]): number {
    return this.memory.call(kernel, this.plan, ...values);
  }

  /** The same on all threads, for stretches of 0 to `count`. */
  run(kernel: string, count: number, grain: number, ...values: number[]): number {
    return count > 0 ? this.memory.run(kernel, { count, grain, values: [this.plan, ...values] }) : 0;
  }

  private roomNow(): Room {
    const { world, settings } = this;
    const mostOf = ({ kind }: Pick<Settings['bodies'][number], 'kind'>) =>
      Math.max(world.pool(kind).capacity, world.pool(kind).alive);
    return {
      bodies: sumOf(settings.bodies, mostOf),
      rows: sumOf(settings.bodies, (sort) => mostOf(sort) * 2 + SPARE_ROWS),
      contacts: mostContactsOf(sumOf(settings.bodies, (sort) => mostOf(sort) * sort.weight)),
      joints: sumOf(settings.joints, mostOf),
    };
  }
}
