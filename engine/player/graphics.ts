import type { Manifest } from '../assets/manifest.ts';
import type { GameDescription } from '../protocol/service.ts';
import { buildAtlas } from '../render/atlas.ts';
import { startGpu, type Backend } from '../render/gpu.ts';
import { Renderer } from '../render/renderer.ts';
import type { ViewSources } from './view-sources.ts';

export type FileBytes = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** A renderer with a canvas of its own, for the start, for new art, and after the GPU was lost. */
export async function openRenderer(
  view: ViewSources,
  game: GameDescription,
  manifest: Manifest,
  bytes: FileBytes,
  wanted?: Backend,
): Promise<Renderer> {
  const atlas = await buildAtlas(manifest, bytes, view.assets ?? {});
  const { gpu, backend } = await startGpu(wanted);
  return new Renderer(gpu, backend, game, view.materials ?? {}, atlas);
}
