import { choice, color, defineConfig, integer, number, toggle } from 'emberfield/sim';

export const config = defineConfig({
  witch: {
    life: integer(100, { min: 1, max: 1000, unit: 'life', restart: true, help: 'The life that she starts with.' }),
    speed: number(240, { min: 0, max: 3600, unit: 'px/s', help: 'How fast she flies.' }),
    damage: integer(10, { min: 0, max: 100, unit: 'life', help: 'What a monster or an evil missile costs her.' }),
    safeTime: number(2, { min: 0, max: 20, unit: 's', help: 'How long she is invulnerable after damage.' }),
    blinkEvery: integer(10, { min: 1, max: 100, unit: 'ticks', help: 'How long each blink lasts meanwhile.' }),
    revives: toggle(false, { help: 'At no life she loses half her score and flies on, so the game is never lost.' }),
  },
  herbs: {
    count: integer(20, { min: 1, max: 400, unit: 'herbs', restart: true, help: 'How many grow wild in the forest.' }),
  },
  missile: {
    speed: number(560, { min: 1, max: 5600, unit: 'px/s', help: 'How fast hers fly, also when already in flight.' }),
    cooldown: number(0.25, { min: 0, max: 2.5, unit: 's', help: 'The time between two casts.' }),
    count: integer(1, { min: 1, max: 50, unit: 'missiles', help: 'How many she casts at once, in a fan.' }),
  },
  monsters: {
    spawnRate: number(0.7, { min: 0, max: 10_000, unit: '/s', help: 'How often one appears, before any anger.' }),
    anger: number(0.5, {
      min: 0,
      max: 5,
      unit: '×',
      help: 'Each herb that she gathers adds this much of the spawn rate.',
    }),
    max: integer(15, { min: 0, max: 240_000, unit: 'monsters', help: 'None appears while there are this many.' }),
    bounds: choice('view', ['view', 'world'], {
      help: 'Where they appear, and what they and missiles must stay near.',
    }),
    margin: number(100, {
      min: 0,
      max: 1000,
      unit: 'px',
      help: 'How far out of bounds they and missiles are removed.',
    }),
    bubbleTime: integer(40, { min: 1, max: 400, unit: 'ticks', help: 'How long a new one is harmless bubbles.' }),
    speed: number(85, { min: 0, max: 850, unit: 'px/s', help: 'How fast skulls, ghosts and bats fly.' }),
    swingTime: number(2.4, { min: 0.1, max: 24, unit: 's', help: "A ghost's way up and down, and a bat's arc." }),
    reloadTime: number(2.2, { min: 0.05, max: 60, unit: 's', help: "The time between an eye's or a ghost's shots." }),
    sight: number(1200, { min: 0, max: 12_000, unit: 'px', help: 'They shoot only when she is this near.' }),
  },
  evilMissile: {
    speed: number(190, { min: 1, max: 1900, unit: 'px/s', help: 'How fast theirs fly, also when already in flight.' }),
  },
  score: {
    herb: integer(100, { min: 0, max: 1000, unit: 'points', help: 'For a herb, times her charm.' }),
    monster: integer(25, { min: 0, max: 250, unit: 'points', help: 'For a monster shot, times her charm.' }),
    life: integer(30, { min: 0, max: 300, unit: 'points', help: 'For each point of life left when she wins.' }),
    charmEvery: integer(4, {
      min: 1,
      max: 400,
      unit: 'deeds',
      help: 'Herbs and monsters, unhurt, for one more charm.',
    }),
    mostCharm: integer(5, { min: 1, max: 50, unit: '×', help: 'The highest charm.' }),
  },
  forest: {
    width: number(16_000, { min: 800, max: 160_000, unit: 'px', restart: true, help: "The swarm scene's width." }),
    height: number(12_000, { min: 600, max: 120_000, unit: 'px', restart: true, help: "The swarm scene's height." }),
    trees: integer(4000, { min: 0, max: 40_000, unit: 'obstacles', restart: true, help: 'In the swarm scene.' }),
  },
  camera: {
    zoom: number(1, { min: 0.1, max: 10, unit: '×', help: 'Below 1 shows more of the forest.' }),
    shake: number(8, { min: 0, max: 80, unit: 'px', help: 'How much the picture shakes when she is hurt.' }),
  },
  light: {
    night: number(0, { min: 0, max: 1, help: 'How much of the night sky covers the dusk.' }),
    land: color('#ffffff', { help: 'The light on the ground and the far trees.' }),
    trees: color('#ffffff', { help: 'The light on oaks, pines and stones.' }),
    lantern: toggle(false, { help: 'A pool of light goes with her.' }),
    mist: number(0.16, { min: 0, max: 1, help: 'How thick the mist is.' }),
    mistColor: color('#ffc4d6', { help: "The mist's colour." }),
  },
});
