async function fire(page, step, { after, ticks }) {
  await step(after);
  await page.keyboard.down('Space');
  await step(ticks);
}

export default [
  {
    scene: 'classic',
    // The gallery's crop would cut off a ship at the bottom edge.
    query: 'set=ship.margin=85&set=aliens.speed=12&set=aliens.bombRate=2&set=ship.hitbox=0',
    pose: (page, step) => fire(page, step, { after: 60, ticks: 90 }),
  },
  {
    scene: 'armada',
    query: 'set=camera.zoom=0.33&set=ship.margin=200',
    pose: (page, step) => fire(page, step, { after: 130, ticks: 34 }),
  },
];
