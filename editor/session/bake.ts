import { InputError } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { asWritten } from '../scene/field-values.ts';
import type { Session } from './session.ts';

/** Writes what the game's `start` generates into the open scene, as one step. */
export async function bake({ run, scene, project, tuner, notices, file }: Session): Promise<void> {
  const { document } = scene;
  const text = document.text();
  const withText = (own: string) => project.forPreviewWith(file, own);
  const { world, tiles, entities } = await run.call('bake', withText(text), file.name, tuner.overrides);
  const settings = {
    ...document.settings,
    world,
    ...(tiles && { tiles: { ...(document.settings.tiles as object), ...tiles } }),
    baked: true,
  };
  const added = entities.map(({ id, kind, values, compounds }): JsonObject => {
    const place = { x: Number(values.x), y: Number(values.y) };
    return { id, kind, ...asWritten(values, place), ...compounds };
  });

  const lists = {
    entities: [...document.listed('entities'), ...added],
    spawners: document.listed('spawners'),
    solids: document.listed('solids'),
  };
  const { fault } = await run.call('checkLoad', withText(JSON.stringify({ ...settings, ...lists })), file.name);
  if (fault) throw new InputError(`Nothing was baked, because the scene would not start: ${fault.message}`);
  if (scene.signal.aborted || document.text() !== text)
    return notices.tell('Nothing was baked, because the scene changed meanwhile.');
  document.add(
    'bake',
    added.map((data) => ({ list: 'entities', data })),
    { settings },
  );
  notices.tell(
    `Baked the world's size, its tiles and ${added.length.toLocaleString('en-US')} entities into the scene.`,
  );
}
