import { minifySync, type Plugin } from 'vite';
import { isEngine } from './slim-three.ts';

/** The engine's files that have systems. */
const HAS_SYSTEMS = /engine\/sim\/(rules\/(systems|arcade)|entities\/attachment)\.[jt]s$/;
/** A function takes its name from its own declaration, or from what it is first assigned to. */
const DECLARED =
  /function\*?\s+([\p{ID_Continue}$]+)|(?<![\p{ID_Continue}$.])([\p{ID_Continue}$]+)\s*=\s*(?=function\b|\([^]{0,500}?\)\s*=>|[\p{ID_Continue}$]+\s*=>)/gu;

/**
 * The profiler and error messages name systems by their functions. So a worker's build shortens no name that a function of the
 * game's could have, and all the others.
 */
export function keepSystemNames(): Plugin {
  const reserved = new Set<string>();
  let isMinified = false;
  return {
    name: 'emberfield:system-names',
    moduleParsed({ id, code }) {
      if (!isEngine(id) || HAS_SYSTEMS.test(id))
        for (const [, declared, assigned] of code?.matchAll(DECLARED) ?? []) reserved.add(declared ?? assigned);
    },
    // The bundler takes its options before it has read any module, so the minifier is called from here.
    outputOptions(options) {
      isMinified = options.minify === true;
      return { ...options, keepNames: true, minify: isMinified ? false : options.minify };
    },
    renderChunk: {
      order: 'post',
      handler(source, { fileName }, { sourcemap }) {
        if (!isMinified) return undefined;
        const { code, map, errors } = minifySync(fileName, source, {
          module: true,
          sourcemap: sourcemap !== false,
          mangle: { reserved: [...reserved] },
          compress: { target: 'es2022', keepNames: { function: true, class: false } },
        });
        return errors.length > 0 ? this.error(errors[0].message) : { code, map };
      },
    },
  };
}
