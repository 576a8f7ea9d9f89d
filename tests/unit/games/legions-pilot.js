// A good player of Legions. It sends only what a person can, and knows only what the blue side sees.
const PREY = { spearmen: 'riders', archers: 'spearmen', riders: 'archers' };
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nearest = (place, things) => things.toSorted((a, b) => apart(a, place) - apart(b, place))[0];
const middleOf = (things) => ({
  x: things.reduce((sum, { x }) => sum + x, 0) / things.length,
  y: things.reduce((sum, { y }) => sum + y, 0) / things.length,
});

/** Returns the function that makes one round of decisions. It keeps its army in one body, and sets each breed on its prey. */
export function goodPlayer(game) {
  const order = (companies, place) => {
    companies.forEach(({ x, y }, index) => game.send('select', { from: { x, y }, slack: 80, adds: index > 0 }));
    if (companies.length > 0) game.send('order', { from: { x: place.x, y: place.y }, slack: place.breed ? 80 : -12 });
  };
  return () => {
    const { world } = game.context;
    const [companies, holds] = ['company', 'hold'].map((kind) => game.entities(kind));
    const own = companies.filter(({ team, fleeing }) => team === 0 && !fleeing);
    const seen = companies.filter(({ team, fleeing, x, y }) => team === 1 && !fleeing && world.fog.sees(0, x, y));
    if (own.length === 0) return;
    const free = own.filter((company) => {
      if (company.fighting || company.quarry) return false;
      const near = seen.filter((enemy) => apart(enemy, company) < 620);
      const enemy =
        nearest(
          company,
          near.filter(({ breed }) => breed === PREY[company.breed]),
        ) ?? nearest(company, near);
      if (enemy) order([company], enemy);
      return !enemy;
    });
    const middle = middleOf(own);
    const home = holds.find(({ team, isKeep }) => team === 0 && isKeep);
    const wanted = holds.filter(({ team }) => team !== 0);
    const goal =
      home.grip < 1
        ? home
        : (nearest(
            middle,
            wanted.filter(({ isKeep }) => !isKeep),
          ) ?? wanted[0]);
    const [riders] = free.filter(({ breed }) => breed === 'riders');
    const empty =
      riders &&
      nearest(
        riders,
        wanted.filter((hold) => hold.team === 2 && hold !== goal),
      );
    if (empty && apart({ x: riders.goalX, y: riders.goalY }, empty) > 150) order([riders], empty);
    const army = free.filter((company) => !(empty && company === riders));
    const isAway = ({ goalX: x, goalY: y }) => apart({ x, y }, goal) > 900;
    const isHeld = own.some(({ goalX: x, goalY: y }) => apart({ x, y }, goal) < 220);
    order(isHeld ? army.filter(isAway) : army, goal);
  };
}
