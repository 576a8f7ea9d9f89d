import { expect, test } from 'vitest';
import { compactHex, kernelsFor } from '../../editor/server/unused-kernels.ts';
import { withoutUnusedMethods } from '../../editor/server/unused-methods.ts';
import { KERNEL_FUNCTIONS, KERNEL_NAMES, KERNELS_HEX } from '../../engine/sim/memory/compiled.ts';

const LIBRARY = `
function helper(tool) { tool.helped(); }
function idle(tool) { tool.idled(); }
var Tool = class {
  static { Tool.prepared(); }
  static prepared() {}
  get size() { return this.measured(); }
  measured() {}
  called() { helper(this); this.further(); }
  further() {}
  helped() {}
  taken() {}
  quoted() {}
  toString() {}
  never() { idle(this); this.nor(); }
  nor() { this.never(); }
  idled() {}
};
class Spare { called() { this.spared(); } spared() {} }`;

test('a method stays if code that can run names it in any way, and every line keeps its place', () => {
  const library = { code: LIBRARY, isLibrary: true };
  const game = {
    code: 'const tool = new Tool$1(), { taken } = tool; tool.called({ never: 1 }, `quoted`); class Own { unused() {} }',
  };
  const { codes } = withoutUnusedMethods([library, game]);
  const left = codes.get(library);
  expect([[...codes.keys()], left.length]).toEqual([[library], LIBRARY.length]);
  expect(left.match(/\w+(?=\(\) \{)/g)).toEqual(
    'prepared size measured called further helped taken quoted toString'.split(' '),
  );
});

test('the kernels that a game names are whole, and the others take no room', () => {
  expect(kernelsFor(new Set(KERNEL_NAMES))).toBe(KERNELS_HEX);
  expect(Object.keys(KERNEL_FUNCTIONS)).toEqual(KERNEL_NAMES);
  const bytes = Buffer.from(kernelsFor(new Set(['cellSize'])), 'hex');
  const memory = new WebAssembly.Memory({ initial: 1 });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } });
  expect(bytes.length).toBeLessThan(KERNELS_HEX.length / 20);
  expect(exports.cellSize(0)).toBeTypeOf('number');
  expect(() => exports.stopAtWalls(0, 0, 0, 0)).toThrow('unreachable');
});

test('the compact form of the kernels gives every byte back', () => {
  const hex = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)).toString('hex') + KERNELS_HEX;
  expect(new Function(`return ${compactHex(hex)}`)()).toBe(hex);
});
