import { arcadeStates, defineGame, move, onSpawn, runSpawners } from 'emberfield/sim';
import { draw } from './draw.ts';
import { hud } from './hud.ts';
import { Fighter, Fireball } from './kinds.ts';
import { PLAYERS, setup, type ArenaTick } from './setup.ts';
import { castFireballs } from './systems/cast-fireballs.ts';
import { dressFighter } from './systems/dress-fighter.ts';
import { burnOutFireballs, cancelFireballs, flyFireballs } from './systems/fly-fireballs.ts';
import { judge } from './systems/judge.ts';
import { landHits } from './systems/land-hits.ts';
import { obeyPlayers } from './systems/obey-players.ts';
import { seatPlayers, sendBotsHome } from './systems/seat-players.ts';
import { keepFightersOnMap, steerFighters } from './systems/steer-fighters.ts';

function replaceBots(tick: ArenaTick): void {
  if (tick.config.bots.play) runSpawners(tick);
}

/** The value of a game for one, as the first player's. */
const forFirst = (saved: unknown) => [Number(saved), ...new Array(PLAYERS - 1).fill(0)];

export default defineGame({
  name: 'arena',
  view: { width: 1280, height: 720 },
  players: PLAYERS,
  ...setup,
  kinds: [Fighter, Fireball],
  contacts: [
    [Fireball, Fireball],
    [Fireball, Fighter],
  ],
  hooks: [onSpawn(Fighter, dressFighter)],
  states: arcadeStates({
    menu: { systems: [seatPlayers, steerFighters, move] },
    over: { enter: ({ effects, variables }) => effects.sound(variables.won ? 'won' : 'lost') },
    play: {
      enter(tick) {
        tick.effects.music('embers');
        sendBotsHome(tick);
      },
      systems: [
        seatPlayers,
        obeyPlayers,
        castFireballs,
        steerFighters,
        flyFireballs,
        move,
        cancelFireballs,
        landHits,
        burnOutFireballs,
        replaceBots,
        judge,
        keepFightersOnMap,
      ],
    },
  }),
  focus: ({ players, player, variables }) => (players.all.length > 1 ? variables.fighters[player.number] : 0),
  hud,
  draw,
  migrations: [
    { variable: 'player', renamed: 'fighters', convert: forFirst },
    ...(['armed', 'hits', 'knockouts'] as const).map((variable) => ({ variable, convert: forFirst })),
  ],
});
