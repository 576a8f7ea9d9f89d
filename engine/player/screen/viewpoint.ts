import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import {
  sightOf,
  worldPointAt,
  zoomForAll,
  type Sight,
  type Size,
  type Spot,
  type ViewRequest,
} from '../../protocol/view.ts';
import type { ScreenTools } from '../game-port.ts';

const MOST_ZOOM = 4;
/** The milliseconds in which the zoom covers most of the way to where the wheel sent it. */
export const ZOOM_EASE = 70;
/** The milliseconds in which most of the delay goes, once snapshots are prompt again. */
const DELAY_EASE = 8000;

/** A camera that the person moves. It stands in for the game's. */
export interface Lens {
  /** Moves on to a frame, and gives what that shows. */
  advance(snapshot: TimedSnapshot, now: number): Sight;
  /** All that it may show before the next snapshot has come. */
  readonly reach: Sight;
}

/** A part of a split screen: what it shows, and its place on the picture, in shares of that from its middle. */
export interface Part {
  sight: Sight;
  box: Sight;
  element?: HTMLElement;
}

/** Decides what each frame shows: the moment between two ticks, the camera then, its shake, and the player's zoom. */
export class Viewpoint {
  /** What the last frame showed. */
  sight: Sight;
  /** How much of the last tick's movement that frame left to come. */
  behind = 0;
  readonly tools: ScreenTools = {};
  lens?: Lens;
  /** The names of the layers that it shows. Default: all. */
  layers?: readonly string[];
  /** The picture's width in CSS pixels. */
  across?: number;
  /** The further views, if there are any. */
  others?: {
    readonly request: Partial<ViewRequest>;
    toWorld(spot: Spot): Spot | undefined;
    partFor(point: Spot, element?: Element): Part | undefined;
  };
  private editorSight?: Sight;
  private zoom = 1;
  private targetZoom = 1;
  /** How far the picture runs behind the worker's clock, so that a snapshot is there before it is needed. */
  private delay = 0;
  private lastFrameAt = 0;
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(private readonly view: Size) {
    this.sight = { ...view, x: view.width / 2, y: view.height / 2 };
  }

  /** Whether the person asked their system for less motion. */
  get isCalm(): boolean {
    return this.calm.matches;
  }

  /** Whether the editor draws on the picture or picks from it, which it can only do in the main view. */
  get isInspected(): boolean {
    return Boolean(this.editorSight ?? this.tools.inspection ?? this.tools.picks);
  }

  /** Covers both ends of a zoom that is under way. */
  get request(): ViewRequest {
    const { editorSight, layers } = this;
    const { inspection } = this.tools;
    const roomToPan = editorSight && {
      ...editorSight,
      width: editorSight.width * 1.4,
      height: editorSight.height * 1.4,
    };
    const sight = roomToPan ?? this.lens?.reach;
    const across = this.across && Math.round(this.across * (sight ? sight.width / this.sight.width : 1));
    return {
      zoom: Math.min(this.zoom, this.targetZoom),
      sight,
      across,
      density: globalThis.devicePixelRatio,
      layers,
      inspection,
      ...this.others?.request,
    };
  }

  /** The point of the world under a spot, in whichever view lies there. */
  toWorld(spot: Spot): Spot {
    return this.others?.toWorld(spot) ?? worldPointAt(this.sight, spot);
  }

  /** The part of a split screen that shows a point of the world for an element, or else the whole picture. */
  partFor(point: Spot, element?: Element): Part {
    return this.others?.partFor(point, element) ?? { sight: this.sight, box: { x: 0, y: 0, width: 1, height: 1 } };
  }

  /** Zooms no further out than shows the whole world. */
  zoomBy(factor: number, { world, camera }: TimedSnapshot): void {
    const whole = zoomForAll(this.view, world) / camera.zoom;
    this.targetZoom = Math.min(Math.max(this.targetZoom * factor, Math.min(whole, 1)), MOST_ZOOM);
  }

  resetZoom(): void {
    this.zoom = this.targetZoom = 1;
  }

  /** Moves on to the frame at `now`, on the page's clock. Returns whether its picture differs. */
  advance(snapshot: TimedSnapshot, now: number): boolean {
    const before = { ...this.sight, behind: this.behind };
    const ease = 1 - Math.exp((this.lastFrameAt - now) / ZOOM_EASE);
    this.delay *= Math.exp((this.lastFrameAt - now) / DELAY_EASE);
    this.lastFrameAt = now;
    const isThere = Math.abs(Math.log(this.targetZoom / this.zoom)) < 0.002;
    this.zoom = isThere ? this.targetZoom : this.zoom * (this.targetZoom / this.zoom) ** ease;
    this.behind = snapshot.running && snapshot.dt > 0 ? this.ticksBehind(snapshot, now) : 0;

    const { camera, world, tick } = snapshot;
    this.editorSight = this.tools.camera?.(snapshot, this.behind);
    const between = (key: 'x' | 'y' | 'zoom') => camera[key] + (camera.previous[key] - camera[key]) * this.behind;
    const own = this.lens?.advance(snapshot, now);
    this.sight = sightOf(
      this.view,
      { x: between('x'), y: between('y'), zoom: between('zoom') },
      { zoom: this.zoom, sight: this.editorSight ?? own },
      world,
    );
    if (camera.shaking > 0 && !this.editorSight && !this.isCalm) {
      const moment = (tick - this.behind) / 60;
      this.sight.x += camera.shaking * Math.sin(moment * 83) * Math.cos(moment * 29);
      this.sight.y += camera.shaking * Math.cos(moment * 71) * Math.sin(moment * 37 + 1);
    }
    const { x, y, width } = this.sight;
    return x !== before.x || y !== before.y || width !== before.width || this.behind !== before.behind;
  }

  /** A late snapshot lengthens the delay at once; it then shrinks slowly, so that motion stays even. */
  private ticksBehind({ dueAt, period }: TimedSnapshot, now: number): number {
    const late = now - dueAt - period;
    this.delay = Math.min(Math.max(this.delay, late), period);
    return Math.min(Math.max((this.delay - late) / period, 0), 2);
  }
}
