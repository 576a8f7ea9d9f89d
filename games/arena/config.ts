import { color, defineConfig, integer, number, toggle } from 'emberfield/sim';

const botColor = (initial: string) => color(initial, { help: 'Each new bot takes one of these six colours.' });

export const config = defineConfig({
  calmTime: number(4, { min: 0, max: 40, unit: 's', help: 'How long nobody can cast at the start.' }),
  fireball: {
    speed: number(360, { min: 0, max: 3600, unit: 'px/s', help: 'How fast it flies, also when already in flight.' }),
    range: number(3600, {
      min: 0,
      max: 36_000,
      unit: 'px',
      help: 'How far it flies from a caster of the starting size.',
    }),
    radius: number(7.2, { min: 0.5, max: 72, unit: 'px', help: 'Its size.' }),
    color: color('#ffa500', { help: 'Its colour.' }),
  },
  bots: {
    play: toggle(true, { restart: true, help: 'With this off, the players have the arena to themselves.' }),
    count: integer(5, { min: 0, max: 200_000, restart: true, help: 'How many start, and the most there can be.' }),
    spawnRate: number(0, { min: 0, max: 50_000, unit: '/s', help: 'How fast fallen bots are replaced.' }),
    castRate: number(1 / 6, { min: 0, max: 5, unit: '/s', help: 'How often each bot casts, on average.' }),
    attackEachOther: toggle(false, { help: 'Bots aim at any other fighter in sight, not only at the player.' }),
    lead: number(0.3, { min: 0, max: 3, unit: 's', help: 'Bots aim where their target will be after this time.' }),
    sight: number(1500, { min: 0, max: 15_000, unit: 'px', help: 'How far bots look for another fighter to attack.' }),
    roam: number(1280, {
      min: 1,
      max: 12_800,
      unit: 'px',
      help: 'How far off, on each axis, a bot picks its next goal.',
    }),
    colors: {
      first: botColor('#c66f35'),
      second: botColor('#008000'),
      third: botColor('#c0d6cb'),
      fourth: botColor('#1cce31'),
      fifth: botColor('#9fa0d7'),
      sixth: botColor('#cc99ff'),
    },
  },
  player: {
    quickCast: toggle(true, { help: 'Q casts at once. When off, Q arms and a left click casts.' }),
    respawns: toggle(false, { help: 'The player comes back after falling, so the game is never lost.' }),
    color: color('#ffffff', { help: "The first player's colour." }),
    second: color('#45c4ff', { help: "The second player's." }),
    third: color('#ff5c8a', { help: "The third player's." }),
    fourth: color('#ffe84d', { help: "The fourth player's." }),
  },
  fighter: {
    radius: number(36, { min: 1, max: 360, unit: 'px', restart: true, help: 'The size that all start with.' }),
    speed: number(108, { min: 0, max: 1080, unit: 'px/s', help: 'Walking speed at the starting size.' }),
    deadBelow: number(10, { min: 0.5, max: 100, unit: 'px', help: 'A fighter with a smaller radius is dead.' }),
    largest: number(72, { min: 1, max: 720, unit: 'px', help: 'Healing stops at this radius.' }),
  },
  hit: {
    damage: number(7.2, { min: 0, max: 72, unit: 'px', help: 'The radius that a hit takes.' }),
    heal: number(3.6, { min: 0, max: 36, unit: 'px', help: 'The radius that the caster gains.' }),
    slowTo: number(0.8, { min: 0, max: 1, help: 'The share of its speed that a fighter keeps after a hit.' }),
    slowTime: number(1, { min: 0, max: 10, unit: 's', help: 'How long a hit slows.' }),
    shake: number(7, { min: 0, max: 70, unit: 'px', help: 'How much the picture shakes when the player is hit.' }),
  },
  knockback: {
    speed: number(50, { min: 0, max: 500, unit: 'radii/s', help: "Its first speed, in the hit fighter's radii." }),
    kept: number(0.9, { min: 0, max: 1, help: 'The share of its speed that it keeps each 1/60 s.' }),
    endsBelow: number(10, { min: 0.1, max: 100, unit: 'px/s', help: 'Below this speed, walking resumes.' }),
  },
  particles: {
    fewest: integer(20, { min: 0, max: 200, help: 'The fewest particles that a hit throws.' }),
    most: integer(30, { min: 0, max: 300, help: 'The most particles that a hit throws.' }),
    size: number(0.4, { min: 0, max: 1, help: "The largest one's radius, as a share of the fighter's." }),
    speed: number(20, { min: 0, max: 200, unit: '×', help: "Their first speed, in the fighter's walking speeds." }),
    speedKept: number(0.85, { min: 0, max: 1, help: 'The share of their speed that they keep each 1/60 s.' }),
    nearest: number(2, { min: 0, max: 20, unit: 'radii', help: 'The shortest way that one travels.' }),
    farthest: number(4, { min: 0, max: 40, unit: 'radii', help: 'The longest way that one travels.' }),
    sizeKept: number(0.98, { min: 0, max: 1, help: 'The share of their radius that they keep each 1/60 s.' }),
    goneBelow: number(1, { min: 0.1, max: 10, unit: 'px', help: 'A particle with a smaller radius is gone.' }),
  },
  look: {
    ambient: color('#39364a', { help: 'The light on the floor where no fireball is.' }),
    light: number(40, { min: 0, max: 400, unit: 'radii', help: "The width of a fireball's light on the floor." }),
    glow: number(0.9, { min: 0, max: 1, help: 'How strongly a fireball glows.' }),
  },
  trails: {
    fade: number(0.2, { min: 0, max: 1, help: 'The share of its strength that a trail loses each 1/60 s.' }),
  },
});
