// Choosing each entity's frame by the way that it faces and how far it has walked.
import type { Amount } from '../../config/amount.ts';
import { InputError, quote, unknownName } from '../../config/input-error.ts';
import { atan2, cos, sin, TAU } from '../basics/math.ts';
import { f32 } from '../basics/number-types.ts';
import { field } from '../entities/fields.ts';
import type { ColumnsIn, Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Sprites } from '../entities/sprites.ts';
import type { System } from '../game/game.ts';
import type { Tick } from '../game/tick.ts';
import { eachTrustedRange } from '../ranges/each-range.ts';

/** The field that a kind needs for `face`: how far it is through its cycle of steps, from 0 to 1. */
export const facing = { stride: /* @__PURE__ */ field(f32, { hidden: true }) };

/** What `face` takes. */
export interface FacingOptions<Field extends string = string> {
  /** A sheet with a row of frames for each direction. The rows go clockwise. */
  sheet: string;
  directions: 2 | 4 | 8 | 16;
  /** The angle that the first row faces on the screen. Default 0, which is to the right. */
  first?: number;
  /** A field with the angle that each faces. Default: the way of its velocity. */
  by?: Field;
  /** The pixels that one walks through all the frames of a row. Default: its size. */
  stride?: Amount;
  /** The first frame of each row is only for standing, and no part of the walk. Without it, one stands in the walk's first. */
  hasStanding?: boolean;
}

/** Slower than this, in pixels a second, one stands. */
const LEAST_SPEED = 1;
/** One keeps its direction until it is off by this share of the angle between two, so that it does not flicker on the border. */
const TURNING_POINT = 0.6;

interface Sheet {
  firstFrame: number;
  length: number;
  /** The row of each of its frames. */
  ways: Uint8Array;
}

function sheetOf({ manifest: { frames } }: Sprites, { sheet, directions, hasStanding }: FacingOptions): Sheet {
  const firstFrame = frames.findIndex(({ name }) => name === `${sheet}/0`);
  if (firstFrame < 0)
    throw new InputError(
      unknownName(
        'sheet',
        sheet,
        frames.flatMap(({ name }) => (name.endsWith('/0') ? name.slice(0, -2) : [])),
      ),
    );
  let count = 0;
  while (frames[firstFrame + count]?.name === `${sheet}/${count}`) count++;
  if (count % directions !== 0 || count / directions <= Number(hasStanding ?? 0))
    throw new InputError(
      `the sheet "${sheet}" has ${count} frames, which make no ${directions} rows${hasStanding ? ' of two or more' : ''}.`,
    );
  const length = count / directions;
  return { firstFrame, length, ways: Uint8Array.from({ length: count }, (_, frame) => frame / length) };
}

/** A system that shows each entity of a kind facing its way, with steps that follow its speed. One that shows a sprite from elsewhere is left alone. */
export function face<Of extends Kind>(kind: Of, options: FacingOptions<keyof ColumnsIn<Of> & string>): System<Tick> {
  const { directions, first = 0, by, hasStanding = false } = options;
  if (![2, 4, 8, 16].includes(directions))
    throw new InputError(`face takes 2, 4, 8 or 16 directions, not ${quote(directions)}.`);
  if (!kind.fields.stride) throw new InputError(`face needs the fields of \`facing\` in ${kind.name}.`);
  if (by !== undefined && !Object.hasOwn(kind.fields, by))
    throw new InputError(unknownName(`${kind.name} field`, by, Object.keys(kind.fields)));
  const step = TAU / directions;
  /** The direction that each row of the sheet faces: for a view from above, and for an isometric one, in which the right of the screen is an eighth of a turn back. */
  const compasses = [first, first - TAU / 8].map((start) => {
    const [acrosses, downs] = [cos, sin].map((part) =>
      Float64Array.from({ length: directions }, (_, way) => part(start + way * step)),
    );
    return { start, acrosses, downs };
  });
  const [keeps, nearest] = [cos(step * TURNING_POINT), cos(step / 2)];
  const wayOf = (turned: number) => Math.round(turned / step) & (directions - 1);
  const sheets = new WeakMap<Sprites, Sheet>();

  return eachTrustedRange(kind as Kind, function face({ world, dt }, start, end) {
    const { storage, setting } = world.pool(kind as Kind) as Pool;
    const { sprites } = setting;
    const { firstFrame, length, ways } =
      sheets.get(sprites) ?? sheets.set(sprites, sheetOf(sprites, options)).get(sprites)!;
    const { vx, vy, sprite, stride, [kind.measure]: measures, [by ?? '']: angles } = storage.columns;
    const given = options.stride === undefined ? 0 : world.resolve(options.stride);
    const widths = kind.measure === 'radius' ? 2 : 1;
    const standing = Number(hasStanding);
    const compass = compasses[world.isIsometric ? 1 : 0];
    const { acrosses, downs } = compass;
    // A division takes as long as all else for a row, and most rows have one size.
    let measure = NaN;
    let pace = 0;
    for (let row = start; row < end; row++) {
      const shown = sprite[row] - firstFrame;
      if (shown < 0 || shown >= ways.length) continue;
      let way = by === undefined ? ways[shown] : wayOf(angles[row] - compass.start);
      let frame = 0;
      const across = vx[row];
      const down = vy[row];
      const square = across * across + down * down;
      if (square >= LEAST_SPEED * LEAST_SPEED) {
        const speed = Math.sqrt(square);
        if (by === undefined && across * acrosses[way] + down * downs[way] < keeps * speed) {
          // Most turn to the next direction, which is quicker to test than an angle is to find.
          const next = (way + (down * acrosses[way] > across * downs[way] ? 1 : -1)) & (directions - 1);
          way =
            across * acrosses[next] + down * downs[next] > nearest * speed
              ? next
              : wayOf(atan2(down, across) - compass.start);
        }
        if (measures[row] !== measure) {
          measure = measures[row];
          pace = dt / Math.abs(given || measure * widths || 1);
        }
        const walked = stride[row] + speed * pace;
        const share = walked - (walked | 0);
        stride[row] = share;
        frame = standing + ((share * (length - standing)) | 0);
      } else stride[row] = 0;
      sprite[row] = firstFrame + way * length + frame;
    }
  });
}
