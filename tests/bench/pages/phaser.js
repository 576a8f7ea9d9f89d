// The crowd in Phaser's Arcade Physics and in Emberfield, in one page, with nothing drawn.
import Phaser from 'phaser';
import { loadFiles } from '../../../engine/player/files/load-files.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import kernels from '../../../engine/sim/memory/compiled.wasm?url';
import { useKernels } from '../../../engine/sim/memory/kernel-module.ts';
import { loadReaders } from '../../../engine/sim/scenes/scene-library.ts';
import stress from '../../../games/stress/game.ts';
import view from '../../../games/stress/game.ts?view';

useKernels(new Uint8Array(await (await fetch(kernels)).arrayBuffer()));

/**
 * Phaser's fastest way: bodies with no game objects, and each pair from its R-tree separated once. A group collider
 * meets each pair twice and also moves a game object for each body.
 */
async function startPhaser(dots, side) {
  const { physics } = await new Promise((resolve) => {
    const scene = {
      create() {
        resolve(this);
      },
    };
    new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      physics: { default: 'arcade', arcade: { customUpdate: true } },
      scene,
    });
  });
  const { world } = physics;
  world.setBounds(0, 0, side, side);
  const bodies = dots.map(({ x, y, vx, vy }, index) => {
    const body = physics.add
      .body(x - 4, y - 4, 8, 8)
      .setCircle(4)
      .setVelocity(vx, vy)
      .setBounce(1)
      .setCollideWorldBounds(true);
    return Object.assign(body, { index });
  });
  const box = {};
  return {
    tick() {
      world.step(1 / 60);
      for (const body of bodies) {
        box.minX = body.left;
        box.minY = body.top;
        box.maxX = body.right;
        box.maxY = body.bottom;
        for (const other of world.tree.search(box)) if (other.index > body.index) world.separate(body, other);
      }
    },
    bodies: () => bodies.map(({ center }) => ({ x: center.x, y: center.y })),
  };
}

window.prepare = async (count) => {
  const { files } = await loadFiles(
    view,
    () => stress,
    () => {},
  );
  await loadReaders();
  const runner = Runner.start(stress, files, { scene: 'crowd', seed: 1, set: [`count=${count}`] });
  const [start, side] = [runner.entities('dot'), runner.simulation.world.width];
  let buffer = new ArrayBuffer(0);
  const emberfield = {
    tick() {
      runner.tick();
      ({ buffer } = runner.snapshot(buffer, { zoom: 1 }));
    },
    bodies: () => runner.entities('dot').map(({ x, y }) => ({ x, y })),
  };
  window.sides = { emberfield, phaser: await startPhaser(start, side) };
  return { start: emberfield.bodies(), side };
};

window.time = (name, ticks) =>
  Array.from({ length: ticks }, () => {
    const start = performance.now();
    window.sides[name].tick();
    return performance.now() - start;
  });
