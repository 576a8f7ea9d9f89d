import { clamp, type Seat } from 'emberfield/sim';
import { Fighter } from '../kinds.ts';
import { PLAYERS, type ArenaTick } from '../setup.ts';

/** Where each player comes in, from the middle of the game's camera. */
const ENTRIES = [0, 300, -300, 0].map((x, seat) => ({ x, y: seat === 3 ? 220 : 0 }));

export const fighterOf = ({ world, variables }: ArenaTick, { number }: Pick<Seat, 'number'>) =>
  world.pool(Fighter).get(variables.fighters[number]);

export const colorOf = ({ player }: ArenaTick['config'], seat: number) =>
  [player.color, player.second, player.third, player.fourth][seat];

export function bringIn({ world, variables }: ArenaTick, { number: seat }: Seat): void {
  const { camera, width, height } = world;
  const [x, y] = [clamp(camera.x + ENTRIES[seat].x, 0, width), clamp(camera.y + ENTRIES[seat].y, 0, height)];
  variables.armed[seat] = 0;
  world.pool(Fighter).add({ x, y, human: 1, seat });
}

/** A player who joins gets a fighter, and one who leaves takes theirs along. The first player's fighter is in the scene. */
export function seatPlayers(tick: ArenaTick): void {
  const { world, players, variables } = tick;
  for (const { number } of players.left) variables.hits[number] = variables.knockouts[number] = 0;
  for (const player of players.joined)
    if (!fighterOf(tick, player) && (player.number > 0 || world.ticks > 1)) bringIn(tick, player);
  for (let number = 0; number < PLAYERS; number++)
    if (!players.at(number).isPresent) fighterOf(tick, { number })?.destroy();
  const leader = players.all.map((player) => fighterOf(tick, player)).find(Boolean);
  world.camera.follow(leader?.handle ?? 0, { lag: 0.15 });
}

export function sendBotsHome({ world, config }: ArenaTick): void {
  if (!config.bots.play) for (const fighter of world.pool(Fighter)) if (!fighter.human) fighter.destroy();
}
