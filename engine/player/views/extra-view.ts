import { InputError, quote } from '../../config/input-error.ts';
import { element as create } from '../../page/element.ts';
import type { RunConfig, TimedSnapshot } from '../../protocol/snapshot.ts';
import {
  sightOf,
  spotOf,
  worldPointAt,
  zoomForAll,
  type CameraPose,
  type Sight,
  type Size,
  type Spot,
} from '../../protocol/view.ts';
import { Inset } from '../../render/inset.ts';
import type { Shot } from '../../render/painter.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Player } from '../player.ts';
import type { FrameReport } from '../reports.ts';
import type { Lens } from '../screen/viewpoint.ts';
import { pictureSize } from './picture-size.ts';

/** What `addView` takes. All but the last two can be changed later, on the view. */
export interface ExtraViewOptions {
  /** `world` (the default) shows all of it. Else it looks at a point, or at the entity of a handle. A zoom of 1 is the game's own scale. */
  camera?: 'world' | { x?: number; y?: number; zoom?: number; follow?: number };
  /** The names of the layers that it shows. Default: all. */
  layers?: readonly string[];
  /** It is refreshed with one snapshot in this many, and with each while the clock is stopped. Default 1. */
  every?: number;
  /** The team through whose fog it looks. Default: the game's `viewer`. */
  team?: number;
  /** The number of the player whom it is for, as `hud`, `draw` and `viewer` hear. Default: the one at this screen. */
  player?: number;
  /** It outlines what the main view shows, as a minimap does. The outline is an element of the class `ef-outline`. */
  outline?: boolean;
  /** Hears a press on it, and each move while that lasts, as a point of the world. Without this, the pointer acts there as on the main view. */
  onPoint?(point: Spot, event: PointerEvent): void;
}

const OUTLINE = 'position: absolute; box-sizing: border-box; border: 1px solid; pointer-events: none';
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

/** A further view of a game. */
export class ExtraView {
  camera: NonNullable<ExtraViewOptions['camera']>;
  layers?: readonly string[];
  every: number;
  team?: number;
  player?: number;
  /** What it last showed of the world, by its centre. */
  sight: Sight = NOWHERE;
  /** @internal */
  lens?: Lens;
  /** @internal It is a part of a split screen, which stands in for the main view. */
  isPart = false;
  /** @internal Its place on the picture, in shares of that from its middle. */
  box: Sight = NOWHERE;
  private readonly outline?: HTMLElement;
  private inset?: Inset;
  /** The last snapshot that had a picture for it, as that picture. */
  private shown?: TimedSnapshot;
  private followed?: Spot;
  private needsPaint = false;
  private readonly lifetime = new AbortController();

  /** @internal */
  constructor(
    private readonly owner: Player,
    /** @internal */
    readonly element: HTMLElement,
    private readonly id: number,
    { camera = 'world', layers, every = 1, team, player, outline, onPoint }: ExtraViewOptions,
    private readonly onRemoved: () => void,
  ) {
    if (!Number.isInteger(every) || every < 1)
      throw new InputError(`"every" is a whole number from 1, not ${quote(every)}.`);
    [this.camera, this.layers, this.every, this.team, this.player] = [
      camera,
      layers?.map((name) => owner.checkedLayer(name)),
      every,
      team,
      player,
    ];
    if (outline) this.outline = element.appendChild(create('div', { class: 'ef-outline', style: OUTLINE }));
    if (onPoint) this.watchPresses(onPoint);
  }

  /** What the game's `hud` last gave for its `player`. */
  get hud(): unknown {
    return this.shown?.hud;
  }

  /** @internal In the game's own pixels, as `view` is. */
  get size(): Size {
    const whole = pictureSize(this.owner);
    const { width, height } = whole;
    return { ...whole, width: width * this.box.width || 1, height: height * this.box.height || 1 };
  }

  /** @internal */
  get request() {
    const { id, every, layers, team, player, camera, lens } = this;
    const { sight, follow } = {
      sight: lens?.reach ?? this.wanted(),
      follow: lens || camera === 'world' ? 0 : camera.follow,
    };
    const across = Math.round(
      (this.owner.screen.edges.width * this.box.width * sight.width) / (lens ? this.sight.width : sight.width),
    );
    return { id, every, layers, team, player, sight, follow, across, density: devicePixelRatio, zoom: 1 };
  }

  /** Takes it off the picture, and frees what it holds. */
  remove(): void {
    this.lifetime.abort();
    this.outline?.remove();
    this.inset?.dispose();
    this.inset = undefined;
    this.onRemoved();
  }

  /** @internal A spot of the main picture as one of its own. */
  within({ x, y }: Spot): Spot {
    const { box } = this;
    return { x: (x - box.x) / box.width, y: (y - box.y) / box.height };
  }

  /** @internal The element's border is no part of it. */
  measure(): void {
    const { stage } = this.owner.screen;
    const { clientLeft, clientTop, clientWidth, clientHeight, offsetWidth, offsetHeight } = this.element;
    const outer = this.element.getBoundingClientRect();
    const middle = stage.spotAt({ clientX: outer.x + outer.width / 2, clientY: outer.y + outer.height / 2 });
    const [width, height] = [clientWidth / stage.edges.width, clientHeight / stage.edges.height];
    const x = middle.x + (clientLeft + (clientWidth - offsetWidth) / 2) / stage.edges.width;
    const y = middle.y + (clientTop + (clientHeight - offsetHeight) / 2) / stage.edges.height;
    this.box = width * height > 0 ? { x, y, width, height } : NOWHERE;
  }

