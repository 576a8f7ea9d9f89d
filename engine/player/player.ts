import type { Object3D } from 'three/webgpu';
import type { Manifest } from '../assets/manifest.ts';
import { InputError, lookUp, quote, unknownName } from '../config/input-error.ts';
import { checkPatch, type ConfigValue, type ConfigValues } from '../config/values.ts';
import type { CommandCall, Commanded, TickEvent } from '../formats/events.ts';
import { FILE_EVENT, type FileChange } from '../protocol/file-change.ts';
import type { EntityRow, GameDescription } from '../protocol/service.ts';
import type { TimedSnapshot } from '../protocol/snapshot.ts';
import type { Backend } from '../render/gpu.ts';
import type { Renderer } from '../render/renderer.ts';
import { FrameLoop, type FrameReport } from './frame-loop.ts';
import { openRenderer } from './graphics.ts';
import { Controls } from './input/controls.ts';
import type { PlayerParts } from './player-parts.ts';
import { Recovery } from './recovery.ts';
import { watchReplays } from './replays.ts';
import { Mixer } from './sound/mixer.ts';
import type { HudUpdate } from './view-sources.ts';
import { Viewpoint } from './viewpoint.ts';

/** What is on screen, and what it cost. */
export interface Stats {
  backend: Backend;
  tick: number;
  frames: number;
  state: string;
  entities: number;
  kinds: Record<string, number>;
  /** The numbers of sprites and particles in view. */
  sprites: number;
  particles: number;
  drawCalls: number;
  /** The last tick in the worker, packing included. */
  tickMs: number;
  /** The last frame on the main thread. */
  mainMs: number;
}

/** A game running on a page. */
export class Player<Game extends Commanded = Commanded> {
  /** The game as data: its settings, actions, kinds and states, and this run's seed. */
  readonly game: GameDescription;
  /** The person's devices, and which controls do each action. */
  readonly controls: Controls;
  /** Volume and mute. */
  readonly sound: Mixer;
  /** An element over the whole container, for menus. */
  readonly overlay: HTMLElement;
  /** @internal */
  readonly loop: FrameLoop;
  /** @internal */
  readonly viewpoint: Viewpoint;
  /** @internal */
  readonly lifetime = new AbortController();
  /** Values that were set and are not yet in a snapshot. */
  private readonly unconfirmed = new Map<string, { value: ConfigValue }>();
  private tickMs = 0;
  /** @internal They hear that another worker has the game, perhaps with other code or art. */
  readonly reloadListeners = new Set<() => void>();
  private readonly recovery: Recovery;
  private reloading = Promise.resolve();

  /** @internal */
  constructor(
    /** @internal */
    readonly parts: PlayerParts,
    first: TimedSnapshot,
    buildHud: (root: HTMLElement, player: Player<Game>) => HudUpdate<never> | undefined,
  ) {
    const { stage, game, client, view, options } = parts;
    const { signal } = this.lifetime;
    this.game = game;
    this.viewpoint = new Viewpoint(game.view);
    this.loop = new FrameLoop(parts, this.viewpoint, first, (error) => this.recovery.halt(error));
    this.recovery = new Recovery(this);
    this.controls = new Controls({
      stage,
      game,
      viewpoint: this.viewpoint,
      scope: options.keys ?? 'focus',
      signal,
      send: (event) => this.queue(event),
    });
    this.sound = new Mixer(parts.sounds, signal);
    this.overlay = stage.overlay;

    const told = new Set<string>();
    this.onFrame(({ snapshot, isNew }) => {
      this.controls.frame();
      if (!isNew) return;
      for (const note of snapshot.tuning?.notes ?? []) if (!told.has(note) && told.add(note)) console.warn(note);
      this.tickMs = snapshot.timings.at(-1)?.ms ?? this.tickMs;
      this.recovery.follow(snapshot);
      this.sound.play(snapshot);
      if (!snapshot.fault && !snapshot.isPreview) updateHud?.(snapshot.hud as never, snapshot.state);
      for (const { name, payload } of snapshot.events) view.onEvent?.(name, payload);
    });
    const updateHud = buildHud(stage.hud, this); // its own frame listeners come after its update
    stage.box.addEventListener('wheel', (event) => this.zoom(event), { passive: false, signal });
    const tellHidden = () => void client.call('setHidden', document.hidden).catch(() => {});
    document.addEventListener('visibilitychange', tellHidden, { signal });
    tellHidden();
    watchReplays(this, signal);
    addEventListener(FILE_EVENT, (event) => this.takeChange(event as CustomEvent<FileChange>), { signal });
    this.recovery.watchGpu();
    this.loop.start();
  }

