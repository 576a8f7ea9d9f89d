import { showFailure } from '../../page/failure.ts';
import { spotOf } from '../../protocol/view.ts';
import { decodeImages } from '../../render/images.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { ScreenPort } from '../game-port.ts';
import { Controls } from '../input/controls.ts';
import type { KeyScope } from '../input/keyboard.ts';
import { zoomOf } from '../input/mouse.ts';
import type { Stats } from '../reports.ts';
import type { GameRun } from '../run/game-run.ts';
import type { FrameLoop } from './frame-loop.ts';
import type { Graphics } from './graphics.ts';
import type { Stage } from './stage.ts';
import type { Viewpoint } from './viewpoint.ts';

/** A run on the page: its picture, and the person's controls. */
export class Screen implements ScreenPort {
  readonly controls: Controls;
  private tickMs = 0;
  private readonly problem?: HTMLElement;

  constructor(
    private readonly run: GameRun,
    readonly stage: Stage,
    readonly graphics: Graphics,
    readonly viewpoint: Viewpoint,
    readonly loop: FrameLoop,
    { scope, signal }: { scope: KeyScope; signal: AbortSignal },
  ) {
    const { game, visit } = run;
    const controls = (this.controls = new Controls({
      stage,
      game,
      viewpoint,
      scope,
      signal,
      send: (event) => run.queue(event),
    }));
    const showCanvas = () => stage.show(graphics.renderer.canvas, game);
    graphics.onReplaced.add(showCanvas);
    run.onReloaded.add(() => (showCanvas(), controls.followActions()));
    run.onRestart.add(() => controls.reset());
    run.onSnapshot.add(({ timings }) => (this.tickMs = timings.at(-1)?.ms ?? this.tickMs));
    loop.onFrame.add(() => controls.frame());
    stage.box.addEventListener('wheel', (event) => this.zoom(event), { passive: false, signal });
    const stopWaiting = run.onSnapshot.add(() => {
      if (!run.config.look.playerZoom) return;
      stopWaiting();
      void import('../input/pointers.ts').then(({ pointersOf }) =>
        pointersOf(stage, controls, signal).onPinch.add(({ factor }) => this.zoomBy(factor)),
      );
    });
    if (visit.problem !== undefined) this.problem = showFailure(stage.root, visit.problem);
  }

  get root() {
    return this.stage.root;
  }

  get keyTarget() {
    return this.stage.box;
  }

  get edges() {
    return this.stage.edges;
  }

  get pixels() {
    return this.graphics.renderer.canvas;
  }

  get sight() {
    return this.viewpoint.sight;
  }

  get tools() {
    return this.viewpoint.tools;
  }

  get cost() {
    return this.loop.cost;
  }

  get onToolFrame() {
    return this.loop.onToolFrame;
  }

  get takesClicks(): boolean {
    return this.controls.isWanted('MouseLeft');
  }

  stats(): Stats {
    const { frames, mainMs } = this.loop;
    const { backend, drawCalls } = this.graphics.renderer;
    const { tick, state, loads, sprites, particles, threads, players, player, kinds: pools } = this.run.snapshot;
    const kinds = Object.fromEntries(Object.entries(pools).map(([kind, { count }]) => [kind, count]));
    const entities = Object.values(kinds).reduce((sum, count) => sum + count, 0);
    return {
      backend,
      tick,
      frames,
      state,
      loads,
      entities,
      kinds,
      sprites,
      particles,
      drawCalls,
      threads: threads.running,
      players: players.length,
      player,
      tickMs: this.tickMs,
      mainMs,
    };
  }

  bounds(): DOMRect {
    return this.stage.bounds();
  }

  toClient(x: number, y: number): { x: number; y: number } {
    const { sight, box } = this.viewpoint.partFor({ x, y });
    const spot = spotOf(sight, { x, y });
    return this.stage.pointAt(box.x + spot.x * box.width, box.y + spot.y * box.height);
  }

  toWorld(clientX: number, clientY: number): { x: number; y: number } {
    return this.viewpoint.toWorld(this.stage.spotAt({ clientX, clientY }));
  }

  focus(): void {
    this.stage.box.focus({ preventScroll: true });
  }

  setEditing(isEditing: boolean): void {
    this.stage.isEditing = isEditing;
    this.controls.enabled = !isEditing;
  }

  dismissProblem(): void {
    this.problem?.remove();
  }

  decodeImages(): Promise<Map<string, CanvasImageSource>> {
    return decodeImages(this.graphics.art.manifest, this.graphics.art.bytes);
  }

  openRenderer(): Promise<Renderer> {
    return this.graphics.open();
  }

  notify(text: string, seconds: number): void {
    this.stage.notify(text, seconds);
  }

  private zoom(event: WheelEvent): void {
    if (!this.run.config.look.playerZoom) return;
    event.preventDefault();
    this.zoomBy(zoomOf(event));
  }

  private zoomBy(factor: number): void {
    if (this.run.config.look.playerZoom) this.viewpoint.zoomBy(factor, this.run.snapshot);
  }
}
