// A game whose level is a Tiled map. Run `npx emberfield dev vault`, change art/vault.tmx in Tiled, and save.
import {
  defineGame,
  defineKind,
  defineRegion,
  directionActions,
  f32,
  handle,
  move,
  number,
  path,
  text,
} from 'emberfield/sim';

// Each kind is the class of some of the map's objects, which give it their tile and their size. Their properties fill its fields.
const body = { shape: 'circle', diameter: 0.7 } as const;
const Thief = defineKind('thief', { layer: 'things', body });
const Coin = defineKind('coin', { layer: 'things', body });
const Guard = defineKind('guard', { layer: 'things', body, fields: { route: path, speed: f32 } });
const Lever = defineKind('lever', { layer: 'things', body, fields: { opens: handle } });
const Gate = defineKind('gate', { layer: 'things', body: { shape: 'box' } });
const Note = defineRegion('note', { fields: { says: text } });

export default defineGame({
  name: 'vault',
  view: { width: 960, height: 544 },
  assets: {
    maps: { vault: 'art/vault.tmx' },
    // The map's layer "pillars" has no match here, so it is drawn with "ground", which lies before it.
    layers: { ground: {}, things: { order: 'y' }, roof: {} },
  },
  scene: { map: 'vault' },
  config: { speed: number(190, { min: 0, max: 500, unit: 'px/s' }) },
  actions: directionActions,
  variables: { entrance: { x: 0, y: 0 }, note: '' },
  kinds: [Coin, Lever, Gate, Guard, Thief, Note],
  contacts: [
    [Thief, Coin],
    [Thief, Guard],
    [Thief, Lever],
    [Thief, Note],
  ],
  start({ world, variables }) {
    const { x, y } = world.pool(Thief).first()!;
    variables.entrance = { x, y };
    for (const guard of world.pool(Guard))
      world.tweens.follow(guard, guard.route, { speed: guard.speed, repeat: Infinity });
  },
  systems: [
    function walk({ world, input, config }) {
      const thief = world.pool(Thief).first()!;
      thief.vx = input.axis('left', 'right') * config.speed;
      thief.vy = input.axis('up', 'down') * config.speed;
    },
    move,
    function stopAtWalls({ collisions }) {
      collisions.stopAtWalls(Thief, { solids: [Gate] });
    },
    function takeCoins({ world, collisions }) {
      const { count, b: coins } = collisions.contacts(Thief, Coin);
      for (const row of coins.subarray(0, count)) world.pool(Coin).destroy(row);
    },
    function pullLevers({ world, collisions }) {
      const { count, b: levers } = collisions.contacts(Thief, Lever);
      for (const row of levers.subarray(0, count)) {
        const lever = world.pool(Lever).at(row);
        lever.flipX = 1;
        world.pool(Gate).get(lever.opens)?.destroy();
      }
    },
    function readNotes({ world, collisions, variables }) {
      const { count, b: notes } = collisions.contacts(Thief, Note);
      variables.note = count > 0 ? world.pool(Note).at(notes[0]).says : '';
    },
    function getCaught({ world, collisions, variables }) {
      if (collisions.contacts(Thief, Guard).count === 0) return;
      const thief = world.pool(Thief).first()!;
      thief.teleport(variables.entrance.x, variables.entrance.y);
      thief.blink(1, 0.1);
    },
  ],
  hud({ world, variables }) {
    const { count } = world.pool(Coin);
    return count > 0 ? `Coins left: ${count}. ${variables.note}` : 'The vault is empty. Well done!';
  },
});
