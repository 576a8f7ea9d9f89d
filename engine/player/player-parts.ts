import type { GameFiles } from '../assets/game-files.ts';
import type { Manifest } from '../assets/manifest.ts';
import type { GameDescription } from '../protocol/service.ts';
import type { Renderer } from '../render/renderer.ts';
import type { FrameLoop, FrameReport } from './frame-loop.ts';
import type { FileBytes } from './graphics.ts';
import type { Controls } from './input/controls.ts';
import type { MountOptions } from './options.ts';
import type { Stage } from './stage.ts';
import type { ViewSources } from './view-sources.ts';
import type { WorkerClient } from './worker-client.ts';

/** What `mount` has made ready. */
export interface PlayerParts {
  client: WorkerClient;
  renderer: Renderer;
  stage: Stage;
  game: GameDescription;
  files: GameFiles;
  /** The bytes of the images and sounds. */
  bytes: FileBytes;
  sounds: Map<string, { buffer: AudioBuffer; volume: number }>;
  view: ViewSources;
  options: MountOptions;
}

/** What recovery, hot reload and dropped files need of a player. */
export interface PlayerHost {
  readonly parts: PlayerParts;
  readonly game: GameDescription;
  readonly loop: FrameLoop;
  readonly controls: Controls;
  readonly lifetime: AbortController;
  readonly reloadListeners: Set<() => void>;
  readonly shown: Pick<FrameReport, 'snapshot' | 'tuning'>;
  onFrame(listener: (report: FrameReport) => void): () => void;
  focus(): void;
  resume(): Promise<void>;
  restart(): Promise<void>;
  replay(): Promise<string>;
  openReplay(text: string, name: string): Promise<void>;
  load(text: string, name: string): Promise<void>;
  adopt(game: GameDescription): void;
  openRenderer(manifest?: Manifest, bytes?: FileBytes): Promise<Renderer>;
  useRenderer(renderer: Renderer): void;
}
