import { arcadeStates, defineGame, move, onDestroy, onSpawn } from 'emberfield/sim';
import { draw, hud } from './draw.ts';
import { Arrow, BLUE, Company, Fallen, Hold, RED, Unit, Work } from './kinds.ts';
import { fog, looks } from './looks.ts';
import { setup, sideOf, signal, type LegionsTick } from './setup.ts';
import { flyArrows } from './systems/arrows.ts';
import { countCompanies, disband, formCompanies, leadCompanies, raiseCompany } from './systems/companies.ts';
import { command } from './systems/computer.ts';
import { foundHold, keepHolds, keepWorks, raiseWork, razeWork } from './systems/holds.ts';
import { erect, obeyKeys, order, POINTING, releaseFoes, select, tap } from './systems/player.ts';
import { fade, fall, jostle, march, takeTurns } from './systems/soldiers.ts';

/** All that asks where soldiers are is one system, so that their grid is checked once. */
function fight(tick: LegionsTick): void {
  for (const part of [flyArrows, keepHolds, keepWorks, command, jostle]) tick.profile.span(part.name, () => part(tick));
}

const { paused, ...states } = arcadeStates<LegionsTick>({
  play: {
    enter({ variables, config, effects }) {
      variables.timber[BLUE] = variables.timber[RED] = config.works.tower * 1.5;
      effects.music('drums');
    },
    systems: [obeyKeys, countCompanies, leadCompanies, formCompanies, takeTurns, march, move, fight, fade],
  },
  over: { enter: (tick) => signal(tick, tick.variables.winner, 'victory', 'defeat') },
});

export default defineGame({
  name: 'legions',
  view: { width: 1280, height: 720 },
  scene: 'skirmish',
  players: 2,
  ...setup,
  kinds: [Unit, Company, Hold, Work, Arrow, Fallen],
  hooks: [
    ...[onSpawn(Company, raiseCompany), onDestroy(Unit, fall), onSpawn(Work, raiseWork), onDestroy(Work, razeWork)],
    ...[onSpawn(Hold, foundHold('footing')), onDestroy(Hold, foundHold()), onDestroy(Company, disband)],
  ],
  states: { ...states, paused: { ...paused, systems: [releaseFoes, obeyKeys, ...paused.systems!] } },
  commands: { select, order, tap, erect },
  payloads: {
    order: POINTING,
    tap: POINTING,
    select: { ...POINTING, 'adds?': 'boolean', 'alike?': 'number' },
    erect: { ...POINTING, isTower: 'boolean' },
  },
  viewer: (tick) =>
    tick.config.look.fog && !['menu', 'over'].includes(tick.states.current) ? sideOf(tick) : undefined,
  ...{ looks, fog, hud, draw },
});
