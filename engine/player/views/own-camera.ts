import { checkNumber } from '../../config/input-error.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import {
  sightOf,
  worldPointAt,
  zoomForAll,
  type CameraPose,
  type Sight,
  type Size,
  type Spot,
} from '../../protocol/view.ts';
import { zoomOf } from '../input/mouse.ts';
import { pointersOf, type Button, type Pointers } from '../input/pointers.ts';
import type { Player } from '../player.ts';
import type { PagePoint } from '../screen/stage.ts';
import { ZOOM_EASE, type Lens } from '../screen/viewpoint.ts';
import type { ExtraView } from './extra-view.ts';
import { viewAt } from './extra-views.ts';
import { fillContainer, pictureSize } from './picture-size.ts';
import { keepInSaves } from './saved-cameras.ts';

/** What `ownCamera` takes. */
export interface OwnCameraOptions {
  /** The controls that pan it, for each way. Default: the arrows, WASD and a gamepad's right stick. */
  keys?: Record<'left' | 'right' | 'up' | 'down', readonly string[]>;
  /** What drags the world. Two fingers always do. Default: `middle` and `touch`. */
  drag?: readonly Button[];
  /** Within this many pixels of the picture's edge, the mouse pans it. Default 14; 0 is off. */
  edge?: number;
  /** The views' heights that keys and the edge pan in a second. Default 1.3. */
  speed?: number;
  /** Its greatest zoom. Its least shows the whole world. Default 8. */
  closest?: number;
  /** The picture fills its container, whatever the game's aspect. Default: true, unless it moves a further `view`. */
  fills?: boolean;
  /** One from `addView`, which it moves in place of the main view. */
  view?: ExtraView;
}

const KEYS = {
  left: ['ArrowLeft', 'KeyA', 'AimLeft'],
  right: ['ArrowRight', 'KeyD', 'AimRight'],
  up: ['ArrowUp', 'KeyW', 'AimUp'],
  down: ['ArrowDown', 'KeyS', 'AimDown'],
};
/** A longer frame, as after the page was hidden, counts as this many milliseconds. */
const LONGEST_FRAME = 250;
/** It asks for this many times what it shows, so that a pan finds sprites there. */
const MARGIN = 1.2;

/** A camera that belongs to the person. It answers in the same frame, also while paused, and is in no log or hash. */
export class OwnCamera implements Lens {
  /** @internal */
  pose: CameraPose;
  private world: Size;
  /** The zoom that the wheel is on its way to, and the spot that stays put meanwhile. */
  private goal?: { zoom: number; spot: Spot };
  private readonly held = new Map<string, number>();
  private readonly pointers: Pointers;
  private readonly options: Required<Omit<OwnCameraOptions, 'view' | 'fills'>>;
  private readonly view?: ExtraView;
  private readonly lifetime = new AbortController();
  private seenLoad: string;
  private seenFocus?: number;
  private lastFrameAt = 0;

  /** @internal */
  constructor(
    private readonly player: Player,
    { view, fills = !view, ...options }: OwnCameraOptions,
  ) {
    const { keys = KEYS, drag = ['middle', 'touch'], edge = 14, speed = 1.3, closest = 8 } = options;
    const { controls, screen, port } = player;
    const { snapshot } = port.run;
    const { signal } = this.lifetime;
    [this.view, this.options] = [view, { keys, drag, edge, speed, closest }];
    [this.pose, this.world, this.seenLoad] = [{ ...snapshot.camera }, snapshot.world, this.loadOf(snapshot)];
    const pointers = (this.pointers = pointersOf(screen.stage, controls, port.lifetime));
    const stopListening = controls.listen(Object.values(keys).flat(), (control, value) =>
      this.held.set(control, value),
    );
    signal.addEventListener('abort', stopListening);
    if (drag.includes('right'))
      signal.addEventListener(
        'abort',
        controls.listen(['MouseRight'], () => {}),
      );
    pointers.onDrag.add(
      ({ button, start, now }, before) => drag.includes(button) && this.isOver(start) && this.grab(before, now, 1),
      signal,
    );
    pointers.onPinch.add(({ from, to, factor }) => this.isOver(from) && this.grab(from, to, factor), signal);
    screen.stage.box.addEventListener('wheel', (event) => this.turn(event), { passive: false, signal });
    (view ?? screen.viewpoint).lens = this;
    if (fills) fillContainer(screen.stage, signal);
    keepInSaves(player.run, this, signal);
  }

  /** The point of the world in its middle, and the size of what it shows. */
  get sight(): Sight {
    return this.sightAt(this.pose);
  }

  /** Above 1, it shows less and larger. */
  get zoom(): number {
    return this.pose.zoom;
  }

  /** The world pixels in a CSS pixel of its picture. */
  get pixel(): number {
    return this.sight.width / this.across;
  }

  /** @internal */
  get reach(): Sight {
    const { sight, goal } = this;
    const wider = goal && goal.zoom < this.zoom ? this.sightAt(this.zoomed(goal.zoom, goal.spot)) : sight;
    return { ...wider, width: wider.width * MARGIN, height: wider.height * MARGIN };
  }

