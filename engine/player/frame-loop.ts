import { transfer } from 'comlink';
import type { Object3D } from 'three/webgpu';
import type { TimedSnapshot, RunConfig } from '../protocol/snapshot.ts';
import type { Renderer } from '../render/renderer.ts';
import { Journal } from './journal.ts';
import type { Stage } from './stage.ts';
import type { Viewpoint } from './viewpoint.ts';
import { WorkerReplacedError, type WorkerClient } from './worker-client.ts';

/** What one frame showed. */
export interface FrameReport {
  snapshot: TimedSnapshot;
  /** Whether this is the first frame to show that snapshot. */
  isNew: boolean;
  tuning: RunConfig;
  /** How many ticks before the snapshot's moment the picture is. It lets a HUD keep pace with a sprite. */
  behind: number;
}

interface Waiter {
  revision: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** Pulls snapshots from the worker, one buffer going to and fro, and draws a frame whenever the picture changed. */
export class FrameLoop {
  readonly listeners = new Set<(report: FrameReport) => void>();
  /** The editor's listeners, which are timed apart from the game's. */
  readonly tools = new Set<(report: FrameReport) => void>();
  /** The game's own three.js objects. They may move at any time, so with any, every frame is drawn. */
  readonly objects = new Map<Object3D, string>();
  readonly journal = new Journal();
  /** When the last frame began, and the milliseconds of its parts. */
  cost = { at: 0, parts: { upload: 0, draw: 0, 'HUD, sound, input': 0, editor: 0 } };
  snapshot: TimedSnapshot;
  tuning!: RunConfig;
  frames = 0;
  /** The last frame's script time. */
  mainMs = 0;
  private arrived?: TimedSnapshot;
  private uploadedTo?: Renderer;
  private hadObjects = false;
  private requested = '';
  private waiters: Waiter[] = [];
  private animation = 0;
  private stopped?: { reason: unknown };

  constructor(
    private readonly parts: { client: WorkerClient; renderer: Renderer; stage: Stage },
    private readonly viewpoint: Viewpoint,
    first: TimedSnapshot,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.snapshot = first;
    this.receive(first);
  }

  start(): void {
    this.frame(performance.now());
  }

  /** Resolves once a frame has shown this revision of the game, or a later one. A hidden page has no frames to wait for. */
  shown(revision: number): Promise<void> {
    if (this.stopped) return Promise.reject(this.stopped.reason);
    return new Promise((resolve, reject) => {
      if (this.snapshot.revision >= revision) return resolve();
      this.waiters.push({ revision, resolve, reject });
      this.drawIfHidden();
    });
  }

  stop(reason: unknown): void {
    this.stopped ??= { reason };
    cancelAnimationFrame(this.animation);
    this.abandon(reason);
  }

  /** Rejects those who wait for a frame. */
  abandon(reason: unknown): void {
    for (const { reject } of this.waiters.splice(0)) reject(reason);
  }

  /** For a new renderer, which has yet to see a snapshot. */
  refresh(): void {
    this.uploadedTo = undefined;
    this.parts.client.call('resend').catch(() => {});
  }

  private pull(buffer: ArrayBuffer): void {
    this.parts.client.call('nextSnapshot', transfer(buffer, [buffer]), this.viewpoint.request).then(
      (next) => {
        const loading = this.parts.renderer.prepare(next, (next.tuning ?? this.tuning).look);
        return loading ? loading.then(() => this.receive(next), this.fail) : this.receive(next);
      },
      (error) => (error instanceof WorkerReplacedError ? this.pull(new ArrayBuffer(0)) : this.fail(error)),
    );
  }

  private receive(snapshot: TimedSnapshot): void {
    this.arrived = snapshot;
    this.journal.follow(snapshot);
    this.tuning = snapshot.tuning ?? this.tuning;
    this.drawIfHidden();
  }

  private drawIfHidden(): void {
    if (document.hidden && this.arrived && this.waiters.length > 0) this.frame(performance.now());
  }

  private readonly frame = (frameTime: number): void => {
    if (this.stopped) return;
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
    const { client, renderer, stage } = this.parts;
    const { arrived, tuning, viewpoint } = this;
    const start = performance.now();
    const snapshot = (this.snapshot = arrived ?? this.snapshot);
    const size = stage.fit();
    if (size) renderer.resize(size.width, size.height);
    if (!tuning.look.playerZoom) viewpoint.resetZoom();
    const hasMoved = viewpoint.advance(snapshot, now);

    const { request } = viewpoint;
    if (arrived) {
      this.arrived = undefined;
      renderer.upload(arrived);
      this.uploadedTo = renderer;
      this.pull(arrived.buffer);
    }
    const uploaded = performance.now();
    const requested = JSON.stringify(request);
    if (this.requested && requested !== this.requested) client.call('setView', request).catch(() => {});
    this.requested = requested;
    if (this.uploadedTo === renderer && (arrived || size || hasMoved || this.hadObjects))
      renderer.draw(snapshot, tuning, viewpoint, this.objects);
    this.hadObjects = this.objects.size > 0;
    const drawn = performance.now();

    this.frames++;
    const report = { snapshot, isNew: arrived !== undefined, tuning, behind: viewpoint.behind };
    for (const listener of this.listeners) listener(report);
    const shown = performance.now();
    for (const tool of this.tools) tool(report);
    const parts = {
      upload: uploaded - start,
      draw: drawn - uploaded,
      'HUD, sound, input': shown - drawn,
      editor: performance.now() - shown,
    };
    this.cost = { at: performance.timeOrigin + start, parts };
    const { waiters } = this;
    this.waiters = waiters.filter(({ revision }) => revision > snapshot.revision);
    for (const { revision, resolve } of waiters) if (revision <= snapshot.revision) resolve();
  }

  private readonly fail = (error: unknown): void => {
    if (this.stopped) return;
    this.stop(error);
    this.onFailure(error);
  };
}
