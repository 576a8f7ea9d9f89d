import { SOLUTIONS } from '../../unit/games/landslide-pilot.js';

/** The gallery's crop would cut the HUD in half. */
const hideHud = (page) => page.addStyleTag({ content: '.slide-hud { display: none }' });

export default [
  {
    scene: 'classic',
    async pose(page, step) {
      await hideHud(page);
      const [[, ...points]] = SOLUTIONS.classic;
      for (const point of points) {
        const { x, y } = await page.evaluate((at) => emberfield.toClient(...at), point);
        await page.mouse.move(x, y);
        if (point === points[0]) await page.mouse.down();
        await step(1);
      }
      await page.mouse.up();
      await step(260);
    },
  },
  { scene: 'avalanche', pose: async (page, step) => (await hideHud(page), step(420)) },
  {
    scene: 'avalanche',
    query: 'editor',
    path: 'docs/images/landslide.jpg',
    viewport: { width: 1360, height: 860 },
    async pose(page, step) {
      await step(300);
      await page.evaluate(() => emberfield.seek(120));
      const friction = page.locator('[data-path="rubble.friction"] input');
      await friction.fill('1.2');
      await friction.press('Enter');
      await page.getByText('Retuned at tick 120').waitFor({ timeout: 60_000 });
      await page.waitForFunction(() => emberfield.port.run.snapshot.tick === 300, undefined, { timeout: 60_000 });
    },
  },
];
