/** The gallery's crop would cut the HUD in half. */
const hideHud = (page) => page.addStyleTag({ content: '.homestead-hud { display: none }' });

export default [
  {
    scene: 'village',
    query: 'set=valley.isBuilt=true&set=valley.settlers=35&set=year.firstDay=10.72',
    async pose(page, step) {
      await hideHud(page);
      await page.mouse.move(440, 370);
      await page.mouse.wheel(0, -200);
      await step(330);
    },
  },
  { scene: 'city', pose: async (page, step) => (await hideHud(page), step(400)) },
];
