import { arcadeStates, defineGame, face, move, onDestroy, onSpawn } from 'emberfield/sim';
import { draw, hud, looks } from './draw.ts';
import { Chore, Field, House, Rock, Settler, Site, Store, Tree } from './kinds.ts';
import { SORTS } from './plots.ts';
import { projection, setup, Sparks, Traces, Warmth, Wear, type HomesteadTick } from './setup.ts';
import { claim, keepSites, release, releaseSite } from './systems/building.ts';
import { cancel, mark, place, remove } from './systems/commands.ts';
import { keepHouses, throwEmbers, spreadWarmth } from './systems/houses.ts';
import { SHEETS } from './systems/jobs.ts';
import { growFields, growWoods, keepStores, turnSeasons, wearPaths } from './systems/land.ts';
import { bury, jostle, live, walk } from './systems/settlers.ts';
import { makeValley } from './valley.ts';

const DRAG = { from: 'point', to: 'point' } as const;

export default defineGame({
  name: 'homestead',
  scene: 'village',
  projection,
  tickRate: 30,
  players: 2,
  ...setup,
  kinds: [Settler, Chore, Tree, Rock, Site, House, Store, Field],
  features: [Warmth, Sparks, Wear, Traces],
  start: makeValley,
  hooks: [
    onSpawn(House, claim('house')),
    onSpawn(Store, claim('store')),
    onSpawn(Field, claim('field')),
    onDestroy(House, release('house')),
    onDestroy(Store, release('store')),
    onDestroy(Field, release('field')),
    onDestroy(Site, releaseSite),
    onDestroy(Settler, bury),
  ],
  states: arcadeStates<HomesteadTick>({
    play: {
      systems: [
        turnSeasons,
        walk,
        move,
        jostle,
        live,
        ...SHEETS.map((sheet) => face(Settler, { sheet, directions: 8, stride: 26, hasStanding: true })),
        keepSites,
        keepHouses,
        throwEmbers,
        keepStores,
        growFields,
        growWoods,
        spreadWarmth,
        wearPaths,
      ],
    },
    over: {
      enter({ world, effects }) {
        effects.music();
        effects.sound(world.pool(Settler).count > 0 ? 'spring' : 'knell');
      },
    },
  }),
  commands: { mark, place, cancel, remove },
  payloads: {
    mark: { ...DRAG, job: ['oneOf', 'fell', 'mine'] },
    place: { ...DRAG, sort: ['oneOf', ...SORTS] },
    cancel: DRAG,
    remove: DRAG,
  },
  looks,
  hud,
  draw,
});
