import { GPUTimer } from 'three/webgpu';
import { InputError, unknownName } from '../config/input-error.ts';
import type { Backend } from './gpu.ts';
import { Painter, type Kit } from './painter.ts';

/** The main view's painter, which also owns the GPU. */
export class Renderer extends Painter {
  /** The draw calls of the last frame. */
  drawCalls = 0;
  /** Called once, when the context or the device is lost. */
  onLoss = () => {};
  /** While set, it hears the GPU's milliseconds for some frames, or `undefined` if the browser does not give them. */
  onGpuTime?: (ms?: number) => void;
  private isTiming = false;
  isLost = false;

  constructor(kit: Kit) {
    super(kit);
    const { gpu, game, materials } = kit;
    const { layers } = game.vocabulary;
    const unknown = Object.keys(materials).find((layer) => !layers.includes(layer));
    if (unknown !== undefined) throw new InputError(`the view's materials: ${unknownName('layer', unknown, layers)}`);
    gpu.info.autoReset = false;
    gpu.onDeviceLost = () => {
      if (this.isLost) return;
      this.isLost = true;
      this.onLoss();
    };
  }

  get backend(): Backend {
    return this.kit.backend;
  }

  get canvas(): HTMLCanvasElement {
    return this.kit.gpu.domElement;
  }

  /** Sets the canvas's size, in device pixels. */
  resize(width: number, height: number): void {
    this.kit.gpu.setSize(width, height, false);
  }

  /** Runs all the painting of one frame, and counts it. Only one frame at a time is timed, because the answer takes a few to come. */
  frame(paint: () => void): void {
    const { gpu } = this.kit;
    const timer = this.onGpuTime && !this.isTiming ? new GPUTimer(gpu) : undefined;
    gpu.info.reset();
    timer?.begin();
    paint();
    this.drawCalls = gpu.info.render.drawCalls;
    this.isTiming ||= timer !== undefined;
    timer?.end().then(
      (time) => {
        this.isTiming = false;
        this.onGpuTime?.(time?.delta);
      },
      () => {}, // the device is gone
    );
  }

  /** Builds every shader now, so that the first burst of a game does not stall a frame. */
  async warmUp(): Promise<void> {
    this.meshes.setVisible(true);
    await this.kit.gpu.compileAsync(this.meshes.scene, this.meshes.camera);
  }

  override dispose(): void {
    const { atlas, font, gpu } = this.kit;
    this.isLost = true;
    super.dispose();
    for (const part of [atlas, font]) part?.dispose();
    void gpu.dispose();
  }
}