  /** Cuts to another place or zoom, within its limits. */
  moveTo({ x = this.pose.x, y = this.pose.y, zoom = this.zoom }: Partial<CameraPose>): void {
    this.goal = undefined;
    this.hold({ x: checkNumber('x', x), y: checkNumber('y', y), zoom: checkNumber('zoom', zoom) });
  }

  /** Gives the view back to the camera that it had. */
  remove(): void {
    const owner = this.view ?? this.player.screen.viewpoint;
    this.lifetime.abort();
    if (owner.lens === this) owner.lens = undefined;
  }

  /** @internal Each scene starts where the game's camera does, and it goes to each new `focus`. */
  advance(snapshot: TimedSnapshot, now: number): Sight {
    const ms = Math.min(now - this.lastFrameAt, LONGEST_FRAME);
    this.lastFrameAt = now;
    if (snapshot.isPreview) return this.sight;
    this.world = snapshot.world;
    if (this.seenLoad !== (this.seenLoad = this.loadOf(snapshot))) this.moveTo(snapshot.camera);
    const focus = snapshot.players.find(({ number }) => number === snapshot.player)?.focus;
    if (this.seenFocus !== (this.seenFocus = focus) && focus) this.moveTo({ ...snapshot.camera, zoom: this.zoom });
    if (this.goal) {
      const { zoom, spot } = this.goal;
      const isThere = Math.abs(Math.log(zoom / this.zoom)) < 0.002;
      this.hold(this.zoomed(isThere ? zoom : this.zoom * (zoom / this.zoom) ** (1 - Math.exp(-ms / ZOOM_EASE)), spot));
      if (isThere) this.goal = undefined;
    }
    const { keys, speed } = this.options;
    const pushOf = (controls: readonly string[]) =>
      Math.max(0, ...controls.map((control) => this.held.get(control) ?? 0));
    const edge = this.pushOfEdge();
    const step = (push: number) => (Math.min(Math.max(push, -1), 1) * speed * ms) / 1000;
    const { sight, zoom } = this;
    const spot = {
      x: (step(pushOf(keys.right) - pushOf(keys.left) + edge.x) * sight.height) / sight.width,
      y: step(pushOf(keys.down) - pushOf(keys.up) + edge.y),
    };
    this.hold({ ...worldPointAt(sight, spot), zoom });
    return this.sight;
  }

  private get size(): Size {
    return this.view?.size ?? pictureSize(this.player);
  }

  /** Its picture's width in CSS pixels. */
  private get across(): number {
    return this.player.screen.edges.width * (this.view?.box.width ?? 1) || 1;
  }

  private loadOf({ loads, firstScene }: TimedSnapshot): string {
    return `${loads} ${firstScene}`;
  }

  private sightAt(pose: CameraPose): Sight {
    return sightOf(this.size, pose, { zoom: 1 }, this.world);
  }

  private limited(zoom: number): number {
    const { size, world, options } = this;
    const whole = Math.min(zoomForAll(size, world), options.closest, 1);
    return Math.min(Math.max(zoom, whole), options.closest);
  }

  private hold(pose: CameraPose): void {
    const zoom = this.limited(pose.zoom);
    const { x, y } = this.sightAt({ ...pose, zoom });
    this.pose = { x, y, zoom };
  }

  /** The pose at another zoom, with what is under one spot now under another. */
  private zoomed(zoom: number, from: Spot, to = from): CameraPose {
    const { sight, size } = this;
    const about = { ...sight, ...worldPointAt(sight, from), width: size.width / zoom, height: size.height / zoom };
    return { ...worldPointAt(about, { x: -to.x, y: -to.y }), zoom };
  }

  private isOver(point: PagePoint): boolean {
    return viewAt(this.player, this.player.screen.stage.spotAt(point)) === this.view;
  }

  private spotAt(point: PagePoint): Spot {
    const spot = this.player.screen.stage.spotAt(point);
    return this.view?.within(spot) ?? spot;
  }

  private grab(from: PagePoint, to: PagePoint, factor: number): void {
    this.moveTo(this.zoomed(this.limited(this.zoom * factor), this.spotAt(from), this.spotAt(to)));
  }

  private turn(event: WheelEvent): void {
    if (!this.player.controls.enabled || !this.isOver(event)) return;
    event.preventDefault();
    this.goal = { zoom: this.limited((this.goal?.zoom ?? this.zoom) * zoomOf(event)), spot: this.spotAt(event) };
  }

  private pushOfEdge(): Spot {
    const { hover, stroke } = this.pointers;
    const { edge, drag } = this.options;
    if (!hover || edge <= 0 || (stroke && drag.includes(stroke.button)) || !this.isOver(stroke?.start ?? hover))
      return { x: 0, y: 0 };
    const { x, y } = this.spotAt(hover);
    const inset = edge / this.across;
    const push = (at: number, share: number) => (Math.abs(at) > 0.5 - share ? Math.sign(at) : 0);
    return { x: push(x, inset), y: push(y, (inset * this.size.width) / this.size.height) };
  }
}

/** Gives the person the camera: keys, a drag, the picture's edge and a finger pan it, and the wheel and a pinch zoom at the pointer. */
export function ownCamera(player: Player, options: OwnCameraOptions = {}): OwnCamera {
  return new OwnCamera(player, options);
}
