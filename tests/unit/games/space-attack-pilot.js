/** Whether a bomb would meet the ship in the next 0.8 s, if it moved `way` (−1, 0 or 1) for the first half second. */
function meets(ship, way, bomb) {
  for (let time = 0; time < 0.8; time += 0.04) {
    const x = Math.min(770, Math.max(30, ship.x + way * 250 * Math.min(time, 0.5)));
    if (Math.hypot(bomb.x + bomb.vx * time - x, bomb.y + bomb.vy * time - ship.y) < 34) return true;
  }
  return false;
}

/** Plays one tick by keys alone: fires, leads a low and near alien, and dodges. */
export function pilot(game) {
  const [ship] = game.entities('ship');
  if (!ship) return game.step();
  const bombs = game.entities('bomb');
  const [target] = game
    .entities('alien')
    .map(({ x, y, vx }) => ({ y, off: x + (vx * (ship.y - y)) / 500 - ship.x }))
    .sort((a, b) => Math.abs(a.off) - a.y - (Math.abs(b.off) - b.y));
  const wish = target && Math.abs(target.off) > 5 ? Math.sign(target.off) : 0;
  const way = [wish, 0, -1, 1].find((each) => !bombs.some((bomb) => meets(ship, each, bomb))) ?? wish;
  return game
    .hold('Space')
    .hold('ArrowLeft', Number(way < 0))
    .hold('ArrowRight', Number(way > 0))
    .step();
}