  /** @internal */
  prepare(renderer: Renderer, snapshot: TimedSnapshot, { look }: RunConfig): Promise<unknown> | undefined {
    return this.insetFor(renderer).painter.prepare(this.pictureIn(snapshot) ?? snapshot, look);
  }

  /** @internal Returns whether the main picture must be drawn again. */
  advance(renderer: Renderer, { snapshot, isNew, behind }: FrameReport, order: number, isOn: boolean): boolean {
    const inset = this.insetFor(renderer);
    const picture = isNew ? this.pictureIn(snapshot) : undefined;
    if (picture) inset.painter.upload((this.shown = picture));
    else if (isNew) inset.painter.follow(snapshot);
    const isResized = isOn && inset.place(this.box, order);
    inset.isShown = isOn && this.shown !== undefined;

    const isSmooth = this.every === 1;
    const [now, before] = this.shown?.followed ?? [];
    const between = (key: 'x' | 'y') => now![key] + (before![key] - now![key]) * (isSmooth ? behind : 0);
    if (now) this.followed = { x: between('x'), y: between('y') };
    const [earlier, wanted] = [
      this.sight,
      this.lens?.advance(snapshot, performance.now()) ?? this.wanted(this.followed),
    ];
    if (isSmooth || picture || isResized || this.lens) this.sight = wanted;
    if (isOn) this.placeOutline();
    const hasMoved = JSON.stringify(earlier) !== JSON.stringify(this.sight);
    this.needsPaint = isOn && (this.needsPaint || picture !== undefined || isResized || hasMoved || isSmooth);
    return isOn && (isResized || hasMoved);
  }

  /** @internal */
  paint({ tuning, behind }: FrameReport, adorn: Shot['adorn']): void {
    const { shown, sight, layers } = this;
    // A hot reload may have changed the layers since its last picture.
    if (
      !this.needsPaint ||
      shown?.layers.length !== tuning.look.layers.length ||
      shown.emitters.length !== tuning.look.emitters.length
    )
      return;
    this.needsPaint = false;
    const { isCalm } = this.owner.screen.viewpoint;
    this.inset!.painter.paint(shown, tuning, { sight, behind: this.every === 1 ? behind : 0, isCalm, layers, adorn });
  }

  private placeOutline(): void {
    const [own, main] = [this.sight, this.owner.screen.viewpoint.partFor(this.owner.screen.sight).sight];
    const middle = spotOf(own, main);
    const gap = (way: number, axis: 'x' | 'y', side: 'width' | 'height') =>
      `${Math.max(50 + (way * middle[axis] - main[side] / 2 / own[side]) * 100, 0).toFixed(2)}%`;
    if (this.outline)
      this.outline.style.inset = `${gap(1, 'y', 'height')} ${gap(-1, 'x', 'width')} ${gap(-1, 'y', 'height')} ${gap(1, 'x', 'width')}`;
  }

  private pictureIn(snapshot: TimedSnapshot): TimedSnapshot | undefined {
    const own = snapshot.others.find(({ id }) => id === this.id);
    return own && { ...snapshot, ghosts: undefined, ...own };
  }

  /** While it follows an entity, it asks for where that was in its last picture, so that the request holds between two. */
  private wanted(followed: Spot | undefined = this.shown?.followed?.[0] ?? this.followed): Sight {
    const { camera, size } = this;
    const { world } = this.owner.port.run.snapshot;
    const whole = {
      x: world.width / 2,
      y: world.height / 2,
      zoom: zoomForAll(size, world),
    };
    const pose: CameraPose =
      camera === 'world'
        ? whole
        : {
            x: camera.x ?? whole.x,
            y: camera.y ?? whole.y,
            ...(camera.follow ? followed : {}),
            zoom: camera.zoom ?? 1,
          };
    return sightOf(size, pose, { zoom: 1 }, world);
  }

  /** New art and a lost GPU each bring another renderer. Its painter needs the whole tile map. */
  private insetFor(renderer: Renderer): Inset {
    if (this.inset?.main === renderer) return this.inset;
    this.shown = undefined;
    this.owner.screen.loop.resend();
    return (this.inset = new Inset(renderer));
  }

  private watchPresses(onPoint: NonNullable<ExtraViewOptions['onPoint']>): void {
    const { element, owner: player } = this;
    const options = { signal: this.lifetime.signal };
    const tell = (event: PointerEvent) => {
      const { x, y } = worldPointAt(this.sight, this.within(player.screen.stage.spotAt(event)));
      const { width, height } = player.port.run.snapshot.world;
      onPoint({ x: Math.min(Math.max(x, 0), width), y: Math.min(Math.max(y, 0), height) }, event);
    };
    element.style.pointerEvents = 'auto';
    element.addEventListener(
      'pointerdown',
      (event) => (element.setPointerCapture(event.pointerId), tell(event)),
      options,
    );
    element.addEventListener(
      'pointermove',
      (event) => element.hasPointerCapture(event.pointerId) && tell(event),
      options,
    );
    element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  }
}
