import { InputError } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { hasFlag } from '../scene/item-flags.ts';
import type { Session } from './session.ts';

/** What lies nearer than this to where it was, in pixels, has not been moved. */
const STAYED = 1;
const DIGITS: Record<string, number> = { x: 2, y: 2, size: 2 };

const counted = (count: number) => `${count.toLocaleString('en-US')} ${count === 1 ? 'entity' : 'entities'}`;

/** Lets the open scene's entities come to rest, as one step. Its spawners take no part. */
export async function settle({ run, scene, project, tuner, notices, file }: Session): Promise<void> {
  const { document } = scene;
  const text = document.text();
  notices.tell('Settling…');
  const placed = JSON.stringify({
    ...document.settings,
    entities: document.listed('entities'),
    solids: document.listed('solids'),
  });
  await run.call('beginSettling', project.forPreviewWith(file, placed), file.name, tuner.overrides);
  let outcome;
  while (!outcome && !scene.signal.aborted) outcome = await run.call('continueSettling');
  if (!outcome || document.text() !== text)
    return notices.tell('Nothing was settled, because the scene changed meanwhile.');

  const written = new Map<number, JsonObject>();
  for (const [id, values] of outcome.changes) {
    const itemIndex = document.indexOf(id);
    if (itemIndex === undefined) continue; // a map placed it, so the scene has no item for it
    const item = document.items[itemIndex]!;
    const from = scene.placeOf(item.data);
    const way = Math.hypot(Number(values.x ?? from.x) - from.x, Number(values.y ?? from.y) - from.y);
    const rounded = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? Number(value.toFixed(DIGITS[name] ?? 4)) + 0 : value,
    ]);
    if (!hasFlag(document, item, 'locked')) written.set(itemIndex, Object.fromEntries(rounded));
    else if (way > STAYED) throw new InputError(`Nothing was settled, because ${id} would move, and is locked.`);
  }
  document.update('settle', written.keys(), (data, itemIndex) => ({ ...data, ...written.get(itemIndex) }));

  const lost = outcome.lost.flatMap((id) => document.indexOf(id) ?? []);
  if (lost.length > 0) scene.select(lost);
  const remarks = [
    !outcome.hasRested && 'Some had not come to rest after 20 seconds.',
    lost.length > 0 && `The ${counted(lost.length)} now selected broke or fell out of the world, and stayed in place.`,
  ].filter(Boolean);
  notices[remarks.length > 0 ? 'warn' : 'tell']([`Settled ${counted(written.size)}.`, ...remarks].join(' '));
}
