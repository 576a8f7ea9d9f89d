import type { ConfigValues } from '../config/values.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { SoundCue } from '../formats/sound-cue.ts';
import type { ThreadStatus } from '../formats/threads.ts';
import type { Scenery } from '../formats/scene.ts';
import type { Channels } from './channels.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { Inspection } from './editing.ts';
import type { HistoryStatus, JournalUpdate, WorkerSettings } from './history.ts';
import type { RoomStatus } from './room.ts';
import type { CameraPose, Size } from './view.ts';
import type { Readings } from './probes.ts';

/** A run of records that one mesh draws. */
export interface Batch {
  first: number;
  count: number;
  /** The point of the layer's sight that the records' positions are relative to. Near the camera, so that floats stay precise. */
  originX: number;
  originY: number;
  /** No side of any of its sprites is longer, in world pixels. Only a layer's entities have it. */
  largest?: number;
  /** Likewise: whether the layer's upright tiles are among them, and whether any of them may have an outline. */
  hasTiles?: boolean;
  hasOutlines?: boolean;
}

export interface BurstBatch extends Batch {
  /** The most particles in any of its bursts. */
  stride: number;
}

export interface PoolUse {
  count: number;
  /** A pool that grows has none. */
  capacity?: number;
  refused: number;
}

/** The run's config at a tick, and what follows from that and the scene. It is sent only when it changed. */
export interface RunConfig {
  scene: string;
  look: Look;
  /** Each value as last chosen. */
  values: ConfigValues;
  /** The same, but with the earlier value of each that waits for a restart. */
  acting: ConfigValues;
  /** What of the art and the map is not supported or not used. */
  notes: string[];
}

/** What one view shows of one tick. */
export interface Picture extends Channels {
  /** Its records. Where the heap is shared they lie in `shared` instead, until the next snapshot is asked for. */
  buffer: ArrayBuffer;
  shared?: Uint32Array;
  records: number;
  /** One for each layer. */
  layers: Batch[];
  /** For each layer: the shapes and the loose sprites that the game drew. */
  shapes: Batch[];
  marks: Batch[];
  /** For each layer: the shadows and rings under its sprites. */
  ovals: Batch[];
  /** The pictures of each of the map's object layers. */
  scenery: (Batch & Omit<Scenery, 'pictures' | 'within'>)[];
  /** The texts in sight, each with its `TextValue`s. Only the page has fonts, so it lays them out. */
  texts: { words: string[]; values: Float64Array };
  /** One for each emitter. */
  emitters: BurstBatch[];
  sprites: number;
  particles: number;
  /** The team from whose view things are hidden, if any are. */
  team?: number;
  /** What the game's `hud` gave. A further view has it only if it names its player. */
  hud?: unknown;
  /** Where the entity that the view follows is, and where it was a tick before. */
  followed?: [now: CameraPose, before: CameraPose];
}

/** All that the main thread needs to show one tick. */
export interface Snapshot extends Picture {
  /** For each layer, how it looked before the past was retuned. */
  ghosts?: Batch[];
  /** Those of the further views whose turn it is. */
  others: (Picture & { id: number })[];
  tick: number;
  /** The world's time in seconds, and how much of it the last tick added. */
  time: number;
  dt: number;
  state: string;
  world: Size;
  camera: CameraPose & { previous: CameraPose; shaking: number };
  kinds: Record<string, PoolUse>;
  threads: ThreadStatus;
  /** Those who are there, each with what the game's `focus` gave, and the number of the one whom this is for. */
  players: { number: number; name: string; focus: number }[];
  player: number;
  /** The scene that the run started with. */
  firstScene: string;
  /** How many scenes were loaded, restarts included. */
  loads: number;
  sounds: SoundCue[];
  music?: string;
  /** The game's events since the last snapshot, and how many more did not fit. */
  events: { name: string; payload: unknown }[];
  droppedEvents: number;
  /** It was packed with none of the game's code, which has failed. So it has no HUD. */
  isBare: boolean;
  /** The ticks since the last snapshot. */
  timings: TickTiming[];
  tuning?: RunConfig;
}

export interface Fault {
  message: string;
  stack?: string;
  /** The world from before the tick that failed can be saved. */
  canSave: boolean;
}

/** A snapshot with what the worker's clock adds. */
export interface TimedSnapshot extends Snapshot {
  /** Rises with every tick, patch and restart. A call's result is on screen once its revision is. */
  revision: number;
  running: boolean;
  /** When this was sent and when its tick was due, as `performance.timeOrigin + performance.now()`, and the milliseconds between ticks. */
  sentAt: number;
  dueAt: number;
  period: number;
  /** The share of the intended tick rate that the worker keeps up: below 1, the game is slowed. */
  pace: number;
  fault?: Fault;
  room?: RoomStatus;
  /** The scene is being edited, and no game runs. */
  isPreview: boolean;
  readings?: Readings;
  inspection?: Inspection;
  history: HistoryStatus;
  journal: JournalUpdate;
  settings: WorkerSettings;
  /** The size of the simulation's WebAssembly memory. */
  heapBytes: number;
}
