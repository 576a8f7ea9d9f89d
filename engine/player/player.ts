import type { Object3D } from 'three/webgpu';
import { InputError, lookUp, quote, unknownName } from '../config/input-error.ts';
import type { ConfigValue } from '../config/values.ts';
import type { CommandCall, Commanded } from '../formats/events.ts';
import { roomIn, type RoomStatus } from '../protocol/room.ts';
import type { EntityRow, GameDescription, SeenEntity } from '../protocol/service.ts';
import type { Reloadable } from './files/hot-reload.ts';
import type { GamePort } from './game-port.ts';
import type { Controls } from './input/controls.ts';
import type { MountOptions } from './options.ts';
import type { Room } from './party/room.ts';
import type { FrameReport, Stats } from './reports.ts';
import type { GameRun } from './run/game-run.ts';
import type { FrameLoop } from './screen/frame-loop.ts';
import { watchEntity } from './run/watch-entity.ts';
import type { Screen } from './screen/screen.ts';
import type { Stage } from './screen/stage.ts';
import type { Mixer } from './sound/mixer.ts';
import type { ViewSources } from './view-sources.ts';

/** What `pick` takes beside the point. */
export interface PickOptions {
  /** The kinds that it may find. Default: all that have a picture. */
  kinds?: readonly string[];
  slack?: number;
}

/** A game running on a page. */
export class Player<Game extends Commanded = Commanded> {
  /** The game as data: its settings, actions, kinds, states and scenes, and this run's scene and seed. */
  readonly game: GameDescription;
  /** The person's devices, and which controls do each action. */
  readonly controls: Controls;
  /** Volume and mute. */
  readonly sound: Mixer;
  /** An element over the whole container, for menus. */
  readonly overlay: HTMLElement;
  /** @internal What the editor and the ready-made menus have of the game. */
  readonly port: GamePort;
  /** @internal What a hot reload changes. A build has none. */
  parts!: Reloadable;

  /** @internal */
  constructor(
    /** @internal */
    readonly run: GameRun,
    /** @internal */
    readonly screen: Screen,
    private readonly loop: FrameLoop,
    private readonly stage: Stage,
    sound: Mixer,
    private readonly lifetime: AbortController,
    /** @internal */
    readonly view: ViewSources,
    /** @internal */
    readonly options: MountOptions,
  ) {
    [this.game, this.controls, this.sound, this.overlay] = [run.game, screen.controls, sound, stage.overlay];
    this.port = { run, screen, lifetime: lifetime.signal };
  }

  /** The counts and costs of what is on screen. */
  stats(): Stats {
    return this.screen.stats();
  }

  /** Stops the clock. Input still queues for the next tick. */
  pause(): Promise<void> {
    return this.run.pause();
  }

  /** Starts the clock again. */
  resume(): Promise<void> {
    return this.run.resume();
  }

  /** Stops the clock and runs some ticks. Resolves when the result is on screen and in `stats()`. */
  step(ticks = 1): Promise<void> {
    return this.run.step(ticks);
  }

  /** Starts again from tick 0 with the same scene and seed, and each config value as it was last set. */
  restart(): Promise<void> {
    return this.run.restart();
  }

  /** Runs the clock slower or faster. Each tick stays the same, so the outcome does too. */
  setTimeScale(scale: number): Promise<void> {
    return this.run.setTimeScale(scale);
  }

  /** A config value as last chosen. A colour is `#rrggbb`. */
  get(path: string): ConfigValue {
    return this.run.get(path);
  }

  /** Changes a config value of this run before the next tick. Rejects, and changes nothing, if the value does not fit. */
  set(path: string, value: unknown): Promise<void> {
    return this.run.set(path, value);
  }

  /** Runs one of the game's commands at the next tick. The payload goes as JSON, as the log will hold it. */
  send(...[name, payload]: CommandCall<Game>): void {
    if (!this.game.commands.includes(name)) throw new InputError(unknownName('command', name, this.game.commands));
    this.run.queue({
      type: 'command',
      name,
      payload: payload === undefined ? undefined : JSON.parse(JSON.stringify(payload)),
    });
  }

  /** Presses an action and lets it go, as a button in the HUD does. */
  tap(action: string): void {
    lookUp('action', action, new Map(Object.entries(this.game.actions)));
    for (const value of [1, 0]) this.run.queue({ type: 'action', actions: [action], value });
  }

  /** A kind's entities, oldest first: `id`, `x`, `y` and `size`, then every other field. */
  entities(kind: string): Promise<EntityRow[]> {
    return this.run.entities(kind);
  }

