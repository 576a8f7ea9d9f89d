import { expect, test } from 'vitest';
import { click, drag, editArena, field, named, press, SCREEN, selected, settled, type } from './editing.js';
import { call, open, pointAt } from './page.js';

const outline = (page) =>
  page
    .locator('[role=treeitem]:not([aria-expanded]):visible')
    .evaluateAll((rows) => rows.map((row) => row.ariaLabel).join(' '));

test('the context menu cuts, pastes, duplicates, orders and deletes, in the viewport and in the outline', async () => {
  const { page } = await editArena(
    'menu',
    [300, 600, 900].map((x) => ({ x, y: 300 })),
  );
  await page.context().grantPermissions(['clipboard-write']);
  async function choose(target, command) {
    if (typeof target === 'string') await named(page, target, 'treeitem').click({ button: 'right' });
    else
      await pointAt(page, ...target).then(async () =>
        page.mouse.down({ button: 'right' }).then(() => page.mouse.up({ button: 'right' })),
      );
    await named(page, command, 'menuitem').click();
    await settled(page);
  }
  await choose([300, 300], 'Cut');
  await choose([450, 600], 'Paste');
  expect((await call(page, 'entities', 'fighter')).at(-1)).toMatchObject({
    x: expect.closeTo(450, -1),
    y: expect.closeTo(600, -1),
  });
  await choose('b', 'Duplicate');
  await choose('a', 'Send to back');
  expect(await outline(page)).toBe('a b c b-1');
  await choose('c', 'Delete');
  await press(page, 'Control+KeyZ');
  await page.getByText('Undid: delete.').waitFor();

  await drag(page, [100, 100], [200, 150], { button: 'right' });
  expect(await page.getByRole('menu').count()).toBe(0);
  await named(page, 'b', 'treeitem').click({ button: 'right' });
  await page.keyboard.press('Escape');
  await page.getByRole('menu').waitFor({ state: 'detached' });
  expect(await selected(page)).toBe('b');
});

test('a click on a live herb picks it, and not the stone whose empty box lies over it', async () => {
  const page = await open('game=witch&state=play&editor&paused&seed=3&backend=webgl2', SCREEN);
  await call(page, 'step', 300);
  await named(page, 'Select').click();
  await click(page, 472, 415);
  await page.getByText(/herb.* live$/).waitFor();
});

test("a box begun on Horde's lit floor selects and moves no light, and a radius that its hook overwrites says so", async () => {
  const page = await open('game=horde&editor=edit&seed=1&backend=webgl2', SCREEN);
  await settled(page);
  const [{ x, y }] = await call(page, 'entities', 'hero');
  await pointAt(page, x, y);
  await page.mouse.wheel(0, -1500);
  await settled(page);
  await drag(page, [x - 70, y - 70], [x + 30, y + 30]);
  await page.getByText('2 selected · hero, lamp').waitFor();
  expect(await page.getByText('unsaved').isVisible()).toBe(false);

  await named(page, 'enemy').click();
  await click(page, x + 100, y);
  await type(page, 'radius', '40');
  await field(page, 'radius').getByText('The game overwrites this with 6').waitFor();
});

test.each(['', '=edit'])('at 900 × 600 with editor%s, every button of the bars is in view', async (mode) => {
  const page = await open(`game=horde&editor${mode}&paused&backend=webgl2`, { viewport: { width: 900, height: 600 } });
  if (mode) await press(page, 'KeyT');
  else
    await call(page, 'step', 3)
      .then(() => named(page, 'Measure again').click())
      .then(() => page.getByText('runs the tick took').waitFor());
  const hidden = await page
    .locator(':is([role=toolbar], .ef-profiler header) :is(button, select):visible, [data-readout=limit]:visible')
    .evaluateAll((parts) =>
      parts.flatMap((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const isOnTop = [left + 2, right - 2].every((x) =>
          part.contains(document.elementFromPoint(x, (top + bottom) / 2)),
        );
        return isOnTop && (part.matches('select') || part.scrollWidth <= part.clientWidth)
          ? []
          : [part.ariaLabel ?? part.textContent];
      }),
    );
  expect(hidden).toEqual([]);
});