  /** The counts and costs of what is on screen. */
  stats(): Stats {
    const { snapshot, frames, mainMs } = this.loop;
    const { backend, drawCalls } = this.parts.renderer;
    const { tick, state, sprites, particles } = snapshot;
    const kinds = Object.fromEntries(Object.entries(snapshot.kinds).map(([kind, { count }]) => [kind, count]));
    const entities = Object.values(kinds).reduce((sum, count) => sum + count, 0);
    return {
      backend,
      tick,
      frames,
      state,
      entities,
      kinds,
      sprites,
      particles,
      drawCalls,
      tickMs: this.tickMs,
      mainMs,
    };
  }

  /** Stops the clock. Input still queues for the next tick. */
  async pause(): Promise<void> {
    await this.loop.shown(await this.parts.client.call('setPaused', true));
  }

  /** Starts the clock again. */
  async resume(): Promise<void> {
    await this.loop.shown(await this.parts.client.call('setPaused', false));
  }

  /** Stops the clock and runs some ticks. Resolves when the result is on screen and in `stats()`. */
  async step(ticks = 1): Promise<void> {
    if (!Number.isSafeInteger(ticks) || ticks < 0)
      throw new InputError(`step takes a whole number of ticks, not ${quote(ticks)}.`);
    await this.loop.shown(await this.parts.client.call('step', ticks));
  }

  /** Starts again from tick 0 with the same scene and seed, and the config as it is now. */
  async restart(): Promise<void> {
    this.controls.reset();
    await this.loop.shown(await this.parts.client.call('restart'));
  }

  /** Runs the clock slower or faster. Each tick stays the same, so the outcome does too. */
  async setTimeScale(scale: number): Promise<void> {
    if (!(scale >= 0.01 && scale <= 100))
      throw new InputError(`the time scale must be from 0.01 to 100, not ${quote(scale)}.`);
    await this.parts.client.call('setTimeScale', scale);
  }

  /** A config value as last chosen. A colour is `#rrggbb`. */
  get(path: string): ConfigValues[string] {
    lookUp('config path', path, this.game.settings);
    return this.unconfirmed.get(path)?.value ?? this.loop.tuning.values[path];
  }

  /** Changes a config value before the next tick. Rejects, and changes nothing, if the value does not fit. */
  set(path: string, value: unknown): Promise<void> {
    return this.setBy(path, value, (checked) => this.parts.client.call('patch', path, checked));
  }

  /** @internal */
  async setBy(path: string, value: unknown, send: (value: ConfigValue) => Promise<number>): Promise<void> {
    const patch = { value: checkPatch(this.game.settings, path, value) };
    this.unconfirmed.set(path, patch);
    try {
      await this.loop.shown(await send(patch.value));
    } finally {
      if (this.unconfirmed.get(path) === patch) this.unconfirmed.delete(path);
    }
  }

  /** Runs one of the game's commands at the next tick. The payload goes as JSON, as the log will hold it. */
  send(...[name, payload]: CommandCall<Game>): void {
    if (!this.game.commands.includes(name)) throw new InputError(unknownName('command', name, this.game.commands));
    this.queue({
      type: 'command',
      name,
      payload: payload === undefined ? undefined : JSON.parse(JSON.stringify(payload)),
    });
  }

  /** Presses an action and lets it go, as a button in the HUD does. */
  tap(action: string): void {
    lookUp('action', action, new Map(Object.entries(this.game.actions)));
    for (const value of [1, 0]) this.queue({ type: 'action', actions: [action], value });
  }

  /** A kind's entities, oldest first: `id`, `x`, `y` and `size`, then every other field. */
  entities(kind: string): Promise<EntityRow[]> {
    return this.parts.client.call('entities', kind);
  }

  /** A hash of all that the game's rules can read of its state. It is the same on every machine for the same run. */
  hash(): Promise<string> {
    return this.parts.client.call('hash');
  }

  /** Keeps checkpoints from now on, within a budget, so that `seek` is quick. 0 lets them go. */
  async keepHistory(megabytes = 256): Promise<void> {
    if (!(megabytes >= 0)) throw new InputError(`the history's budget must be 0 MB or more, not ${quote(megabytes)}.`);
    await this.parts.client.call('keepHistory', megabytes * 1e6);
  }

  /** Stops the clock and puts the world as it was after a tick. From there it plays what was logged, until a key is pressed. */
  async seek(tick: number): Promise<void> {
    await this.loop.shown(await this.parts.client.call('seek', tick));
  }

