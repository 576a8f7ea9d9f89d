import type { Kind } from '../entities/kind.ts';
import { typeOfField } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { DriveOptions } from './drive.ts';
import type { Part } from '../entities/part.ts';
import { giveNearest, type Setting } from './nearest-on-foot.ts';

/** Checks a call of `travel`, and gives out the targets of its `nearest`. Returns why a row may then still have none. */
export function readyTravel(
  setting: Setting,
  pool: Pool,
  options: DriveOptions & { nearest?: Kind; among?: Part },
): DriveOptions['lacks'] {
  const { to, target, nearest, team } = options;
  if (!to && target === undefined)
    throw new Error(`travel takes "to", the two fields of each one's destination, or "target", a handle field.`);
  if (options.among && !nearest) throw new Error('"among" chooses from the kind "nearest", and travel was given none.');
  if (!nearest) return undefined;
  if (to) throw new Error('travel takes "nearest" or "to", and not both. Use two calls, each with "only".');
  if (nearest === pool.kind)
    throw new Error('travel takes another kind as "nearest". For one of its own, use nearestEach.');
  typeOfField(pool, 'target', target!, 'handle');
  if (team !== undefined) typeOfField(pool, 'team', team, 'whole');
  pool.beginWrite(false);
  return giveNearest(setting, pool, setting.entities.of(nearest), { ...options, target: target! }) ? 'search' : 'none';
}
