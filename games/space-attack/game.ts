import { arcadeStates, defineGame, move, runSpawners } from 'emberfield/sim';
import { hud } from './hud.ts';
import { Alien, Bomb, Rocket, Ship } from './kinds.ts';
import { setup } from './setup.ts';
import { beginLevel, beginMenu } from './systems/begin-level.ts';
import { dropBombs } from './systems/drop-bombs.ts';
import { fireBarrages } from './systems/fire-barrages.ts';
import { fireRockets, flyRockets, removeLostRockets } from './systems/fire-rockets.ts';
import { flyBombs, removeLostBombs } from './systems/fly-bombs.ts';
import { frameShip } from './systems/frame-ship.ts';
import { hitAliens, spreadBlasts } from './systems/hit-aliens.ts';
import { hitShip, landAliens } from './systems/hit-ship.ts';
import { announceOutcome, awaitNewGame, judge } from './systems/judge.ts';
import { marchAliens, wheelAliens } from './systems/march-aliens.ts';
import { steerShip } from './systems/steer-ship.ts';

const states = arcadeStates({
  menu: { enter: beginMenu },
  over: { enter: announceOutcome, systems: [awaitNewGame] },
  play: {
    enter: beginLevel,
    systems: [
      steerShip,
      fireRockets,
      marchAliens,
      wheelAliens,
      dropBombs,
      fireBarrages,
      flyRockets,
      flyBombs,
      move,
      frameShip,
      hitAliens,
      spreadBlasts,
      hitShip,
      landAliens,
      removeLostRockets,
      removeLostBombs,
      runSpawners,
      judge,
    ],
  },
});

export default defineGame({
  name: 'space-attack',
  view: { width: 800, height: 600 },
  tickRate: 50,
  ...setup,
  kinds: [Ship, Rocket, Alien, Bomb],
  contacts: [
    [Rocket, Alien],
    [Ship, Bomb],
    [Ship, Alien],
  ],
  states,
  hud,
});
