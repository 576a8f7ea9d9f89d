import { defineConfig, integer, number, toggle } from 'emberfield/sim';

const seconds = (initial: number, help: string) => number(initial, { min: 0.5, max: initial * 10, unit: 's', help });
const degrees = (initial: number, help: string) => number(initial, { min: -40, max: 60, unit: '°', help });
const goods = (initial: number, help: string) => integer(initial, { min: 0, max: 200, help });
const price = (wood: number, stone: number, work: number) => ({
  wood: goods(wood, 'The wood that it takes.'),
  stone: goods(stone, 'The stone that it takes.'),
  work: seconds(work, 'To build it, once all that is there.'),
});

export const config = defineConfig({
  valley: {
    settlers: integer(12, { min: 1, max: 250_000, restart: true, help: 'At the start.' }),
    trees: integer(2600, { min: 0, max: 2_500_000, restart: true, help: 'At most three grow on a cell.' }),
    isBuilt: toggle(false, { restart: true, help: 'Each hundred settlers begin with a hamlet of their own.' }),
    food: number(9, { min: 0, max: 50, restart: true, help: 'The rations in store for each settler.' }),
  },
  year: {
    day: seconds(100, 'A day and its night. A season has three.'),
    firstDay: number(0.3, { min: 0, max: 12, restart: true, help: 'Days from the first midnight of spring.' }),
    ends: toggle(true, { help: 'The game is won when the winter is over.' }),
    summer: degrees(22, 'At midsummer.'),
    winter: degrees(-14, 'At midwinter.'),
    night: degrees(6, 'How much colder the night is.'),
  },
  settlers: {
    speed: number(62, { min: 10, max: 300, unit: 'px/s', help: 'On grass.' }),
    hunger: seconds(130, 'From a meal until one starves.'),
    chill: seconds(45, 'From warm until one freezes, at ten degrees below zero.'),
    endurance: seconds(50, 'How long one lives who starves or freezes.'),
    load: integer(6, { min: 1, max: 50, help: 'The goods that one can carry.' }),
    newcomers: seconds(26, 'One comes this often to a store with plenty of food, except in winter.'),
    crowding: integer(8, { min: 0, max: 100, help: 'Nobody comes while so many have no bed.' }),
  },
  work: {
    fell: seconds(9, 'To fell a tree.'),
    mine: seconds(10, 'To break a load of stone.'),
    sow: seconds(14, 'To sow a field.'),
    reap: seconds(6, 'To reap a load of grain.'),
    gather: seconds(6, 'To search the woods, which those do who have nothing else.'),
    luck: number(0.06, { min: 0, max: 1, help: 'The chance that a search finds berries or dead wood.' }),
    reach: number(1100, { min: 100, max: 5000, unit: 'px', help: 'How far one goes for a chore.' }),
    foresters: toggle(false, { help: 'A store that is short of wood has trees felled, and new ones planted.' }),
  },
  fields: {
    growing: seconds(150, 'From sowing until the grain is ripe. Frost kills it.'),
    harvest: goods(24, 'The rations from one field.'),
  },
  hearths: {
    beds: integer(5, { min: 1, max: 20, help: 'In a house.' }),
    below: degrees(6, 'They are lit when it is colder than this.'),
    log: seconds(10, 'How long one piece of wood burns.'),
    heat: number(26, { min: 0, max: 200, help: 'What one gives to the ground by its door in a second.' }),
  },
  fire: {
    years: number(5, {
      min: 0.001,
      max: 100,
      help: 'A hearth sets its house alight once in so many years of burning.',
    }),
    growth: seconds(14, 'From a spark to a blaze.'),
    ruin: seconds(28, 'How long a house stands in a blaze.'),
    wind: number(120, { min: 0, max: 600, unit: 'px', help: 'How far the wind carries its sparks.' }),
  },
  paths: {
    steps: seconds(9, 'Walking on one cell for so long wears a path.'),
    cost: number(0.8, { min: 0.1, max: 1, help: 'The share of the time that a path takes, beside grass.' }),
  },
  prices: {
    house: price(20, 0, 16),
    field: price(2, 0, 3),
    store: price(24, 8, 20),
    road: price(0, 1, 1),
    wall: price(0, 2, 2),
  },
});
