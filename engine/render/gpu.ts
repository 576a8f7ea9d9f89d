import { LinearSRGBColorSpace, WebGPURenderer } from 'three/webgpu';
import { InputError } from '../config/input-error.ts';

export type Backend = 'webgpu' | 'webgl2';

export const BACKENDS: readonly Backend[] = ['webgpu', 'webgl2'];

const NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

/** Starts three.js on the back end that was asked for, or else on WebGPU with WebGL2 to fall back on. */
export async function startGpu(wanted?: Backend): Promise<{ gpu: WebGPURenderer; backend: Backend }> {
  const gpu = new WebGPURenderer({ forceWebGL: wanted === 'webgl2', alpha: false, depth: false, antialias: false });
  // Colours are blended as they are written, like canvas 2D's. Converting the output would cost a second pass.
  gpu.outputColorSpace = LinearSRGBColorSpace;
  const backend = await gpu.init().then(
    (): Backend => ('isWebGPUBackend' in gpu.backend ? 'webgpu' : 'webgl2'),
    () => undefined,
  );
  if (backend && (!wanted || wanted === backend)) return { gpu, backend };
  if (backend) await gpu.dispose();
  throw new InputError(
    wanted
      ? `This browser has no ${NAMES[wanted]}. Leave out "backend" to use whichever it has.`
      : 'This browser has neither WebGPU nor WebGL2. Turn on hardware acceleration, or use a current browser.',
  );
}
