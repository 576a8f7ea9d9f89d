// A bundler drops no method of a class that is used, and three.js's renderer has many that only a 3D scene reaches.
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin, type Rolldown } from 'vite';

/** What the engine never needs of each class, or needs only to do nothing. A name that a class lacks is passed over. */
const UNUSED: Record<string, RegExp> = {
  '*': /^(toJSON|fromJSON|serialize|deserialize|raycast|_computeIntersections)$/,
  BufferGeometry: /^(computeTangents|computeVertexNormals|toNonIndexed|setFromPoints)$/,
  ClippingContext: /^(projectPlanes|update|getGroupContext)$/,
  ClippingNode: /^setup/,
  ComputeNode: /^(setup|generate|updateBefore)$/,
  Frustum: /^(setFromProjectionMatrix|intersects|contains)/,
  FrustumArray: /^(setFrom|intersects|contains)/,
  LightsNode: /^setup/,
  MaterialNode: /^setup$/,
  NodeBuilder: /^createCubeRenderTarget$/,
  NodeManager: /^(updateEnvironment|updateFog|updateBackground|getForCompute)$/,
  NodeMaterial:
    /^setup(Vertex|Position|Depth|(Hardware)?Clipping|DiffuseColor|AmbientOcclusion|Lighting|MaterialLightings|Normal)$/,
  NodeMaterialObserver: /^(get|equals|has)/,
  Renderer: /^(get(PMREM|BackgroundBlur)Generator|_getShadowNodes|_renderBundle|_?comp(ute|ileCompute)(Async)?)$/,
  WebGLBackend: /XR|^(begin|finish)?[cC]ompute$|^createComputePipeline$|^resolveOccludedAsync$/,
  WebGPUBackend: /XR|ArrayCamera|External|^(begin|finish)?[cC]ompute$|^resolveOccludedAsync$/,
  WebGPUPipelineUtils: /^(createComputePipeline|createBundleEncoder)$/,
  WebGPUTexturePassUtils: /^flipY$/,
  WebGPUTextureUtils: /^(_copyCubeMapToTexture|_copyImageToTexture|_copyCompressedBufferToTexture|_getBlockData)$/,
  XRManager: /./,
};

/** What leads to a skybox, in the method that also sets the clear colour. */
const SKYBOX = 'background.isNode === true';

/** The names of CSS colours, which only a project's own shader could ask for. */
const COLOR_NAMES = /(?<=const _colorKeywords = \{)[^}]+/;

export const THREE = /node_modules[\\/]three[\\/]src[\\/]/;
/** The folder that holds `editor` and `engine`, as sources or as built. */
export const PACKAGE = normalizePath(fileURLToPath(new URL('../../', import.meta.url)));
export const isEngine = (id: string) =>
  ['engine/', 'editor/', 'workers/'].some((folder) => id.startsWith(PACKAGE + folder));

/** What of three.js anything but the engine imports. Its shading language alone makes no object. */
export async function ownThree(context: Rolldown.PluginContext): Promise<'nothing' | 'shaders' | 'objects'> {
  let hasShaders = false;
  const modules = new Set([...context.getModuleIds()].filter((id) => context.getModuleInfo(id)?.isEntry));
  for (const id of modules) {
    hasShaders ||= id.endsWith('/Three.TSL.js');
    if (isEngine(id) || id.endsWith('/Three.TSL.js')) continue;
    if (/node_modules[\\/]three[\\/]/.test(id)) return 'objects';
    const { importedIds, dynamicallyImportedIds } = await context.load({ id, resolveDependencies: true });
    for (const other of [...importedIds, ...dynamicallyImportedIds]) modules.add(other);
  }
  return hasShaders ? 'shaders' : 'nothing';
}

/** In the build of a project that leaves three.js to the engine, empties those methods. What only they import then goes too. */
export function slimThree(): Pick<Plugin, 'buildStart' | 'transform'> {
  let own: ReturnType<typeof ownThree> | undefined;
  return {
    buildStart: () => void (own = undefined),
    transform: {
      filter: { id: THREE },
      async handler(code) {
        if (this.environment.mode !== 'build' || (await (own ??= ownThree(this))) === 'objects') return undefined;
        let slim = code.includes('class Background ') ? code.replace(SKYBOX, 'false'.padEnd(SKYBOX.length)) : code;
        if ((await own) === 'nothing') slim = slim.replace(COLOR_NAMES, (names) => names.replace(/[^\n]/g, ' '));
        const { body } = this.parse(code);
        for (const node of body) {
          if (node.type !== 'ClassDeclaration') continue;
          for (const member of node.body.body) {
            if (member.type !== 'MethodDefinition' || member.key.type !== 'Identifier') continue;
            const { name } = member.key;
            if (!UNUSED['*'].test(name) && !UNUSED[node.id!.name]?.test(name)) continue;
            // Blanks keep every other line and column in its place, so source maps stay true.
            const { start, end } = member.value.body!;
            const kept = name === 'constructor' ? '{super()' : '{';
            const blanks = slim.slice(start + kept.length, end - 1).replace(/[^\n]/g, ' ');
            slim = slim.slice(0, start) + kept + blanks + slim.slice(end - 1);
          }
        }
        // three.js says that all its nodes' modules have effects. Only one with a statement does, which adds to the language, or one that passes those on.
        const isInert = body.every(
          (node) =>
            node.type.endsWith('Declaration') &&
            !('source' in node && node.source && node.type !== 'ImportDeclaration'),
        );
        return { code: slim, map: null, ...(isInert && { moduleSideEffects: false }) };
      },
    },
  };
}
