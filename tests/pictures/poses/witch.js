/** Flies for some ticks, waits for monsters, and casts. The gallery's crop would cut the HUD in half, so it is hidden. */
const flyAndCast = (flight, wait) => async (page, step) => {
  await page.addStyleTag({ content: '.witch-hud { display: none }' });
  await page.keyboard.down('ArrowRight');
  await step(flight);
  await page.keyboard.up('ArrowRight');
  await step(wait);
  await page.keyboard.down('Space');
  await step(34);
};

// She is hurt once at most, and each pose ends on a tick on which her blink is bright.
const SAFE = 'set=witch.safeTime=20&set=witch.blinkEvery=1';

export default [
  { scene: 'classic', query: `${SAFE}&set=monsters.spawnRate=3`, pose: flyAndCast(40, 216) },
  { scene: 'glade', query: `${SAFE}&set=monsters.spawnRate=2`, pose: flyAndCast(290, 120) },
  {
    scene: 'glade',
    query: 'editor=edit',
    path: 'docs/images/editor.jpg',
    viewport: { width: 1360, height: 760 },
    async pose(page) {
      const { x, y } = await page.evaluate(() => emberfield.toClient(700, 430));
      await page.mouse.click(x, y);
      await page.getByRole('button', { name: 'shapes' }).click();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    },
  },
  { scene: 'swarm', query: `${SAFE}&set=camera.zoom=0.55`, pose: flyAndCast(1, 150) },
];
