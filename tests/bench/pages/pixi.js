// The sprites of stress/sprites in a PixiJS ParticleContainer, with only position and rotation dynamic.
import { Application, Assets, Particle, ParticleContainer } from 'pixi.js';
import ember from '../../../games/stress/art/ember.svg?url';

window.prepare = async ({ backend, size, columns, isLean }) => {
  const app = new Application();
  const preference = backend === 'webgl2' ? 'webgl' : 'webgpu';
  await app.init({
    width: 800,
    height: 600,
    background: '#0b0d12',
    antialias: false,
    autoStart: false,
    preference,
    gcActive: false,
  });
  if (app.renderer.name !== preference) throw new Error(`PixiJS chose ${app.renderer.name}.`);
  document.body.append(app.canvas);

  const texture = await Assets.load({ src: ember, parser: 'svg' });
  const { x, y, vx, vy, spin, tint } = columns;
  const scale = size / texture.width;
  const shared = { texture, scaleX: scale, scaleY: scale, anchorX: 0.5, anchorY: 0.5 };
  const abgr = (rgb) => (0xff << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
  // V8 keeps each fraction in a box of its own, so a `Particle` lies in eight pieces of memory, which the loops may wait for.
  // Any object with its keys will do. A lean one shares all but three boxes, and its colour is a small integer.
  const particles = Array.from(x, (_, at) =>
    isLean
      ? { __proto__: shared, x: x[at], y: y[at], rotation: 1e-9, color: abgr(tint[at]) }
      : new Particle({ ...shared, x: x[at], y: y[at], tint: tint[at] }),
  );
  const dynamicProperties = { position: true, rotation: true, vertex: false, uvs: false, color: false };
  const container = app.stage.addChild(new ParticleContainer({ dynamicProperties, texture, particles }));
  container.update();

  const half = size / 2;
  app.ticker.add(() => {
    for (let at = 0; at < particles.length; at++) {
      const particle = particles[at];
      particle.x += vx[at] / 60;
      particle.y += vy[at] / 60;
      particle.rotation += spin[at] / 60;
      if (particle.x < half || particle.x > 800 - half)
        vx[at] = particle.x < half ? Math.abs(vx[at]) : -Math.abs(vx[at]);
      if (particle.y < half || particle.y > 600 - half)
        vy[at] = particle.y < half ? Math.abs(vy[at]) : -Math.abs(vy[at]);
    }
  });
  app.render();
  window.side = { resume: () => app.start(), pause: () => app.stop() };
};
