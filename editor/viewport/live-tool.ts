import type { DataChange } from '../../engine/formats/events.ts';
import type { OpenData } from '../../engine/protocol/data-nodes.ts';
import type { LiveValue } from '../../engine/formats/field-values.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import type { FrameReport } from '../../engine/player/reports.ts';
import { centred, type Hit, type WatchedEntity } from '../../engine/protocol/editing.ts';
import { offsetOn, type Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import { LiveEdits } from '../session/live-edits.ts';
import { Pull } from '../session/pull.ts';
import type { Session } from '../session/session.ts';
import { createLiveCellTool } from './cell-tool.ts';
import { drawOverlays } from './overlays.ts';
import { INK, type Pen } from './pen.ts';
import { Picker, SLACK } from './picking.ts';
import type { Pictures } from './pictures.ts';
import type { ToolName, ToolSettings } from './tool-settings.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { Viewport } from './viewport.ts';
import type { Backdrop } from './with-tool.ts';

/** Where an entity is drawn in a frame that is `behind` its snapshot by some ticks. */
const shownPlaceOf = ({ figure, movedX, movedY }: WatchedEntity, behind: number): Point => ({
  x: figure.x - movedX * behind,
  y: figure.y - movedY * behind,
});

/** The mouse in a running game: picking a live entity, dragging it, and spawning. It also draws the overlays. */
export class LiveTool implements Backdrop {
  /** The handle of the entity that the inspector shows, or 0. */
  watching = 0;
  isFollowing = false;
  /** A closed editor asks nothing of the worker or the picture. */
  isOpen = false;
  /** The inspector is in sight, and shows the variables while no entity is watched. */
  wantsVariables = false;
  onWatch = () => {};
  readonly tools: Partial<Record<ToolName, Tool>> = {
    game: {
      press: (point, event) =>
        this.screen.takesClicks || event.pointerType === 'touch' ? undefined : this.pick(point),
      hover: () => '',
    },
    select: { press: (point) => this.pick(point), hover: () => '' },
    place: { press: () => ({ end: (point) => this.settings.stamp && this.place(this.settings.stamp, point) }) },
  };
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
    this.tools.cells = createLiveCellTool(
      settings,
      () => session.run.game.vocabulary,
      (...stroke) => this.attempt(() => this.edits.paint(...stroke)),
    );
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
    if (watched) Object.assign(this.viewport.takeCamera(), shownPlaceOf(watched, behind));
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

  draw(pen: Pen, _: unknown, { snapshot: { inspection, dt }, behind }: FrameReport): void {
    const { watched } = this;
    if (inspection && this.screen.tools.inspection) drawOverlays(pen, inspection, behind, dt);
    if (!watched) return;
    const { figure } = watched;
    const [width, height] = [figure.width, figure.height].map((side) => Math.abs(side) + 8 * pen.pixel);
    const trace = () => pen.outline({ ...figure, ...shownPlaceOf(watched, behind), width, height });
    pen.stroke('#000', trace, { width: 4 });
    pen.stroke(INK.selection, trace, { width: 2 });
  }

  /** A click watches the next entity at a point. A drag pulls a body, or moves the watched entity. */
  private pick(from: Point): Drag {
    const { session, viewport } = this;
    const { tool } = this.settings;
    const picker = new Picker(session.scene, this.pictures(), viewport.pixel);
    const picked = session.run
      .call('pick', { ...from, slack: SLACK * viewport.pixel, sight: viewport.sight })
      .then((hits) => picker.among(hits, from));
    this.attempt(() => picked);
    const choose = (hits: Hit[]) => {
      const next = hits[(hits.findIndex(({ handle }) => handle === this.watching) + 1) % hits.length];
      if (next || tool !== 'game') this.watch(next?.handle ?? 0);
    };
    const place = this.placing(from, picked);
    const pulls = tool === 'select' && session.run.snapshot.running && !place && session.run.game.pulled.length > 0;
    const pull = pulls ? new Pull(session, this.edits, from, picked) : undefined;
    return {
      move: (point) => (pull ? pull.to(point) : place?.(point)),
      end: (_, hasMoved) => (pull?.letGo(), hasMoved || this.attempt(() => picked.then(choose))),
      cancel: () => pull?.letGo(),
    };
  }

  /** What a drag does to the watched entity, if it began on that and nothing pulls it. */
  private placing(from: Point, gesture: unknown): ((point: Point) => void) | undefined {
    const { figure, kind } = this.watched ?? {};
    const { game, snapshot } = this.session.run;
    if (!figure) return undefined;
    const offset = offsetOn(centred(figure), from);
    const isOn = Math.abs(offset.x) < figure.width / 2 && Math.abs(offset.y) < figure.height / 2;
    if (!isOn || this.isFollowing || (snapshot.running && game.pulled.includes(kind!))) return undefined;
    return ({ x, y }) => {
      const place = this.settings.snap({ x: figure.x + x - from.x, y: figure.y + y - from.y }, this.viewport.pixel);
      this.change({ ...place }, undefined, gesture);
    };
  }

  private attempt(action: () => unknown): void {
    void this.session.notices.attempt(action);
  }
}
