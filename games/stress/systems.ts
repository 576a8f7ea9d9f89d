import { cos, eachRange, sin, TAU } from 'emberfield/sim';
import { BURST_LIFE, BURSTS } from './assets.ts';
import { Dot, Soldier, type StressTick } from './setup.ts';

export const COLORS = [0xffa63d, 0xff6b4a, 0xffd76e, 0x6ec8ff, 0xb78cff];
const CROWD_RADIUS = 4;
const TOP_SPEED = 60;
const WAVES = 3;

function spawnDots({ world, random }: StressTick, count: number): void {
  const dots = world.pool(Dot);
  const { vx, vy, tint } = dots.columns;
  for (let made = 0; made < count; made++) {
    const row = dots.spawn(random.next() * world.width, random.next() * world.height);
    vx[row] = random.between(-TOP_SPEED, TOP_SPEED);
    vy[row] = random.between(-TOP_SPEED, TOP_SPEED);
    tint[row] = COLORS[made % COLORS.length];
  }
}

export function populate(tick: StressTick): void {
  const { world, config, random } = tick;
  const dots = world.pool(Dot);
  const { y, size, spin, tint } = dots.columns;
  if (config.work === 'particles') return;
  if (config.work === 'crowd') {
    // The circles cover a quarter of a square, all of which is in view.
    world.width = world.height = Math.max(Math.sqrt(config.count * 4 * Math.PI), 4) * CROWD_RADIUS;
    world.camera.zoom = world.camera.height / world.height;
  }
  spawnDots(tick, config.count);
  for (let row = 0; row < dots.count; row++) {
    if (config.work === 'sprites') spin[row] = random.between(-TAU / 2, TAU / 2);
    if (config.work === 'currents') tint[row] = COLORS[Math.floor((y[row] / world.height) * COLORS.length)];
    if (config.work !== 'crowd') continue;
    size[row] = CROWD_RADIUS * 2;
    dots.show(row, 'disc');
  }
}

/** Each dot swings to and fro for ever, at a pace that follows from its place. */
export function swing(tick: StressTick): void {
  const { world, config } = tick;
  spawnDots(tick, config.count);
  for (const dot of world.pool(Dot)) {
    const band = dot.y / world.height;
    Object.assign(dot, {
      vx: 0,
      vy: 0,
      y: world.height * (0.1 + band * 0.2),
      tint: COLORS[Math.floor(band * COLORS.length)],
    });
    const seconds = 1 + (dot.x / world.width) * 2;
    world.tweens.by(dot, { y: world.height * 0.6 }, { seconds, ease: 'inOutQuad', yoyo: true, repeat: Infinity });
  }
}

export const spinDots = eachRange<StressTick>(Dot, function spinDots({ world, dt }, first, end) {
  const { angle, spin } = world.pool(Dot).columns;
  for (let row = first; row < end; row++) angle[row] += spin[row] * dt;
});

export function turn(tick: StressTick): void {
  if (tick.config.work === 'sprites') spinDots(tick);
}

/** The current is the curl of a few slow waves, so it never gathers the dots or thins them out. */
export const rideCurrent = eachRange<StressTick>(Dot, function rideCurrent({ world }, first, end) {
  const { x, y, vx, vy } = world.pool(Dot).columns;
  const { width, height, time } = world;
  for (let row = first; row < end; row++) {
    let across = 0;
    let down = 0;
    for (let wave = 1; wave <= WAVES; wave++) {
      const u = (x[row] / width) * Math.PI * (wave + 1);
      const v = (y[row] / height) * Math.PI * wave;
      const strength = (TOP_SPEED * cos(time * 0.2 * wave + wave)) / wave;
      across += strength * sin(u) * cos(v) * (width / (wave + 1) / (height / wave));
      down -= strength * cos(u) * sin(v);
    }
    vx[row] = across;
    vy[row] = down;
  }
});

export function drift(tick: StressTick): void {
  if (tick.config.work === 'currents') rideCurrent(tick);
}

export function separate({ collisions, config }: StressTick): void {
  if (config.work === 'crowd') collisions.separate(Dot);
  if (config.armies.soldiers === 0) return;
  collisions.separate(Soldier);
  collisions.stopAtWalls(Soldier);
}

export function bounce({ world }: StressTick): void {
  world.pool(Dot).bounceInside(world);
}

/** Replaces every tenth row, starting one further on each tick. */
export function churn(tick: StressTick): void {
  if (tick.config.work !== 'churn') return;
  const dots = tick.world.pool(Dot);
  const before = dots.count;
  for (let row = tick.tick % 10; row < before; row += 10) dots.destroy(row);
  spawnDots(tick, before - dots.alive);
}

export function throwParticles({ world, config, effects, random, dt }: StressTick): void {
  if (config.work !== 'particles') return;
  for (let burst = 0; burst < Math.round((BURSTS / BURST_LIFE) * dt); burst++) {
    effects.burst('fountain', random.next() * world.width, random.next() * world.height, { tint: random.pick(COLORS) });
  }
}
