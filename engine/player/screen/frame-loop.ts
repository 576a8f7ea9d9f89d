import { transfer } from 'comlink';
import type { Object3D } from 'three/webgpu';
import { Listeners } from '../../page/listeners.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { FrameCost, FrameReport } from '../reports.ts';
import type { SnapshotFeed } from '../run/snapshot-feed.ts';
import { WorkerReplacedError } from '../run/worker-client.ts';
import type { Call } from '../run/worker-link.ts';
import type { Graphics } from './graphics.ts';
import type { Stage } from './stage.ts';
import type { Viewpoint } from './viewpoint.ts';

/** Pulls snapshots from the worker, one buffer going to and fro, and draws a frame whenever the picture changed. */
export class FrameLoop {
  readonly onFrame = new Listeners<[FrameReport]>();
  /** The editor's listeners, which are timed apart from the game's. */
  readonly onToolFrame = new Listeners<[FrameReport]>();
  readonly onFailure = new Listeners<[unknown]>();
  /** The game's own three.js objects. They may move at any time, so with any, every frame is drawn. */
  readonly objects = new Map<Object3D, string>();
  cost: FrameCost = { at: 0, parts: { upload: 0, draw: 0, 'HUD, sound, input': 0, editor: 0 } };
  frames = 0;
  /** The last frame's script time. */
  mainMs = 0;
  private uploadedTo?: Renderer;
  private hadObjects = false;
  private requested = '';
  private animation = 0;

  constructor(
    private readonly call: Call,
    private readonly feed: SnapshotFeed,
    private readonly graphics: Graphics,
    private readonly stage: Stage,
    private readonly viewpoint: Viewpoint,
  ) {
    // A hidden page has no frames to wait for.
    feed.onWanted = () => document.hidden && this.frame(performance.now());
    graphics.onReplaced.add(() => call('resend').catch(() => {}));
  }

  start(): void {
    this.frame(performance.now());
  }

  private pull(buffer: ArrayBuffer): void {
    const { feed } = this;
    const receive = (next: TimedSnapshot) => {
      const loading = this.graphics.renderer.prepare(next, (next.tuning ?? feed.config).look);
      return loading ? loading.then(() => feed.receive(next), this.fail) : feed.receive(next);
    };
    this.call('nextSnapshot', transfer(buffer, [buffer]), this.viewpoint.request).then(receive, (error) =>
      error instanceof WorkerReplacedError ? this.pull(new ArrayBuffer(0)) : this.fail(error),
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
    const hasMoved = viewpoint.advance(snapshot, now);

    const { request } = viewpoint;
    if (arrived) {
      renderer.upload(arrived);
      this.uploadedTo = renderer;
      this.pull(arrived.buffer);
    }
    const uploaded = performance.now();
    const requested = JSON.stringify(request);
    if (this.requested && requested !== this.requested) this.call('setView', request).catch(() => {});
    this.requested = requested;
    renderer.onGpuTime = viewpoint.tools.onGpuTime;
    if (this.uploadedTo === renderer && (arrived || size || hasMoved || this.hadObjects))
      renderer.draw(snapshot, tuning, viewpoint, this.objects);
    this.hadObjects = this.objects.size > 0;
    const drawn = performance.now();

    this.frames++;
    const report = { snapshot, isNew: arrived !== undefined, tuning, behind: viewpoint.behind };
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
