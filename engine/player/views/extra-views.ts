// Further views: a minimap, a picture in a picture, the halves of a split screen. Each shows through an element of the HUD.
import type { RunConfig, TimedSnapshot } from '../../protocol/snapshot.ts';
import { spotOf, worldPointAt, type Spot, type ViewRequest } from '../../protocol/view.ts';
import type { Shot } from '../../render/painter.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Player } from '../player.ts';
import type { FrameReport } from '../reports.ts';
import type { Addition } from '../screen/frame-loop.ts';
import { ExtraView, type ExtraViewOptions } from './extra-view.ts';

/** A gap between two views of up to this share of the picture is a line that parts them. */
const SEAM = 0.01;
/** Measuring an element may make the browser lay the page out, so it is done only in one frame of this many, and on any change of size. */
const MEASURE_EVERY = 30;

/** All the further views of a player, bottom first. */
class ExtraViews implements Addition {
  private all: ExtraView[] = [];
  private made = 0;
  private framesToMeasure = 0;
  private layout = '';
  private isEditing = false;
  private readonly observer = new ResizeObserver(() => (this.framesToMeasure = 0));

  constructor(private readonly player: Player) {
    this.observer.observe(player.screen.stage.box);
    player.port.lifetime.addEventListener('abort', () => this.observer.disconnect());
    player.screen.loop.additions.add(this);
    player.screen.viewpoint.others = this;
  }

  /** Where they cover all of the picture, the main view shows nothing and costs nothing. */
  get request(): Partial<ViewRequest> {
    const { shown } = this;
    const middles = (axis: 'x' | 'y', side: 'width' | 'height') => {
      const edges = [-0.5, 0.5, ...shown.flatMap(({ box }) => [box[axis] - box[side] / 2, box[axis] + box[side] / 2])];
      const sorted = edges.filter((edge) => Math.abs(edge) <= 0.5).sort((a, b) => a - b);
      return sorted.slice(1).flatMap((edge, at) => (edge - sorted[at] > SEAM ? (edge + sorted[at]) / 2 : []));
    };
    const isCovered = middles('x', 'width').every((x) => middles('y', 'height').every((y) => this.at({ x, y })));
    return { others: shown.map(({ request }) => request), ...(isCovered && { layers: [] }) };
  }

  add(element: HTMLElement, options: ExtraViewOptions, isPart = false): ExtraView {
    const view = new ExtraView(this.player, element, this.made++, options, () => {
      this.all = this.all.filter((other) => other !== view);
      this.observer.unobserve(element);
    });
    view.isPart = isPart;
    this.all = [...this.all, view].sort((a, b) => Number(b.isPart) - Number(a.isPart));
    this.observer.observe(element);
    this.framesToMeasure = 0;
    return view;
  }

  at(spot: Spot): ExtraView | undefined {
    return this.shown.findLast((view) => Object.values(view.within(spot)).every((at) => Math.abs(at) <= 0.5));
  }

  toWorld(spot: Spot): Spot | undefined {
    const view = this.at(spot);
    return view && worldPointAt(view.sight, view.within(spot));
  }

  partFor(point: Spot, element?: Element): ExtraView | undefined {
    const parts = this.shown.filter(({ isPart, sight }) => isPart && sight.width > 0);
    const offset = ({ sight }: ExtraView) => Math.max(...Object.values(spotOf(sight, point)).map(Math.abs));
    return (
      parts.find((part) => element && part.element.contains(element)) ?? parts.sort((a, b) => offset(a) - offset(b))[0]
    );
  }

  prepare(renderer: Renderer, snapshot: TimedSnapshot, config: RunConfig): Promise<unknown> | undefined {
    const loads = this.all.map((view) => view.prepare(renderer, snapshot, config));
    return loads.some(Boolean) ? Promise.all(loads) : undefined;
  }

  advance(renderer: Renderer, report: FrameReport): boolean {
    if (renderer.isLost) return false;
    this.isEditing = report.snapshot.isPreview;
    const layout = this.layout;
    if (this.framesToMeasure-- <= 0) {
      for (const view of this.all) view.measure();
      this.framesToMeasure = MEASURE_EVERY;
    }
    const { shown } = this;
    this.layout = JSON.stringify(shown.map(({ box }) => box));
    const changed = this.all.filter((view, order) => view.advance(renderer, report, order, shown.includes(view)));
    return changed.length > 0 || layout !== this.layout;
  }

  paint(report: FrameReport, adorn: Shot['adorn']): void {
    for (const view of this.all) view.paint(report, adorn);
  }

  private get shown(): ExtraView[] {
    return this.isEditing ? [] : this.all.filter(({ box }) => box.width > 0);
  }
}

const viewsOf = (player: Player) => [...player.screen.loop.additions].find((each) => each instanceof ExtraViews);

/** The topmost further view at a spot of the picture. */
export const viewAt = (player: Player, spot: Spot) => viewsOf(player)?.at(spot);

/** A part of a split screen lies under all other views, whenever it is added. */
export const addPart = (player: Player, element: HTMLElement, options: ExtraViewOptions) =>
  (viewsOf(player) ?? new ExtraViews(player)).add(element, options, true);

/** Shows the game once more, wherever an element of the HUD lies. Leave that element's background clear. While it is hidden, the view costs nothing. */
export function addView(player: Player, element: HTMLElement, options: ExtraViewOptions = {}): ExtraView {
  return (viewsOf(player) ?? new ExtraViews(player)).add(element, options);
}
