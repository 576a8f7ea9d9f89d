async function zoomOut(page, wheel) {
  await page.mouse.move(400, 400);
  await page.mouse.wheel(0, wheel);
  const width = () => page.evaluate(() => emberfield.toClient(1000, 0).x - emberfield.toClient(0, 0).x);
  const goal = (await page.locator('.ef-stage').boundingBox()).width * (1000 / 1280) * Math.exp(-wheel / 400);
  while (Math.abs((await width()) / goal - 1) > 0.001) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export default [
  { scene: 'classic', query: 'set=bots.castRate=0.6&set=player.respawns=on', pose: (page, step) => step(470) },
  {
    scene: 'giants',
    query: 'set=bots.castRate=0.5&set=player.respawns=on',
    pose: (page, step) => step(400).then(() => zoomOut(page, 200)),
  },
  { scene: 'brawl', pose: (page, step) => step(900).then(() => zoomOut(page, 560)) },
  {
    scene: 'giants',
    query: 'editor',
    path: 'docs/images/live.jpg',
    viewport: { width: 1360, height: 760 },
    async pose(page, step) {
      for (const name of ['Select', 'shapes', 'velocities'])
        await page.getByRole('button', { name, exact: true }).click();
      await step(330);
      const place = await page.evaluate(async () => {
        const [{ x, y }] = await emberfield.entities('fighter');
        return emberfield.toClient(x, y);
      });
      await page.mouse.click(place.x, place.y);
      await page.getByText('fighter, live').waitFor();
      await step(1);
    },
  },
  {
    scene: 'giants',
    query: 'editor&set=player.respawns=on',
    path: 'docs/images/plots.jpg',
    viewport: { width: 1360, height: 820 },
    async pose(page, step) {
      const named = (name, role = 'button') => page.getByRole(role, { name, exact: true });
      await named('Plots', 'tab').click();
      await step(420);
      for (const label of ['count of fighter', 'count of fireball'])
        await named('Add a plot', 'combobox').selectOption({ label });
      await named('Try a range…').click();
      await named('Value', 'combobox').selectOption('fireball.speed');
      await named('Settings', 'textbox').fill('200..800:4');
      await named('Try').click();
      await named('fireball.speed = 800', 'article').getByText('p99 ms').waitFor();
    },
  },
  {
    scene: 'brawl',
    query: 'editor',
    path: 'docs/images/brawl.jpg',
    viewport: { width: 1600, height: 740 },
    async pose(page, step) {
      await page.locator('[data-path="fireball.speed"] input').fill('520');
      await page.keyboard.press('Enter');
      await step(900);
      await zoomOut(page, 600);
      await page.evaluate(() => emberfield.resume());
      await page.waitForFunction(() => emberfield.stats().tick > 1100);
    },
  },
];
