import { mount } from 'emberfield/player';

let player;

/** Shows a map pixel for pixel, on black, with the world's point `centre` in the middle. `files` has the URL of each file by its path. */
window.show = async (files, file, { centre, ...game }) => {
  player?.dispose();
  const scene = {
    format: 'emberfield-scene',
    version: 1,
    map: 'map',
    world: { width: 1024, height: 1024 },
    background: '#000000',
  };
  const view = {
    worker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module', name: JSON.stringify(game) }),
    files: { ...files, 'scenes/classic.scene.json': `data:,${encodeURIComponent(JSON.stringify(scene))}` },
    assets: { pixelArt: true, maps: { map: file } },
  };
  document.querySelector('div').replaceChildren();
  player = await mount(document.querySelector('div'), view, {
    paused: true,
    backend: new URLSearchParams(location.search).get('backend'),
  });
  player.screen.tools.camera = () => ({ ...centre, width: 1024, height: 1024 });
  await player.step();
  await player.step();
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
};
