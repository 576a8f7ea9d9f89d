import { transfer } from 'comlink';
import type { Object3D } from 'three/webgpu';
import { Listeners } from '../../page/listeners.ts';
import type { RunConfig, TimedSnapshot } from '../../protocol/snapshot.ts';
import type { Shot } from '../../render/painter.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { FrameCost, FrameReport } from '../reports.ts';
import type { SnapshotFeed } from '../run/snapshot-feed.ts';
import { WorkerReplacedError } from '../run/worker-client.ts';
import type { Call } from '../run/worker-link.ts';
import { WorkerTime } from '../run/worker-time.ts';
import type { Graphics } from './graphics.ts';
import type { Stage } from './stage.ts';
import type { Viewpoint } from './viewpoint.ts';

/** Something that a view adds to the picture. */
export interface Addition {
  /** Loads what it needs for a snapshot, if anything is missing. */
  prepare?(renderer: Renderer, snapshot: TimedSnapshot, config: RunConfig): Promise<unknown> | undefined;
  /** It runs in each frame, before the snapshot's buffers go back. Returns whether the picture must be drawn again. */
  advance(renderer: Renderer, report: FrameReport): boolean;
  /** Draws whatever the main view's picture is made with. */
  paint?(report: FrameReport, adorn: Shot['adorn']): void;
  adorn?: Shot['adorn'];
}

/** Pulls snapshots from the worker, one buffer going to and fro, and draws a frame whenever the picture changed. */
export class FrameLoop {
  readonly onFrame = new Listeners<[FrameReport]>();
  /** The editor's listeners, which are timed apart from the game's. */
  readonly onToolFrame = new Listeners<[FrameReport]>();
  readonly onFailure = new Listeners<[unknown]>();
  /** The game's own three.js objects. They may move at any time, so with any, every frame is drawn. */
  readonly objects = new Map<Object3D, string>();
  readonly additions = new Set<Addition>();
  cost: FrameCost = { at: 0, parts: { upload: 0, draw: 0, 'HUD, sound, input': 0, editor: 0 } };
  frames = 0;
  /** The last frame's script time. */
  mainMs = 0;
  private readonly workerTime = new WorkerTime();
  private uploadedTo?: Renderer;
  private hadObjects = false;
  private requested: string;
  private animation = 0;

  constructor(
    private readonly call: Call,
    private readonly feed: SnapshotFeed,
    private readonly graphics: Graphics,
    private readonly stage: Stage,
    private readonly viewpoint: Viewpoint,
  ) {
    this.requested = JSON.stringify(viewpoint.request);
    // A hidden page has no frames to wait for.
    feed.onWanted = () => document.hidden && this.frame(performance.now());
    graphics.onReplaced.add(() => this.resend());
  }

  /** Asks for all that is otherwise sent only once. */
  resend(): void {
    this.call('resend').catch(() => {});
  }

  start(): void {
    this.frame(performance.now());
  }

  private pull(buffer: ArrayBuffer, spares: ArrayBuffer[] = []): void {
    const { feed } = this;
    const askedAt = performance.timeOrigin + performance.now();
    const receive = (next: TimedSnapshot) => {
      this.workerTime.adjust(next, askedAt, performance.timeOrigin + performance.now());
      const [{ renderer }, config] = [this.graphics, next.tuning ?? feed.config];
      const loads = [
        renderer.prepare(next, config.look),
        ...[...this.additions].map((each) => each.prepare?.(renderer, next, config)),
      ];
      return loads.some(Boolean) ? Promise.all(loads).then(() => feed.receive(next), this.fail) : feed.receive(next);
    };
    this.call('nextSnapshot', transfer(buffer, [buffer]), this.viewpoint.request, transfer(spares, spares)).then(
      receive,
      (error) => (error instanceof WorkerReplacedError ? this.pull(new ArrayBuffer(0)) : this.fail(error)),
    );
  }

  private readonly frame = (frameTime: number): void => {
    if (this.feed.isStopped) return;
    cancelAnimationFrame(this.animation);
    this.animation = requestAnimationFrame(this.frame);
    const start = performance.now();
    try {
      this.draw(performance.timeOrigin + frameTime);
    } catch (error) {
      this.fail(error);
    }
    this.mainMs = performance.now() - start;
  };

  private draw(now: number): void {
    const { feed, viewpoint } = this;
    const { renderer } = this.graphics;
    const start = performance.now();
    const arrived = feed.show();
    const { snapshot, config: tuning } = feed;
    const size = this.stage.fit();
    if (size) renderer.resize(size.width, size.height);
    if (!tuning.look.playerZoom) viewpoint.resetZoom();
    viewpoint.across = this.stage.edges.width;
    const hasMoved = viewpoint.advance(snapshot, now);
    const { sight, behind, isCalm } = viewpoint;
    const report = { snapshot, isNew: arrived !== undefined, tuning, behind };
    const additions = [...this.additions];
    const hasChanged = additions.filter((each) => each.advance(renderer, report)).length > 0;

    const { request } = viewpoint;
    if (arrived) {
      if (!renderer.isLost) renderer.upload(arrived);
      this.uploadedTo = renderer;
      this.pull(
        arrived.buffer,
        arrived.others.map(({ buffer }) => buffer),
      );
    }
    const uploaded = performance.now();
    const requested = JSON.stringify(request);
    if (requested !== this.requested) this.call('setView', request).catch(() => {});
    this.requested = requested;
    renderer.onGpuTime = viewpoint.tools.onGpuTime;
    const adorn: Shot['adorn'] = (painter, shots) => additions.forEach((each) => each.adorn?.(painter, shots));
    if (
      this.uploadedTo === renderer &&
      !renderer.isLost &&
      (arrived || size || hasMoved || hasChanged || this.hadObjects)
    )
      renderer.frame(() => {
        for (const each of additions) each.paint?.(report, adorn);
        renderer.paint(snapshot, tuning, {
          sight,
          behind,
          isCalm,
          layers: request.layers,
          objects: this.objects,
          adorn,
        });
      });
    this.hadObjects = this.objects.size > 0;
    const drawn = performance.now();

    this.frames++;
    this.onFrame.tell(report);
    const shown = performance.now();
    this.onToolFrame.tell(report);
    const parts = {
      upload: uploaded - start,
      draw: drawn - uploaded,
      'HUD, sound, input': shown - drawn,
      editor: performance.now() - shown,
    };
    this.cost = { at: performance.timeOrigin + start, parts };
  }

  private readonly fail = (error: unknown): void => {
    if (!this.feed.isStopped) this.onFailure.tell(error);
  };
}