  /**
   * The entity that is drawn on top at a point of the world, or within `slack` CSS pixels of it, by default 3. It finds none that
   * the fog hides. It works while paused, and is not logged.
   */
  pick({ x, y }: { x: number; y: number }, { kinds, slack = 3 }: PickOptions = {}): Promise<SeenEntity | undefined> {
    if (!Number.isFinite(x + y)) throw new InputError('pick takes a point, as { x, y }.');
    const { sight, box } = this.screen.viewpoint.partFor({ x, y });
    const pixel = sight.width / (box.width * this.stage.edges.width);
    return this.run.call('look', { x, y, kinds, sight, slack: slack * pixel });
  }

  /** Calls back with an entity now and after each new snapshot, or with nothing while it is gone or hidden, until the returned function is called. */
  watch(handle: number, listener: (entity: SeenEntity | undefined) => void): () => void {
    return watchEntity(this.run, handle, listener);
  }

  /** A hash of all that the game's rules can read of its state. It is the same on every machine for the same run. */
  hash(): Promise<string> {
    return this.run.hash();
  }

  /** Keeps checkpoints from now on, within a budget of 256 MB by default, so that `seek` is quick. 0 lets them go. */
  keepHistory(megabytes?: number): Promise<void> {
    return this.run.keepHistory(megabytes);
  }

  /**
   * Stops the clock and puts the world as it was after a tick. Input that waited is dropped. From there it plays what was
   * logged, until a key is pressed.
   */
  seek(tick: number): Promise<void> {
    return this.run.seek(tick);
  }

  /** The text of a replay file of the run so far. */
  replay(): Promise<string> {
    return this.run.replay();
  }

  /** Makes a replay the run, at its beginning. The clock stops at its end. `name` is for messages. */
  openReplay(text: string, name = 'the replay'): Promise<void> {
    return this.run.openReplay({ path: name, text });
  }

  /** The text of a saved game: the whole world as it is now. */
  save(): Promise<string> {
    return this.run.save();
  }

  /** Resumes a saved game, also one of an earlier version of the game. Rejects, and changes nothing, unless all of it fits. */
  load(text: string, name = 'the saved game'): Promise<void> {
    return this.run.load({ path: name, text });
  }

  /** Opens a room for this run, and resolves to the address that joins it. In a room, it gives that room's. */
  async host(): Promise<string> {
    return (await this.roomControls()).host();
  }

  /** How things stand in the room that this page is in, if it is in one. */
  get room(): RoomStatus | undefined {
    return roomIn(this.run.snapshot);
  }

  /** Loads what a game with menus of its own needs to work a room. */
  async roomControls(): Promise<Room> {
    return (await import('./party/room.ts')).roomOf(this);
  }

  /** Where a point of the world is on the page, in the coordinates of mouse events. */
  toClient(x: number, y: number): { x: number; y: number } {
    return this.screen.toClient(x, y);
  }

  /** The point of the world at a point of the page, in whichever view lies there. */
  toWorld(clientX: number, clientY: number): { x: number; y: number } {
    return this.screen.toWorld(clientX, clientY);
  }

  /** Limits the main view to some layers, or with no list shows all. What it leaves out is not sent to it. */
  showLayers(layers?: readonly string[]): void {
    this.screen.viewpoint.layers = layers?.map((layer) => this.checkedLayer(layer));
  }

  /** Draws a three.js object just above a layer, in world pixels with y down, until the returned function is called. */
  addObject(object: Object3D, aboveLayer: string): () => void {
    this.loop.objects.set(object, this.checkedLayer(aboveLayer));
    return () => this.loop.objects.delete(object);
  }

  /** Gives the game the keyboard. */
  focus(): void {
    this.screen.focus();
  }

  /** Calls back after every frame, until the returned function is called. */
  onFrame(listener: (report: FrameReport) => void): () => void {
    return this.loop.onFrame.add(listener);
  }

  /** Calls back in the next frame and for each new snapshot with what the `channel` of one of the game's features gave, until the returned function is called. */
  onChannel<Data>(feature: string, listener: (data: Data) => void): () => void {
    const key = `features.${feature}` as const;
    if (!this.game.channels.includes(key))
      throw new InputError(`The game has no feature ${quote(feature)} with a channel.`);
    let hasHeard = false;
    return this.onFrame(({ snapshot, isNew }) => {
      if ((hasHeard && !isNew) || snapshot.isBare) return;
      hasHeard = true;
      listener(snapshot[key] as Data);
    });
  }

  /** @internal */
  checkedLayer(name: string): string {
    const { layers } = this.game.vocabulary;
    if (!layers.includes(name)) throw new InputError(unknownName('layer', name, layers));
    return name;
  }

  /** @internal Shows a line over the game for some seconds, and returns it. */
  notify(text: string, seconds: number, role?: 'alert'): HTMLElement | undefined {
    return this.stage.notify(text, seconds, role);
  }

  /** Ends the game and frees its worker, its GPU resources and its listeners. Pending calls reject. */
  dispose(): void {
    this.lifetime.abort(new Error('The player was disposed.'));
  }
}
