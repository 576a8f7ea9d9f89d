import type { AtlasLayout } from '../../assets/atlas-cells.ts';
import type { Manifest } from '../../assets/manifest.ts';
import type { GameOutline } from '../../assets/outline.ts';
import { Listeners } from '../../page/listeners.ts';
import type { GameDescription } from '../../protocol/service.ts';
import { buildAtlas } from '../../render/atlas.ts';
import { loadFont } from '../../render/font.ts';
import { decodeImages } from '../../render/images.ts';
import { BACKEND_NAMES, startGpu, type Backend } from '../../render/gpu.ts';
import { Renderer } from '../../render/renderer.ts';
import type { ViewSources } from '../view-sources.ts';

/** A game's art: what is where in it, and the bytes of its images and sounds. */
export interface Art {
  manifest: Manifest;
  bytes: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  layout: AtlasLayout;
  outline: GameOutline;
}

const GPU_TRIES = 10;

/** The player's renderer, whichever that is by now. New art and a lost GPU each need another, with a canvas of its own. */
export class Graphics {
  renderer!: Renderer;
  readonly onReplaced = new Listeners();
  /** The GPU was lost, and did not come back. */
  readonly onFailure = new Listeners<[unknown]>();
  /** The GPU refuses to draw something, and no other back end is left to try. */
  readonly onFault = new Listeners<[message: string]>();
  private isDisposed = false;

  constructor(
    private readonly view: ViewSources,
    private readonly game: GameDescription,
    public art: Art,
    private wanted?: Backend,
  ) {}

  async open({ manifest, bytes, layout, outline: { assets } } = this.art): Promise<Renderer> {
    const { materials = {}, passes = [] } = this.view;
    const font = await loadFont(assets.font, bytes);
    const atlas = buildAtlas(manifest, layout, await decodeImages(manifest, bytes, font.family), assets.pixelArt);
    const { gpu, backend } = await startGpu(this.wanted);
    return new Renderer({ gpu, backend, game: this.game, materials, passes, font, atlas });
  }

  use(renderer: Renderer, art = this.art): void {
    if (this.isDisposed) return renderer.dispose();
    this.renderer?.dispose();
    [this.renderer, this.art] = [renderer, art];
    renderer.onLoss = () => this.renew(1);
    renderer.onFault = (message) => void this.fallBack(renderer.backend, message);
    this.onReplaced.tell();
  }

  dispose(): void {
    this.isDisposed = true;
    this.renderer?.dispose();
  }

  private async fallBack(failed: Backend, message: string): Promise<void> {
    const fault = `${BACKEND_NAMES[failed]} can't draw this game: ${message.trim()}`;
    if (this.wanted || failed === 'webgl2') return this.onFault.tell(fault);
    console.warn(`${fault}\nWebGL2 takes over.`);
    this.wanted = 'webgl2';
    await this.open().then(
      (renderer) => this.use(renderer),
      () => this.onFault.tell(fault),
    );
  }

  /** The GPU may need some tries to come back. */
  private renew(tries: number): void {
    const retry = (error: unknown) =>
      tries < GPU_TRIES ? setTimeout(() => this.renew(tries + 1), 1000) : this.onFailure.tell(error);
    if (!this.isDisposed) this.open().then((renderer) => this.use(renderer), retry);
  }
}
