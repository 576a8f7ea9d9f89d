import { defineGame, isometric } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { cornersOfBox } from '../../../editor/scene/geometry.ts';
import { drawLink } from '../../../editor/viewport/level-overlay.ts';
import { createAccess } from '../../../editor/workbench/editor-access.ts';
import { toPicture } from '../../../engine/layouts/projection.ts';
import { gameWith, newProject, openPage } from './headless.js';

await loadGame(defineGame({ name: 'empty', projection: isometric(), systems: [] }));

async function boxIn(game) {
  const page = await openPage(newProject(), { edits: true, game });
  await page.do(() => page.session.scene.mirror.refresh());
  return createAccess(page.session).boxOf('a');
}

test("an entity's box in a flat game has only its place, size and angle", async () => {
  expect(await boxIn()).toStrictEqual({ x: 0, y: 0, width: 10, height: 10, angle: 0 });
});

test("an entity's box in an isometric game lies around its upright picture, where a link's arrow ends", async () => {
  const box = await boxIn(gameWith(undefined, undefined, { projection: isometric() }));
  const drawn = (point) => {
    const { x, y } = toPicture({ isometric: 2 }, { x: point.x - box.x, y: point.y - box.y });
    return `${Math.round(x)} ${Math.round(y)}`;
  };
  expect(cornersOfBox(box).map(drawn)).toEqual(['-5 -5', '5 -5', '5 5', '-5 5']);
  let tip;
  drawLink({ stroke: (_, trace) => trace(), arrow: (_, to) => (tip = to) }, { x: box.x + 100, y: box.y - 100 }, box);
  expect(drawn(tip)).toBe('5 0');
});
