import type { GameOutline } from '../assets/outline.ts';
import type { GameFiles } from '../assets/game-files.ts';
import type { Settings } from '../config/schema.ts';
import type { Amount } from '../config/amount.ts';
import type { ConfigValues } from '../config/values.ts';
import type { SourceFile } from '../formats/source-file.ts';
import type { EditEvent, TickEvent } from '../formats/events.ts';
import type { EmitterDefinition, LayerDefinition, PostDefinition, TextDefinition } from '../formats/look.ts';
import type { BodyForm } from '../formats/body.ts';
import type { Vocabulary } from '../formats/scene.ts';
import type { TickTiming } from '../profile/timings.ts';
import type {
  Baked,
  EmitterTrial,
  Figure,
  Hit,
  HookEffects,
  LoadCheck,
  PickRequest,
  Placed,
  Placement,
  PreviewRequest,
  Settled,
} from './editing.ts';
import type { Handover, Progress, Takeover } from './history.ts';
import type { RoomService } from './room.ts';
import type { TimedSnapshot } from './snapshot.ts';
import type { Projected } from '../layouts/projection.ts';
import type { Size, ViewRequest } from './view.ts';
import type { Override } from '../config/overrides.ts';
import type { Watch, Probe, Finding } from './probes.ts';
import type { Excerpt, TrialPlan, TrialProgress } from './trials.ts';

/** How to start a run, as a URL or a command line says it. */
export interface RunOptions {
  /** Default: the game's own. */
  scene?: string;
  /** Default: the scene's own. */
  state?: string;
  seed: number;
  /** `path=value` pairs. */
  set?: readonly string[];
}

export interface KindDescription {
  layer: string;
  sprite: string;
  measure: 'size' | 'radius';
  foot: number;
  body?: BodyForm;
  ownFields: string[];
  isRegion: boolean;
  isInternal: boolean;
  spans?: boolean;
  defaults: Record<string, Amount | undefined>;
  /** The field by which its look colours it, and the colours. */
  team?: { field: string; tints: readonly Amount[] };
}

/** A game as data: all that the player and the editor know of it. */
export interface GameDescription {
  name: string;
  view: Size & Projected;
  tickRate: number;
  /** The most players that it takes. */
  players: number;
  /** The scene and the seed that the run started with. */
  scene: string;
  seed: number;
  /** The names of all its scenes, and the one that its code starts with. */
  scenes: string[];
  firstScene: string;
  settings: Settings;
  actions: Record<string, readonly string[]>;
  commands: string[];
  /** The names of its features that have a channel, and of those that the editor can look into. */
  channels: string[];
  inspected: string[];
  /** The kinds that have weight: a drag pulls them, and they can settle. */
  pulled: string[];
  /** The overlays that its own features draw. */
  overlays: string[];
  /** Each variable's `typeof`, which is `object` for an array, or `data` for lists and objects. */
  variables: Record<string, string>;
  kinds: Map<string, KindDescription>;
  /** The names that its scenes may use. */
  vocabulary: Vocabulary;
  layers: Record<string, LayerDefinition>;
  emitters: Record<string, EmitterDefinition>;
  texts: Record<string, TextDefinition>;
  post: PostDefinition;
  /** Each state's systems. */
  states: Record<string, string[]>;
}

/** An entity's handle as `id`, and its fields: numbers, or for some a text or a list of points. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the caller knows each field's type
export type EntityRow = Record<string, any>;

/** An entity as a view gets it. */
export interface SeenEntity {
  handle: number;
  kind: string;
  /** The name of the frame or animation that it shows. */
  sprite: string;
  fields: EntityRow;
}

export interface LookRequest extends PickRequest {
  kinds?: readonly string[];
}

/** A call that needs the world to stand still waits for any step or seek that is under way. */
type Turn<Result> = Result | Promise<Result>;

/** What the worker exposes. Calls that change what is shown return the revision that will show it. */
export interface GameService extends EditingService, RoomService {
  /** Loads the calls of `RoomService`. */
  prepareRooms(): Promise<void>;
  /** Shows that the worker is alive. */
  ping(): Progress | undefined;
  outline(): GameOutline;
  init(files: GameFiles, options: RunOptions): GameDescription | Promise<GameDescription>;
  /** Takes a buffer to fill, and spare ones for further views. Answers after the next tick, or at once if something else changed. */
  nextSnapshot(buffer: ArrayBuffer, view: ViewRequest, spares?: ArrayBuffer[]): Promise<TimedSnapshot>;
  setView(view: ViewRequest): void;
  /** Makes the next snapshot hold all that is otherwise sent only once. */
  resend(): number;
  queue(events: TickEvent[]): void;
  patch(path: string, value: Override): Turn<number>;
  /** The same at the present, also while the run stands in its past. */
  patchPresent(path: string, value: Override): Turn<number>;
  setPaused(paused: boolean): Turn<number>;
  /** It counts only before the first run. */
  setThreads(threads: number): void;
  setHidden(hidden: boolean): void;
  setTimeScale(scale: number): void;
  step(ticks: number): Promise<number>;
  restart(): number;
  /** Starts from a state, with another seed. After a replay, a saved game or a room, that is with these files, and without their tuning. */
  newGame(files: GameFiles, state: string, seed: number): number;
  entities(kind: string): Turn<EntityRow[]>;
  /** The entity with a handle, or the top one at a point, as the person at this screen may see it. */
  look(at: number | LookRequest): Promise<SeenEntity | undefined>;
  hash(): Turn<string>;

