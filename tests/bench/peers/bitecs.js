import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';

const COLORS = [0xffa63d, 0xff6b4a, 0xffd76e, 0x6ec8ff, 0xb78cff];

/** stress/churn in bitECS, with all of an entity's values in one component of typed arrays. */
export function startBitecs(count) {
  const world = createWorld();
  const columns = Array.from({ length: 5 }, () => new Float32Array(count * 1.2 + 2));
  const [x, y, vx, vy, size] = columns;
  const tint = new Uint32Array(x.length);
  const Dot = { x, y, vx, vy, size, tint };
  const terms = [Dot];
  const doomed = new Uint32Array(count);
  const records = new Float32Array(count * 8);
  const recordWords = new Uint32Array(records.buffer);
  let [ticks, spawned] = [0, 0];

  function spawn(dots) {
    for (let made = 0; made < dots; made++) {
      const entity = addEntity(world);
      addComponent(world, entity, Dot);
      x[entity] = Math.random() * 800;
      y[entity] = Math.random() * 600;
      vx[entity] = Math.random() * 120 - 60;
      vy[entity] = Math.random() * 120 - 60;
      size[entity] = 6;
      tint[entity] = COLORS[made % COLORS.length];
    }
    spawned += dots;
  }

  function bounce(place, speed, entity, half, end) {
    if (place[entity] >= half && place[entity] <= end - half) return;
    speed[entity] = place[entity] < half ? Math.abs(speed[entity]) : -Math.abs(speed[entity]);
    place[entity] = place[entity] < half ? half : end - half;
  }

  function tick() {
    const before = query(world, terms);
    let removed = 0;
    for (let index = ticks++ % 10; index < before.length; index += 10) doomed[removed++] = before[index];
    for (let index = 0; index < removed; index++) removeEntity(world, doomed[index]);
    spawn(removed);

    const dots = query(world, terms);
    for (let index = 0; index < dots.length; index++) {
      const entity = dots[index];
      const fromX = x[entity];
      const fromY = y[entity];
      x[entity] += vx[entity] / 60;
      y[entity] += vy[entity] / 60;
      bounce(x, vx, entity, size[entity] / 2, 800);
      bounce(y, vy, entity, size[entity] / 2, 600);
      const at = index * 8;
      records[at] = x[entity];
      records[at + 1] = y[entity];
      records[at + 2] = x[entity] - fromX;
      records[at + 3] = y[entity] - fromY;
      records[at + 4] = size[entity];
      recordWords[at + 5] = tint[entity];
    }
  }

  spawn(count);
  return {
    tick,
    result: () => ({
      alive: query(world, terms).length,
      spawnedInTick: (spawned - count) / ticks,
      lastX: records.at(-8),
    }),
  };
}
