import { randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fragmentOf, workIn } from '../../playground/link.ts';

test('any work comes out of its link as it went in', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.uint8Array(), async (code, art) => {
      const files = new Map([
        ['tuning.json', new TextEncoder().encode(JSON.stringify(code))],
        ['art/é 1.png', art],
      ]);
      expect(await workIn(await fragmentOf({ code, files }))).toEqual({ code, files });
    }),
    { seed: 1, numRuns: 50 },
  ));

test('work that is too long is not shared, and a link that is cut or names other files is refused', async () => {
  const files = new Map([['art/noise.png', randomBytes(60_000)]]);
  await expect(fragmentOf({ code: '', files })).rejects.toThrow('too long for a link');
  await expect(fragmentOf({ code: ' '.repeat(2e6), files: new Map() })).rejects.toThrow('too long for a link');
  await expect(workIn((await fragmentOf({ code: 'a', files: new Map() })).slice(0, -4))).rejects.toThrow('cut short');
  for (const path of ['package.json', 'art/../vite.config.js', 'art/a.test.js', 'art/tsconfig.json/../x.png']) {
    const json = JSON.stringify({ code: '', art: { [path]: '' } });
    await expect(workIn(`#code=${deflateSync(json).toString('base64url')}`)).rejects.toThrow('damaged');
  }
});
