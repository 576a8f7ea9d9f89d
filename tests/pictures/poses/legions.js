const zoomed = (x, y, turn) => async (page) => {
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, turn);
  await page.waitForTimeout(3000);
};
const bare = (page) => page.addStyleTag({ content: '.legions-hint, .legions-target { display: none }' });

export default [
  {
    scene: 'skirmish',
    query: 'set=computer.helps=true&set=computer.patience=60',
    async pose(page, step) {
      await Promise.all([bare(page), step(4300)]);
      const map = await page.locator('.legions-map').boundingBox();
      await page.mouse.click(map.x + map.width * 0.46, map.y + map.height / 2);
    },
  },
  {
    scene: 'battle',
    pose: async (page, step) => (await Promise.all([bare(page), step(640)]), zoomed(440, 370, 130)(page)),
  },
  {
    scene: 'battle',
    path: 'docs/images/legions.jpg',
    viewport: { width: 1600, height: 940 },
    pose: async (page, step) => (await Promise.all([bare(page), step(700)]), zoomed(800, 490, -120)(page)),
  },
];
