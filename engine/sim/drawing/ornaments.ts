// The shadows, rings and bars of a kind's look: their defaults, and the words from which a kernel makes their records.
import type { LiveConfig } from '../../config/live-config.ts';
import { ShapeType } from '../../layouts/record-layout.ts';
import { clamp } from '../basics/math.ts';
import { columnOf, columnOrAmount } from '../entities/named-fields.ts';
import type { ShownRows } from '../entities/stillness.ts';
import type { KindLookOptions } from './kind-look.ts';
import { OrnamentWord } from './layout.ts';

/** In pixels of the screen: the line of a ring, and the least height of a bar. */
const [RING_LINE, LEAST_BAR] = [1.25, 2];

export const ORNAMENTS = {
  shadow: { type: ShapeType.oval, tint: 0, alpha: 0.35, x: 0, width: 0.9, height: 0.4, below: 10 },
  ring: { type: ShapeType.oval, tint: 0xffffff, alpha: 1, x: 0, width: 1.1, height: 1.1, below: 0 },
  bar: { type: ShapeType.bar, tint: 0x6fe07a, alpha: 1, x: 0, y: -0.65, width: 0.9, height: 0.1, below: 10 },
};

export type OrnamentName = keyof typeof ORNAMENTS;

/** Fills in the `OrnamentWord`s of `request`, all but `bits`. An upright layer gives its projection's `aspect`, by which a ring is flattened. */
export function describeOrnament(
  request: Uint32Array,
  pool: ShownRows,
  part: OrnamentName,
  look: KindLookOptions,
  { config, pixel, aspect }: { config: LiveConfig; pixel: number; aspect?: number },
): void {
  const given: Partial<NonNullable<KindLookOptions['bar']>> = look[part]!;
  const ornament = { y: pool.kind.foot ?? 0, ...ORNAMENTS[part], ...given };
  const { type, tint, alpha, x, y, width, height, field, full = 1, always } = ornament;
  const values = part === 'shadow' ? [0, 0] : columnOf(pool, part, field!, part === 'ring' ? 'whole' : 'number');
  const [fulls, fullType, fullValue] = columnOrAmount(pool, 'full', full, config);
  request.set([type, ...values, fulls, fullType, config.resolve(tint), Number(always ?? false)]);
  const lengths = [x, y, width, height].map((amount) => config.resolve(amount));
  if (aspect && part === 'ring' && given.height === undefined) lengths[3] = lengths[2] / aspect;
  const lines = [part === 'bar' ? LEAST_BAR * pixel : 0, part === 'ring' ? RING_LINE * pixel : 0];
  const floats = new Float32Array(request.buffer, request.byteOffset, request.length);
  floats.set([fullValue, ...lengths, ...lines, clamp(config.resolve(alpha), 0, 1)], OrnamentWord.full);
}
