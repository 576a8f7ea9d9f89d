import { cos, hypot, sin, TAU } from 'emberfield/sim';
import { Firefly, Jar } from './kinds.ts';
import type { GameTick } from './setup.ts';

export function wake({ world, random }: GameTick, row: number): void {
  const firefly = world.pool(Firefly).at(row);
  const heading = random.between(0, TAU);
  firefly.vx = cos(heading) * 50;
  firefly.vy = sin(heading) * 50;
  firefly.size *= random.between(0.6, 1.3);
}

export function steerJar({ world, config, input }: GameTick): void {
  const [x, y] = [input.axis('left', 'right'), input.axis('up', 'down')];
  const speed = config.jar.speed / Math.max(hypot(x, y), 1);
  for (const jar of world.pool(Jar)) {
    jar.vx = x * speed;
    jar.vy = y * speed;
    jar.angle += (x * 0.3 - jar.angle) * 0.2;
  }
}

export function swarm({ world, config, steering, collisions }: GameTick): void {
  const { speed, shyness } = config.fireflies;
  steering.flock(Firefly, { speed, radius: 20, cohere: 0.2, lag: 0.4 });
  collisions.separate(Firefly, { strength: 0.3 });
  for (const jar of world.pool(Jar)) steering.flee(Firefly, jar, { speed: speed * 2, reach: shyness });
}

export function stayInside({ world }: GameTick): void {
  world.pool(Jar).keepInside(world);
  world.pool(Firefly).bounceInside(world);
}

export function catchFireflies({ world, collisions, variables, effects }: GameTick): void {
  const fireflies = world.pool(Firefly);
  const { x, y } = fireflies.columns;
  const { count, b: touched } = collisions.contacts(Jar, Firefly);
  for (const row of touched.subarray(0, count)) {
    fireflies.destroy(row);
    variables.caught++;
    effects.burst('sparkle', x[row], y[row]);
    effects.sound('chime');
  }
}

export function judge({ world, config, variables, states }: GameTick): void {
  if (variables.caught >= config.goal || world.time >= config.seconds) states.push('over');
}
