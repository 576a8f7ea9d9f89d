import { cos, sin, TAU } from 'emberfield/sim';

/** A way of firing. Bombs fly straight, so a shape comes from their angles and speeds alone. */
export interface Pattern {
  sprite: string;
  /** Seconds between two volleys. */
  period: number;
  bombs: number;
  /** The direction of one bomb of a volley. `toShip` is the direction of the ship. */
  angle(bomb: number, volley: number, toShip: number): number;
  /** Its speed, as a multiple of `bomb.speed`. */
  pace(bomb: number): number;
}

const spiral: Pattern = {
  sprite: 'orb/0',
  period: 0.12,
  bombs: 5,
  angle: (bomb, volley) => (bomb * TAU) / 5 + volley * 0.1,
  pace: () => 1,
};

const flower: Pattern = {
  sprite: 'orb/1',
  period: 1.8,
  bombs: 78,
  angle: (bomb, volley) => (bomb * TAU) / 78 + volley * 0.52,
  pace: (bomb) => 0.85 + 0.17 * cos((bomb * TAU) / 13),
};

/** Five arrowheads of five bombs, the middle one aimed at the ship. */
const fan: Pattern = {
  sprite: 'orb/2',
  period: 1.1,
  bombs: 25,
  angle: (bomb, _volley, toShip) => toShip + (Math.floor(bomb / 5) - 2) * 0.6 + ((bomb % 5) - 2) * 0.035,
  pace: (bomb) => 1.25 - 0.05 * Math.abs((bomb % 5) - 2),
};

/** Six arms that whip to and fro. */
const star: Pattern = {
  sprite: 'orb/3',
  period: 0.14,
  bombs: 6,
  angle: (bomb, volley) => (bomb * TAU) / 6 + 0.3 * sin(volley * 0.25) + volley * 0.02,
  pace: () => 0.95,
};

export const PATTERNS = [spiral, flower, fan, star];
