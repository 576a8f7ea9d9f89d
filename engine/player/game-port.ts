// All that an editor can reach of a running game.
import type { GameFiles } from '../assets/game-files.ts';
import type { ConfigValue, ConfigValues } from '../config/values.ts';
import type { ChangeEvent, EditEvent } from '../formats/events.ts';
import type { SourceFile } from '../formats/source-file.ts';
import type { News } from '../page/listeners.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { GameDescription } from '../protocol/service.ts';
import type { RunConfig, TimedSnapshot } from '../protocol/snapshot.ts';
import type { InspectionRequest, Sight, Size } from '../protocol/view.ts';
import type { FrameCost, FrameReport, Stats } from './reports.ts';
import type { Override } from '../config/overrides.ts';
import type { Probe, Finding } from '../protocol/probes.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Call } from './run/worker-link.ts';

export interface GamePort {
  readonly run: RunPort;
  readonly screen: ScreenPort;
  /** It aborts when the player is disposed of. */
  readonly lifetime: AbortSignal;
}

/** How the page asked for the game. */
export interface Visit {
  /** The config values in its address. */
  overrides: ConfigValues;
  paused: boolean;
  /** Why the game did not start. An empty scene stands in for it. */
  problem?: string;
}

/** The game in its worker. It needs no page. A call that changes what is shown resolves once that is. */
export interface RunPort {
  /** Calls the worker as it is. The methods below also wait until the screen shows what they did. */
  readonly call: Call;
  readonly game: GameDescription;
  readonly visit: Visit;
  /** The game's files as they were last saved. */
  readonly files: Readonly<GameFiles>;
  /** What is shown, and the config at that tick. */
  readonly snapshot: TimedSnapshot;
  readonly config: RunConfig;
  readonly onSnapshot: News<[TimedSnapshot]>;
  /** A replay or a saved game became the run. */
  readonly onOpened: News;
  /** Another worker has the game, perhaps with other code or art. */
  readonly onReloaded: News;

  /** With this, a new game after a replay, a saved game or a room starts from its files. */
  editedFiles?: () => GameFiles;

  /** A config value as last chosen. */
  get(path: string): ConfigValue;
  /** The patches and edits in the log that were made from one tick to another. */
  changes(first: number, last: number): (ChangeEvent & { tick: number })[];
  /** Tells of what a file holds now. A scene with no file is gone. */
  noteScene(name: string, file?: SourceFile): void;
  noteTuning(file: SourceFile): void;

  /** Loads what the calls below need, and keeps history from now on. */
  prepareEditing(): Promise<void>;
  /** Starts a new run of a scene, with the same seed. */
  play(files: GameFiles, scene: string, overrides: ConfigValues): Promise<void>;
  /** Plays a replay, or resumes a saved game. */
  openRecording(file: SourceFile): Promise<void>;
  replay(): Promise<string>;

  pause(): Promise<void>;
  resume(): Promise<void>;
  step(ticks?: number): Promise<void>;
  seek(tick: number): Promise<void>;
  setTimeScale(scale: number): Promise<void>;
  /** Runs a tick many times, and gives what each run cost. */
  measure(tick: number): Promise<TickTiming[]>;

  /** Changes a config value at the present, and leaves the past as it was. */
  setAtPresent(path: string, value: Override): Promise<void>;
  /** Changes it at an earlier tick, and re-simulates to the present. The first change keeps the run as `branch`. */
  retune(branch: string, tick: number, path: string, value: Override): Promise<void>;
  keepRetune(): Promise<void>;
  /** Exchanges the run with a branch of it. Resolves with false if that branch is gone. */
  swap(branch: string): Promise<boolean>;

  shown(revision: number): Promise<void>;
  /** Resolves with the handle of the entity that it changed or made, or 0. The first edit that names a `branch` keeps the run as that. */
  edit(event: EditEvent, branch?: string): Promise<number>;

  /** Goes to the last tick up to `tick` in which a value changed. Resolves with nothing if a seek came between. */
  findChange(probe: Probe, tick: number): Promise<Finding | undefined>;
  /** Starts a worker that can simulate an `excerpt` of the run. */
  launchWorker(): TrialWorker;
}

/** A worker of the game's that has no run of its own. */
export interface TrialWorker {
  readonly call: Call;
  end(reason: Error): void;
}

/** What an editor lays over the picture. */
export interface ScreenTools {
  /** The editor's own camera, which replaces the game's when it gives a sight. */
  camera?(snapshot: TimedSnapshot, behind: number): Sight | undefined;
  /** What the worker should report with each snapshot. */
  inspection?: InspectionRequest;
  /** A click picks or places something. */
  picks?: boolean;
  /** Hears each frame's GPU time, or nothing if the browser gives none. */
  onGpuTime?(ms?: number): void;
}

/** The game's picture on the page. */
export interface ScreenPort {
  /** The element that holds all of the player, and the one inside it that takes the keyboard. */
  readonly root: HTMLElement;
  readonly keyTarget: HTMLElement;
  /** Where the picture is in the root, in CSS pixels, and its size in the device's. */
  readonly edges: Size & { left: number; top: number };
  readonly pixels: Size;
  /** What the last frame showed of the world, and what it cost. */
  readonly sight: Sight;
  readonly cost: FrameCost;
  /** Whether the game has a use for the left mouse button. */
  readonly takesClicks: boolean;
  readonly tools: ScreenTools;
  /** These are timed apart from the game's own listeners. */
  readonly onToolFrame: News<[FrameReport]>;

  stats(): Stats;
  /** Where the picture is on the page. */
  bounds(): DOMRect;
  focus(): void;
  /** While a scene is edited, the picture fills its container and the game gets no input. */
  setEditing(isEditing: boolean): void;
  /** Takes away the message that the game did not start. */
  dismissProblem(): void;
  decodeImages(): Promise<Map<string, CanvasImageSource>>;
  /** Another renderer of the game's art, which its caller must dispose of. */
  openRenderer(): Promise<Renderer>;
  /** Shows a line over the game for some seconds. */
  notify(text: string, seconds: number): void;
}
