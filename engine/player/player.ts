import type { GameFiles } from '../assets/game-files.ts';
import { InputError, lookUp, quote, unknownName } from '../config/input-error.ts';
import { checkPatch, type ConfigValue, type ConfigValues } from '../config/values.ts';
import type { TickEvent } from '../formats/log.ts';
import type { EntityRow, GameDescription } from '../protocol/service.ts';
import type { TimedSnapshot } from '../protocol/snapshot.ts';
import type { Backend } from '../render/gpu.ts';
import type { Renderer } from '../render/renderer.ts';
import { Controls } from './input/controls.ts';
import { showFailure } from './failure.ts';
import { FrameLoop, type FrameReport } from './frame-loop.ts';
import type { MountOptions } from './options.ts';
import { Mixer } from './sound/mixer.ts';
import type { Stage } from './stage.ts';
import type { View } from './view.ts';
import { Viewpoint } from './viewpoint.ts';
import type { WorkerClient } from './worker-client.ts';

/** What is on screen, and what it cost. */
export interface Stats {
  backend: Backend;
  tick: number;
  frames: number;
  state: string;
  entities: number;
  kinds: Record<string, number>;
  /** Those in view. */
  sprites: number;
  particles: number;
  drawCalls: number;
  /** The last tick in the worker, packing included. */
  tickMs: number;
  /** The last frame on the main thread. */
  mainMs: number;
}

/** What `mount` has made ready. */
export interface PlayerParts {
  client: WorkerClient;
  renderer: Renderer;
  stage: Stage;
  game: GameDescription;
  files: GameFiles;
  /** Of the images and sounds. */
  bytes: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  sounds: ConstructorParameters<typeof Mixer>[0];
  first: TimedSnapshot;
}

/** A game running on a page. */
export class Player {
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
  private readonly lifetime = new AbortController();
  /** Values that were set and are not yet in a snapshot. */
  private readonly unconfirmed = new Map<string, { value: ConfigValue }>();
  private tickMs = 0;
  private faultNotice?: HTMLElement;

  /** @internal */
  constructor(
    /** @internal */
    readonly parts: PlayerParts,
    view: View,
    options: MountOptions,
  ) {
    const { stage, game, client } = parts;
    const { signal } = this.lifetime;
    this.game = game;
    this.viewpoint = new Viewpoint(game.view);
    this.loop = new FrameLoop({ ...parts, viewpoint: this.viewpoint }, parts.first, (error) => this.halt(error));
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

    this.onFrame(({ snapshot, isNew }) => {
      this.controls.frame();
      if (!isNew) return;
      this.tickMs = snapshot.timings.at(-1)?.ms ?? this.tickMs;
      this.showFault(snapshot);
      this.sound.play(snapshot);
      if (!snapshot.fault && !snapshot.isPreview) updateHud?.(snapshot.hud as never, snapshot.state);
      for (const { name, payload } of snapshot.events) view.onEvent?.(name, payload);
    });
    const updateHud = view.hud?.(stage.hud, this); // its own frame listeners come after its update
    stage.box.addEventListener('wheel', (event) => this.zoom(event), { passive: false, signal });
    const tellHidden = () => void client.call('setHidden', document.hidden).catch(() => {});
    document.addEventListener('visibilitychange', tellHidden, { signal });
    tellHidden();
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
  async set(path: string, value: unknown): Promise<void> {
    const patch = { value: checkPatch(this.game.settings, path, value) };
    this.unconfirmed.set(path, patch);
    try {
      await this.loop.shown(await this.parts.client.call('patch', path, patch.value));
    } finally {
      if (this.unconfirmed.get(path) === patch) this.unconfirmed.delete(path);
    }
  }

  /** Runs one of the game's commands at the next tick. The payload goes as JSON, as the log will hold it. */
  send(name: string, payload?: unknown): void {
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

  /** A digest of the whole state, the same on every machine for the same run. */
  hash(): Promise<string> {
    return this.parts.client.call('hash');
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

  /** A worker that is gone is reported once, by the frame loop. */
  private queue(event: TickEvent): void {
    this.parts.client.call('queue', [event]).catch(() => {});
  }

  private zoom(event: WheelEvent): void {
    if (!this.loop.tuning.look.playerZoom) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    this.viewpoint.zoomBy(Math.exp(-pixels / 400), this.loop.snapshot);
  }

  private showFault({ fault }: TimedSnapshot): void {
    if (fault && !this.faultNotice) {
      console.error(fault.stack ?? fault.message);
      const remedy = { label: 'Restart', run: () => void this.restart().catch((error) => this.halt(error)) };
      this.faultNotice = showFailure(this.parts.stage.root, fault.message, remedy);
    } else if (!fault) {
      this.faultNotice?.remove();
      this.faultNotice = undefined;
    }
  }

  private halt(error: unknown): void {
    console.error(error);
    this.faultNotice?.remove();
    this.parts.client.end(error instanceof Error ? error : new Error(String(error)));
    showFailure(this.parts.stage.root, error);
  }
}
