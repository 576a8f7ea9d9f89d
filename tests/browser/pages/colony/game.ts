// A game with state of every shape.
import { array, data, defineFeature, defineFog, defineGame, defineKind, u16, u8 } from 'emberfield/sim';

const Settler = defineKind('settler', { size: 40, fields: { team: u8, bag: array(u16, 3), jobs: data<object[]>([]) } });

const market = defineFeature('market', {
  create: () => ({ price: 10 }),
  save: (state) => state,
  restore: (saved) => saved,
  endTick: (state) => state.price++,
  channel: ({ price }) => price,
});

export default defineGame({
  name: 'colony',
  view: { width: 800, height: 600 },
  variables: { gold: 5, board: Array.from({ length: 25 }, (_, cost) => ({ cost })), stock: new Map([['wood', 2]]) },
  kinds: [Settler],
  features: [market],
  fog: defineFog({ layer: 'main', eyes: [{ kind: Settler, team: 'team', range: 300 }] }),
  states: { play: { systems: [({ world }) => void world.pool(Settler).first()!.bag[2]++] } },
  hud: ({ variables }) => variables,
});