  /** The text of a replay file of the run so far. */
  replay(): Promise<string> {
    return this.parts.client.call('replay');
  }

  /** Makes a replay the run, at its beginning. `name` is for messages. */
  async openReplay(text: string, name = 'the replay'): Promise<void> {
    const { client, files, stage } = this.parts;
    const { revision, problems } = await client.call('openReplay', files, { path: name, text });
    stage.notify(
      [`Playing ${name}. A press of the game's keys takes over.`, ...problems].join('\n'),
      6 + problems.length * 6,
    );
    await this.loop.shown(revision);
  }

  /** The text of a saved game: the whole world as it is now. */
  save(): Promise<string> {
    return this.parts.client.call('save');
  }

  /** Resumes a saved game, also one of an earlier version of the game. Rejects, and changes nothing, unless all of it fits. */
  async load(text: string, name = 'the saved game'): Promise<void> {
    const revision = await this.parts.client.call('load', this.parts.files, { path: name, text });
    this.controls.reset();
    await this.loop.shown(revision);
  }

  /** Where a point of the world is on the page, in the coordinates of mouse events. */
  toClient(x: number, y: number): { x: number; y: number } {
    const { sight } = this.viewpoint;
    const { left, top, width, height } = this.parts.stage.bounds();
    return {
      x: left + ((x - sight.x) / sight.width + 0.5) * width,
      y: top + ((y - sight.y) / sight.height + 0.5) * height,
    };
  }

  /** Draws a three.js object just above a layer, in world pixels with y down, until the returned function is called. */
  addObject(object: Object3D, aboveLayer: string): () => void {
    const { layers } = this.game.vocabulary;
    if (!layers.includes(aboveLayer)) throw new InputError(unknownName('layer', aboveLayer, layers));
    this.loop.objects.set(object, aboveLayer);
    return () => this.loop.objects.delete(object);
  }

  /** Gives the game the keyboard. */
  focus(): void {
    this.parts.stage.box.focus({ preventScroll: true });
  }

  /** Calls back after every frame, until the returned function is called. */
  onFrame(listener: (report: FrameReport) => void): () => void {
    this.loop.listeners.add(listener);
    return () => this.loop.listeners.delete(listener);
  }

  /** @internal What the last frame showed. */
  get shown(): Pick<FrameReport, 'snapshot' | 'tuning'> {
    return { snapshot: this.loop.snapshot, tuning: this.loop.tuning };
  }

  /** Ends the game and frees its worker, its GPU resources and its listeners. Pending calls reject. */
  dispose(): void {
    if (this.lifetime.signal.aborted) return;
    const reason = new Error('The player was disposed.');
    this.lifetime.abort();
    this.loop.stop(reason);
    this.parts.client.end(reason);
    this.parts.renderer.dispose();
    this.parts.stage.dispose();
  }

  /** A worker that is gone is reported once, by `Recovery`. */
  private queue(event: TickEvent): void {
    this.parts.client.call('queue', [event]).catch(() => {});
  }

  private zoom(event: WheelEvent): void {
    if (!this.loop.tuning.look.playerZoom) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    this.viewpoint.zoomBy(Math.exp(-pixels / 400), this.loop.snapshot);
  }

  /** An editor that deals with the file cancels the event, so this looks at it afterwards. Changes take turns. */
  private takeChange(event: CustomEvent<FileChange>): void {
    this.reloading = this.reloading.then(async () => {
      const { takeChange } = await import('./hot-reload.ts');
      if (!event.defaultPrevented) await takeChange(this, event.detail);
    });
  }

  /** @internal Others hold the description's parts, so they change in place. */
  adopt({ view, vocabulary, ...rest }: GameDescription): void {
    const { game, parts } = this;
    Object.assign(game, rest);
    Object.assign(game.view, view);
    Object.assign(game.vocabulary, vocabulary);
    parts.stage.show(parts.renderer.canvas, game);
    this.controls.followActions();
    for (const listener of this.reloadListeners) listener();
  }

  /** @internal */
  openRenderer(manifest: Manifest = this.parts.files.manifest, bytes = this.parts.bytes): Promise<Renderer> {
    return openRenderer(this.parts.view, this.game, manifest, bytes, this.parts.options.backend);
  }

  /** @internal */
  useRenderer(renderer: Renderer): void {
    const { parts } = this;
    if (this.lifetime.signal.aborted) return renderer.dispose();
    parts.renderer.dispose();
    parts.renderer = renderer;
    parts.stage.show(renderer.canvas, this.game);
    this.recovery.watchGpu();
    this.loop.refresh();
  }
}
