import { choice, color, defineConfig, integer, number, toggle } from 'emberfield/sim';

/** A number that goes from 0 to ten times its default. */
const amount = (initial: number, unit: string, help: string) =>
  number(initial, { min: 0, max: initial * 10, unit, help });
const cooldown = (initial: number) =>
  number(initial, { min: 0.05, max: initial * 10, unit: 's', help: 'Between two strikes, at its first level.' });
const damage = (initial: number) => amount(initial, '', 'Of one hit, at its first level.');

export const config = defineConfig({
  duration: number(600, {
    min: 5,
    max: 6000,
    unit: 's',
    help: 'How long the night lasts. The whole game is paced to it.',
  }),
  spawn: {
    rate: amount(1300, '/s', 'Enemies that come each second by the end of the night.'),
    first: number(0.0025, { min: 0, max: 1, help: 'The share of that rate at dusk.' }),
    keep: integer(0, { min: 0, max: 1_000_000, restart: true, help: 'The crowd is refilled to this many at once.' }),
    most: integer(130_000, { min: 0, max: 1_300_000, restart: true, help: 'No more come while there are this many.' }),
  },
  enemies: {
    speed: amount(50, 'px/s', "A ghoul's. Gnats are quicker and brutes slower."),
    life: amount(10, '', "A ghoul's at dusk."),
    hardening: amount(12, '×', 'How much more life they have by dawn.'),
    bite: amount(7, '/s', 'The life that each one touching the hero takes.'),
    startAt: number(0, { min: 0, max: 1, help: 'They are at least as strong as at this share of the night.' }),
    crowding: number(32, {
      min: 0,
      max: 320,
      unit: 'px',
      help: 'The cells in which they feel the crowd ahead. At 0 they pile up.',
    }),
  },
  boss: {
    count: integer(4, { min: 0, max: 40, help: 'Bosses in a night, evenly spaced.' }),
    life: amount(1500, '', 'At dusk. It hardens like the rest.'),
    speed: amount(72, 'px/s', 'How fast it wades.'),
    slamEvery: cooldown(4),
    slamWarning: number(1.3, { min: 0.1, max: 13, unit: 's', help: 'From the mark on the ground to the blow.' }),
    slamRadius: amount(80, 'px', 'What the blow covers.'),
    slamDamage: amount(35, '', 'The life that it takes.'),
  },
  hero: {
    speed: amount(135, 'px/s', 'How fast she walks.'),
    life: number(100, { min: 1, max: 1000, help: 'Before any upgrade.' }),
    mending: amount(0.8, '/s', 'The life that comes back by itself.'),
    reach: amount(75, 'px', 'Gems this near fly to her.'),
    immortal: toggle(false, { help: 'Nothing hurts her, and the night never ends.' }),
    armed: toggle(false, { restart: true, help: 'She starts with every upgrade at its last level.' }),
    pilot: choice('player', ['player', 'still', 'roaming'], {
      help: 'A script that plays her, and takes the first offer.',
    }),
  },
  levels: {
    first: number(4, { min: 0.01, max: 40, help: 'The gems that the first level takes.' }),
    steepness: number(1.8, { min: 0, max: 3, help: 'A level takes that many times its number to this power.' }),
  },
  bolts: { damage: damage(10), cooldown: cooldown(0.5), speed: amount(460, 'px/s', 'How fast they fly.') },
  blades: {
    damage: damage(7),
    radius: amount(52, 'px', 'Of their orbit, at the first level.'),
    turning: amount(3.6, 'rad/s', 'How fast they circle.'),
  },
  lance: { damage: damage(16), cooldown: cooldown(1.6), speed: amount(620, 'px/s', 'How fast it flies.') },
  nova: {
    damage: damage(11),
    cooldown: cooldown(2.8),
    radius: amount(85, 'px', 'What it covers, at the first level.'),
  },
  chain: { damage: damage(15), cooldown: cooldown(1.5), reach: amount(70, 'px', 'Of one leap.') },
  look: {
    ambient: color('#a0a4d4', { help: 'The light of the night itself.' }),
    shadows: number(0.85, { min: 0, max: 1, help: 'How much light the walls stop.' }),
    bloom: amount(0.55, '', 'How strongly bright things glow.'),
    vignette: number(0.5, { min: 0, max: 1, help: 'How dark the corners are.' }),
    numbers: amount(11, 'px', 'The height of damage numbers.'),
    embers: color('#ff7a2e', { help: 'Wounded enemies smoulder in this.' }),
    widest: number(0.42, { min: 0.1, max: 1.7, help: "The camera's zoom at 100,000 enemies." }),
  },
});
