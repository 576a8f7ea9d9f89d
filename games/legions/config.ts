import { color, defineConfig, integer, number, toggle } from 'emberfield/sim';

/** A number that goes from 0 to ten times its default. */
const amount = (initial: number, unit: string, help: string) =>
  number(initial, { min: 0, max: initial * 10, unit, help });
const breed = (speed: number, blow: number, armour: number) => ({
  speed: amount(speed, 'px/s', 'On open ground.'),
  blow: amount(blow, '/s', "The share of a soldier's life that one takes, hand to hand."),
  armour: number(armour, { min: 0.1, max: 10, unit: '×', help: 'All harm to them is divided by this.' }),
});

export const config = defineConfig({
  spearmen: breed(44, 0.16, 1.2),
  archers: breed(44, 0.06, 0.9),
  riders: breed(84, 0.24, 1.4),
  edge: amount(2.6, '×', 'How much more harm a breed does to the one that it beats.'),
  charge: amount(70, 'px/s', "How hard a rider's blow throws its victim back."),
  arrows: {
    range: amount(400, 'px', 'From the middle of one company to that of another.'),
    rate: amount(0.3, '/s', 'Shots of one archer.'),
    harm: amount(0.27, '', "The share of a soldier's life that a hit takes."),
    scatter: amount(0.05, '', 'How far they stray, as a share of the way.'),
    speed: number(340, { min: 50, max: 3000, unit: 'px/s', help: 'How fast they fly.' }),
  },
  company: {
    size: integer(200, { min: 10, max: 5000, restart: true, help: 'The soldiers in a new company.' }),
    most: integer(24, { min: 1, max: 127, help: 'No more are raised for a side that has this many.' }),
    sight: amount(430, 'px', 'How far a soldier sees.'),
    alert: amount(130, 'px', 'One with no order falls on an enemy this near to its own ranks.'),
    shock: amount(1.5, '', 'The morale that it loses, for each share of its soldiers that falls.'),
    rally: amount(0.035, '/s', 'The morale that comes back while nobody dies.'),
  },
  holds: {
    muster: number(50, { min: 1, max: 600, unit: 's', help: 'A stronghold or keep raises a company this often.' }),
    capture: number(9, { min: 0.5, max: 90, unit: 's', help: 'To take a stronghold.' }),
    siege: number(35, { min: 0.5, max: 350, unit: 's', help: 'To take a keep.' }),
    timber: amount(0.35, '/s', 'What each brings in.'),
  },
  works: {
    tower: amount(60, '', 'The timber for a tower.'),
    palisade: amount(5, '', 'The timber for a length of palisade.'),
    shots: amount(9, '/s', 'Arrows from a tower or a keep.'),
    hacking: amount(0.006, '/s', 'The share of one that each enemy beside it tears down.'),
  },
  together: toggle(false, { help: 'Two players lead the blue side against the computer. Else the second leads red.' }),
  computer: {
    patience: number(540, {
      min: 0.1,
      max: 5400,
      unit: 's',
      help: 'Its frontier takes this long to reach the blue keep.',
    }),
    helps: toggle(false, { help: "It also leads the players' companies that have had no order." }),
  },
  look: {
    blue: color('#3390ff', { help: "The first player's side." }),
    red: color('#f2452f', { help: 'The other side.' }),
    fog: toggle(true, { help: 'Each side sees only what its soldiers do.' }),
    far: amount(7.5, 'px', 'Soldiers smaller than this on the display are drawn as dots.'),
  },
});
