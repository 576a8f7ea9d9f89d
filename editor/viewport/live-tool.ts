import type { DataChange } from '../../engine/formats/events.ts';
import type { OpenData } from '../../engine/protocol/data-nodes.ts';
import type { LiveValue } from '../../engine/formats/field-values.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import type { FrameReport } from '../../engine/player/reports.ts';
import type { Inspection, WatchedEntity } from '../../engine/protocol/editing.ts';
import type { Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import { LiveEdits } from '../session/live-edits.ts';
import type { Session } from '../session/session.ts';
import { INK, type Pen } from './pen.ts';
import { Picker, SLACK } from './picking.ts';
import type { Pictures } from './pictures.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from '../extensions.ts';
import type { ViewportTool, Viewport } from './viewport.ts';

/** A velocity's arrow is the way of this many seconds. */
const ARROW_SECONDS = 0.25;

/** The mouse in a running game: picking a live entity, dragging it, and spawning. It also draws the overlays. */
export class LiveTool implements ViewportTool {
  /** The handle of the entity that the inspector shows, or 0. */
  watching = 0;
  isFollowing = false;
  /** A closed editor asks nothing of the worker or the picture. */
  isOpen = false;
  /** The inspector is in sight, and shows the variables while no entity is watched. */
  wantsVariables = false;
  onWatch = () => {};
  private readonly edits: LiveEdits;
  private open: OpenData = {};

  constructor(
    private readonly session: Session,
    private readonly screen: ScreenPort,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
    private readonly pictures: () => Pictures,
    signal: AbortSignal,
  ) {
    this.edits = new LiveEdits(session, signal);
    viewport.onPan = () => (this.isFollowing = false);
  }

  get watched(): WatchedEntity | undefined {
    const watched = this.session.run.snapshot.inspection?.watched;
    return watched?.handle === this.watching ? watched : undefined;
  }

  /** Whether the worker has looked for the watched entity, and found none. */
  get isGone(): boolean {
    return this.watching !== 0 && this.session.run.snapshot.inspection?.gone === this.watching;
  }

  watch(handle: number): void {
    this.watching = handle;
    if (handle === 0) this.isFollowing = false;
    this.request();
    this.onWatch();
  }

  /** Tells the worker what to report with each snapshot. With nothing to report, a snapshot costs no more. */
  request(): void {
    const isLive = this.isOpen && !this.session.isEditing;
    const overlays = [...this.settings.overlays];
    const isWanted = isLive && (this.watching !== 0 || this.wantsVariables || overlays.length > 0);
    this.screen.tools.inspection = isWanted ? { watch: this.watching, overlays, open: this.open } : undefined;
    this.screen.tools.picks = isLive && this.settings.tool !== 'game';
    this.viewport.redraw();
  }

  /** Moves the editor's camera with the watched entity. */
  aim({ inspection }: FrameReport['snapshot'], behind: number): void {
    const watched = this.isFollowing && inspection?.watched;
    if (watched)
      Object.assign(this.viewport.takeCamera(), {
        x: watched.figure.x - watched.movedX * behind,
        y: watched.figure.y - watched.movedY * behind,
      });
  }

  change(values: Record<string, LiveValue>, sprite?: string, gesture?: unknown): void {
    this.attempt(() => this.edits.change(this.watching, values, sprite, gesture));
  }

  /** Shows so many entries of a part of some data, or with none closes it. */
  openData(place: string, entries?: number): void {
    const { [place]: _, ...others } = this.open;
    this.open = entries === undefined ? others : { ...others, [place]: entries };
    this.request();
  }

  changeData(change: DataChange): void {
    this.attempt(() => this.edits.changeData(change));
  }

  keep(): void {
    const { watched } = this;
    if (watched) this.attempt(() => this.edits.keep(watched));
  }

  destroy(): void {
    if (this.watching !== 0) this.attempt(() => this.edits.destroy(this.watching));
    this.watch(0);
  }

  place(stamp: Stamp, point: Point): void {
    this.attempt(async () => this.watch(await this.edits.spawn(stamp, this.settings.snap(point, this.viewport.pixel))));
  }

  press(from: Point, event: PointerEvent): Drag | undefined {
    const { session, viewport } = this;
    const { tool, stamp } = this.settings;
    if (tool === 'place' && stamp) return { end: (point) => this.place(stamp, point) };
    if (tool === 'game' && (this.screen.takesClicks || event.pointerType === 'touch')) return undefined;
    const picker = new Picker(session.scene, this.pictures(), viewport.pixel);
    const picked = session.run
      .call('pick', { ...from, slack: SLACK * viewport.pixel, sight: viewport.sight })
      .then((hits) => picker.among(hits, from));
    const figure = this.watched?.figure;
    const isOnWatched =
      figure && Math.abs(from.x - figure.x) < figure.width / 2 && Math.abs(from.y - figure.y) < figure.height / 2;
    this.attempt(() => picked);
    return {
      move: (point) =>
        isOnWatched &&
        !this.isFollowing &&
        this.change(
          {
            ...this.settings.snap({ x: figure.x + point.x - from.x, y: figure.y + point.y - from.y }, viewport.pixel),
          },
          undefined,
          picked,
        ),
      end: (_, hasMoved) =>
        hasMoved ||
        this.attempt(() =>
          picked.then((hits) => {
            if (hits.length > 0 || tool !== 'game')
              this.watch(hits[(hits.indexOf(this.watching) + 1) % hits.length] ?? 0);
          }),
        ),
    };
  }

  hover(): string {
    return this.settings.tool === 'place' ? 'crosshair' : '';
  }

  draw(pen: Pen, _: unknown, { snapshot: { inspection, dt }, behind }: FrameReport): void {
    const { watched } = this;
    if (inspection && this.screen.tools.inspection) drawOverlays(pen, inspection, behind, dt);
    if (!watched) return;
    const figure = {
      ...watched.figure,
      x: watched.figure.x - watched.movedX * behind,
      y: watched.figure.y - watched.movedY * behind,
    };
    const side = (length: number) => Math.abs(length) + 8 * pen.pixel;
    pen.stroke('#000', () => pen.outline({ ...figure, width: side(figure.width), height: side(figure.height) }), {
      width: 4,
    });
    pen.stroke(
      INK.selection,
      () => pen.outline({ ...figure, width: side(figure.width), height: side(figure.height) }),
      { width: 2 },
    );
  }

  private attempt(action: () => unknown): void {
    void this.session.notices.attempt(action);
  }
}

function drawOverlays(
  pen: Pen,
  { grid, shapes, solids, velocities, contacts, isCut }: Inspection,
  behind: number,
  dt: number,
): void {
  const each = (list: number[], size: number, trace: (...values: number[]) => void) => () => {
    for (let at = 0; at < list.length; at += size) trace(...list.slice(at, at + size));
  };
  const notes = isCut ? ['Too many to show them all: zoom in.'] : [];
  if (grid) {
    const { left, top, cell, columns, loads } = grid;
    const most = loads.reduce((a, b) => Math.max(a, b), 1);
    loads.forEach((load, at) => {
      if (load === 0) return;
      pen.context.fillStyle = `hsl(${120 - (120 * load) / Math.max(most, 4)} 90% 50% / 0.35)`;
      pen.context.fillRect(
        left + (at % columns) * cell,
        top + Math.floor(at / columns) * cell,
        cell - pen.pixel,
        cell - pen.pixel,
      );
    });
    notes.push(`Cells of ${Math.round(cell)} px. The fullest holds ${most}.`);
  }
  pen.solids(solids);
  pen.stroke(
    INK.body,
    each(shapes, 8, (x, y, halfWidth, halfHeight, radius, angle, movedX, movedY) =>
      pen.shape(x - movedX * behind, y - movedY * behind, halfWidth, halfHeight, radius, angle),
    ),
  );
  const arrow = (x: number, y: number, vx: number, vy: number) => {
    const from = { x: x - vx * dt * behind, y: y - vy * dt * behind };
    pen.line(from, { x: from.x + vx * ARROW_SECONDS, y: from.y + vy * ARROW_SECONDS });
    pen.circle(from.x + vx * ARROW_SECONDS, from.y + vy * ARROW_SECONDS, 1.2 * pen.pixel);
  };
  pen.stroke('#ffe36e', each(velocities, 4, arrow));
  const link = (x: number, y: number, otherX: number, otherY: number) => {
    pen.line({ x, y }, { x: otherX, y: otherY });
    pen.circle((x + otherX) / 2, (y + otherY) / 2, 2.5 * pen.pixel);
  };
  pen.stroke(INK.bad, each(contacts, 4, link), { width: 2 });
  if (notes.length > 0)
    pen.label(notes.join(' '), { x: pen.view.left + 4 * pen.pixel, y: pen.view.bottom - 4 * pen.pixel }, INK.world);
}
