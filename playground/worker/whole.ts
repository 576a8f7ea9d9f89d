import * as grids from '../../engine/grids/index.ts';
import * as physics from '../../engine/physics/index.ts';
import * as sim from '../../engine/sim/index.ts';
import { runGame } from './run-game.ts';

runGame({ 'emberfield/sim': sim, 'emberfield/physics': physics, 'emberfield/grids': grids });