  /** The budget is in bytes. */
  keepHistory(budget: number): void;
  seek(tick: number): Promise<number>;
  replay(): Promise<string>;
  openReplay(files: GameFiles, file: SourceFile): Promise<{ revision: number; problems: string[] }>;
  save(): Promise<string>;
  load(files: GameFiles, file: SourceFile): Promise<number>;
  /** Stops the clock, and gives the world as it is now as the origin of a new run. The files decide the `released` paths again. */
  handOver(keepsWorld: boolean, released: string[]): Promise<Handover>;
  /** Goes on from another worker, in place of `init`. If the world can't be kept, the run starts again. */
  takeOver(handover: Handover): Promise<Takeover & { game: GameDescription }>;
}

/** What the worker exposes for an editor. */
export interface EditingService {
  /** Loads the code behind the calls below. */
  prepareEditing(): Promise<void>;
  /** In place of an `init` that failed: shows an empty scene, so that an editor can open. */
  initEmpty(files: GameFiles, options: RunOptions): Promise<GameDescription>;
  checkLoad(files: GameFiles, scene: string): LoadCheck;
  /** How these would look in the preview, where a hook has a say in that. */
  foresee(placements: Placement[]): (Figure | undefined)[];
  /** What hooks would do to the first placement. The run goes on as it is. */
  tryPlacement(files: GameFiles, request: PreviewRequest): HookEffects | undefined;
  /** Runs the game's `start` in a scene, apart from the run. */
  bake(files: GameFiles, scene: string, overrides: ConfigValues): Baked;
  /** Each grid's value at a point of the world, by its name. */
  cellsAt(point: { x: number; y: number }): Turn<[string, number][]>;
  /** Lets a scene's own entities come to rest, apart from the run. `continueSettling` does some ticks of that, and in the end gives the outcome. */
  beginSettling(files: GameFiles, scene: string, overrides: ConfigValues): void;
  continueSettling(): Settled | undefined;
  /** Starts a new run of a scene, with the same seed. */
  play(files: GameFiles, scene: string, overrides: ConfigValues): number;
  preview(files: GameFiles, request: PreviewRequest): Placed;
  place(placements: Placement[]): Placed;
  tryEmitter(trial?: EmitterTrial): void;
  pick(request: PickRequest): Turn<Hit[]>;
  /** All the fields of an entity, also of one that the fog hides. */
  fieldsOf(handle: number): Turn<EntityRow | undefined>;
  /** The first edit that names a `branch` keeps the run as that. */
  edit(event: EditEvent, branch?: string): Turn<{ handle: number; revision: number }>;
  measure(tick: number): Promise<{ timings: TickTiming[]; revision: number }>;
  /** Changes a value at an earlier tick, and re-simulates to the present. The first change keeps the run as `branch`. */
  retune(branch: string, tick: number, path: string, value: Override): Promise<number>;
  /** Ends a retune: its ghosts go, and the next change to the past begins another. */
  keepRetune(): Turn<number>;
  /** Exchanges the run with a branch of it, and ends a retune. Resolves with nothing if that branch is gone. */
  swap(branch: string): Promise<number | undefined>;
  /** Says what to read after each tick, from now on and in every run. */
  setWatches(watches: Watch[]): number;
  /** Goes to the last tick up to `tick` in which a value changed. */
  findChange(probe: Probe, tick: number): Promise<{ finding?: Finding; revision: number }>;
  /** All that another worker needs to simulate this run from a tick on. */
  excerpt(tick: number): Turn<Excerpt>;
  /** These two are for a worker that has no run of its own. */
  beginTrial(excerpt: Excerpt, plan: TrialPlan): void;
  continueTrial(): TrialProgress;
  /** Gives the run another file for a scene that it is not in. If it has been there, its history starts anew. */
  useScene(name: string, file: SourceFile): Turn<number>;
}
