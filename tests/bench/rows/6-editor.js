import assert from 'node:assert/strict';
import { scriptClock } from '../frames.js';

const SCREEN = { width: 1280, height: 720 };
const GAP = 40;

/** Fighters on a square grid, so that a view of the same size holds as many at any count. */
function sceneOf(count) {
  const side = Math.ceil(Math.sqrt(count));
  const line = (_, index) =>
    `    { "id": "f-${index}", "kind": "fighter", "x": ${((index % side) + 1) * GAP}, "y": ${(Math.floor(index / side) + 1) * GAP}, "radius": 8 }`;
  const world = `"world": { "width": ${(side + 1) * GAP}, "height": ${(side + 1) * GAP} }`;
  const lines = Array.from({ length: count }, line).join(',\n');
  return `{\n  "format": "emberfield-scene",\n  "version": 1,\n  ${world},\n  "entities": [\n${lines}\n  ]\n}\n`;
}

/** The editor of a built site, driven by mouse and keys. Each action gives the main thread's script time in ms. */
async function openEditor(lab, count) {
  const page = await lab.open('?game=arena&editor=edit&backend=webgl2');
  await page.setViewportSize(SCREEN);
  await page.waitForFunction(() => window.emberfield);
  const script = await scriptClock(page);
  const settle = () =>
    page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('[aria-busy=true]'));
    });
  async function timed(action) {
    const before = await script();
    await action();
    await settle();
    return (await script()) - before;
  }
  // Reading a file and answering the worker go on in promises, which `ScriptDuration` leaves out.
  async function elapsed(action) {
    const start = performance.now();
    await action();
    await settle();
    return ((performance.now() - start) * 1000) / count;
  }
  const at = (x, y) => page.evaluate(([x, y]) => Object.values(emberfield.toClient(x, y)), [x, y]);
  const buffer = Buffer.from(sceneOf(count));
  let opened = 0;

  return {
    open: () =>
      elapsed(async () => {
        const name = `grid-${++opened}`;
        await page
          .locator('[type=file]')
          .first()
          .setInputFiles({ name: `${name}.scene.json`, mimeType: 'application/json', buffer });
        await page.waitForFunction((name) => emberfield.port.run.config.scene === name, name);
      }),
    async moveAllAndSave() {
      await page.keyboard.press('Control+KeyA');
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Escape');
      await settle();
      const downloaded = page.waitForEvent('download');
      await page.keyboard.press('Control+Shift+KeyS');
      return elapsed(() => page.keyboard.press('Enter').then(() => downloaded));
    },
    async zoomIn() {
      await page.getByRole('treeitem', { name: 'f-2', exact: true }).click();
      await page.keyboard.press('KeyF');
      await settle();
    },
    async edit() {
      const places = [await at(4 * GAP, 3 * GAP + 1), await at(GAP, GAP + 1)];
      const pick = [];
      for (const place of places) pick.push(await timed(() => page.mouse.click(...place)));
      const [x, y] = places[1];
      await page.mouse.down();
      await timed(() => page.mouse.move(x + 6, y));
      const drag = [];
      for (let step = 1; step <= 5; step++) drag.push(await timed(() => page.mouse.move(x + 6 + step * 4, y)));
      await timed(() => page.mouse.up());
      const shownX = () => page.locator('[data-field=x] input').inputValue();
      assert.notEqual(await shownX(), String(GAP), 'the drag moved nothing');
      const undo = await timed(() => page.keyboard.press('Control+KeyZ'));
      assert.equal(await shownX(), String(GAP));
      return { pick, drag, undo };
    },
  };
}

const editor = {
  id: 'editor',
  async measure(lab) {
    const [large, middle, small] = [
      await openEditor(lab, lab.size(100_000)),
      await openEditor(lab, lab.size(10_000)),
      await openEditor(lab, lab.size(1000)),
    ];
    const filing = (side) => async () => ({ open: await side.open(), save: await side.moveAllAndSave() });
    const files = await lab.interleave(3, filing(large), filing(middle));
    await filing(small)();
    for (const side of [large, small]) await side.zoomIn();
    const edits = await lab.interleave(12, large.edit, small.edit);
    const result = ([ours, theirs], key, work, rest) => ({
      work: `Editing 100,000 entities, ${work}`,
      ours: ours.flatMap((sample) => sample[key]),
      theirs: theirs.flatMap((sample) => sample[key]),
      ...rest,
    });
    const edit = { label: 'among 1,000', goal: { most: 2 } };
    const file = { label: 'at 10,000', unit: 'µs', goal: { most: 1.25 } };
    return [
      result(edits, 'pick', 'a pick', edit),
      result(edits, 'drag', 'a drag step', edit),
      result(edits, 'undo', 'an undo', edit),
      result(files, 'open', 'opening, for each', file),
      result(files, 'save', 'saving all changed, for each', file),
    ];
  },
};

export default [editor];
