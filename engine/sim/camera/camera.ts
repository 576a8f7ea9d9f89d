import type { Digests } from '../../formats/digests.ts';
import { groundExtent, heldInside, type Projected } from '../../layouts/projection.ts';
import { exp } from '../basics/math.ts';
import type { Rectangle } from '../basics/rectangle.ts';

/** The game's own view of the world. It is state: the window's size and the player's zoom never change it. In an isometric game, its rectangle holds all that it shows. */
export class Camera implements Rectangle {
  /** The centre. The view's edges are always held inside the world, and this follows when the tick ends. */
  x = 0;
  y = 0;
  /** A zoom above 1 shows less, and larger. */
  zoom = 1;
  /** @internal */
  previous = { x: 0, y: 0, zoom: 1 };
  /** @internal */
  target = { handle: 0, lag: 0 };
  /** @internal The shake's strength in pixels, and the seconds that are left of the seconds that it lasts. */
  activeShake = { strength: 0, left: 0, seconds: 1 };

  private isTweened = false;

  /** @internal */
  constructor(
    private readonly view: Projected & { width: number; height: number },
    private readonly bounds: { width: number; height: number },
  ) {}

  get width(): number {
    return groundExtent(this.view).width / this.zoom;
  }
  get height(): number {
    return groundExtent(this.view).height / this.zoom;
  }
  get left(): number {
    return this.held.x - this.width / 2;
  }
  get top(): number {
    return this.held.y - this.height / 2;
  }
  get right(): number {
    return this.left + this.width;
  }
  get bottom(): number {
    return this.top + this.height;
  }

  /** How far the picture is shaken now, in pixels. */
  get shaking(): number {
    return (this.activeShake.strength * this.activeShake.left) / this.activeShake.seconds;
  }

  /** @internal What it shows. */
  get sight() {
    const { view, x, y, zoom } = this;
    return { x, y, width: view.width / zoom, height: view.height / zoom, isometric: view.isometric };
  }

  private get held() {
    return heldInside(this.sight, this, this.bounds);
  }

  /** Keeps an entity in the centre, about `lag` seconds behind it. Handle 0 follows nothing. */
  follow(handle: number, { lag = 0 } = {}): void {
    this.target = { handle, lag };
  }

  /** Cuts to a place, with no sweep across the world. */
  jumpTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.previous.zoom = 0;
  }

  /** Shakes the picture by up to `strength` pixels, dying away over `seconds`. The view rectangle does not move. */
  shake(strength: number, seconds = 0.3): void {
    if (strength >= this.shaking && seconds > 0) this.activeShake = { strength, left: seconds, seconds };
  }

  /** @internal In a tick in which a tween moves it, it follows nothing. */
  tween(field: 'x' | 'y' | 'zoom', value: number): void {
    this[field] = value;
    this.isTweened ||= field !== 'zoom';
  }

  /** @internal A shake dies away also in a frozen world. */
  beginTick(seconds: number): void {
    this.activeShake.left = Math.max(0, this.activeShake.left - seconds);
    this.previous = { x: this.x, y: this.y, zoom: this.zoom };
  }

  /** @internal Moves on by `dt` seconds of world time, which is 0 in a frozen world. */
  endTick(dt: number, target?: { x: number; y: number }): void {
    if (target && !this.isTweened) {
      const share = this.target.lag > 0 ? 1 - exp(-dt / this.target.lag) : 1;
      this.x += (target.x - this.x) * share;
      this.y += (target.y - this.y) * share;
    }
    this.isTweened = false;
    ({ x: this.x, y: this.y } = this.held);
    if (this.previous.zoom === 0) this.beginTick(0); // a zoom of 0 stands for a jump
  }

  /** @internal */
  checkpoint() {
    const { x, y, zoom, previous, target, activeShake } = this;
    return { x, y, zoom, previous: { ...previous }, target, activeShake: { ...activeShake } };
  }

  /** @internal A shake is one viewer's own, since some ask for less motion. */
  digest(digests: Digests): void {
    for (const name of ['x', 'y', 'zoom'] as const) digests.addValue(`world.camera.${name}`, this[name]);
  }

  /** @internal */
  restore(saved: ReturnType<Camera['checkpoint']>): void {
    Object.assign(this, saved, { previous: { ...saved.previous }, activeShake: { ...saved.activeShake } });
  }
}
