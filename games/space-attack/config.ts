import { defineConfig, integer, number, toggle } from 'emberfield/sim';

export const config = defineConfig({
  ship: {
    speed: number(250, { min: 0, max: 5000, unit: 'px/s', help: 'How fast it moves.' }),
    size: number(60, { min: 10, max: 240, unit: 'px', help: 'Its width and height.' }),
    margin: number(5, { min: 0, max: 200, unit: 'px', help: 'The gap between it and the bottom edge.' }),
    cooldown: number(0.4, { min: 0, max: 4, unit: 's', help: 'The time between two shots.' }),
    rockets: integer(1, { min: 1, max: 130, help: 'How many rockets one shot fires.' }),
    spread: number(1.2, { min: 0, max: 6, unit: 'rad', help: 'The angle that several rockets fan out over.' }),
    lives: integer(3, { min: 1, max: 30, restart: true, help: 'The lives that a game starts with.' }),
    hitbox: number(0.7, { min: 0, max: 1, help: 'The share of its width in which it can be hit.' }),
    shieldTime: number(1.5, { min: 0, max: 15, unit: 's', help: 'How long it is safe after a hit.' }),
    shake: number(12, { min: 0, max: 120, unit: 'px', help: 'How much the picture shakes when it is hit.' }),
    roams: toggle(false, { help: 'It also flies up and down. Aliens then hurt by touch, and cannot land.' }),
    respawns: toggle(false, { help: 'A hit ends the streak but costs no life.' }),
  },
  rocket: {
    speed: number(500, { min: 50, max: 11_000, unit: 'px/s', help: 'How fast it flies, also when in flight.' }),
    size: number(30, { min: 3, max: 300, unit: 'px', help: 'Its length.' }),
  },
  aliens: {
    speed: number(32, { min: 0, max: 1000, unit: 'px/s', help: 'How fast a full formation marches on level 1.' }),
    rush: number(5, { min: 1, max: 50, unit: '×', help: 'The speed that they near as the last ones fall.' }),
    stepDown: number(16, { min: 0, max: 160, unit: 'px', help: 'How far they drop at each edge.' }),
    bombRate: number(0.9, { min: 0, max: 100, unit: '/s', help: 'The bombs that a formation drops on level 1.' }),
  },
  bomb: {
    speed: number(190, { min: 10, max: 4000, unit: 'px/s', help: 'How fast it flies, also when in flight.' }),
  },
  barrage: {
    rate: number(1, { min: 0, max: 10, unit: '×', help: 'How often carriers fire their patterns.' }),
    fuse: number(5.5, { min: 0.1, max: 55, unit: 's', help: "How long a pattern's bombs last." }),
  },
  levels: {
    faster: number(0.06, { min: 0, max: 1, help: "The share of level 1's marching speed that each level adds." }),
    fiercer: number(0.2, { min: 0, max: 1, help: "The share of level 1's bomb rate that each level adds." }),
    breather: number(1.2, { min: 0, max: 12, unit: 's', help: 'The wait after the last alien or life is gone.' }),
  },
  armada: {
    squadrons: integer(0, {
      min: 0,
      max: 2000,
      restart: true,
      help: 'The carriers in the armada, a multiple of four. The world grows to hold them.',
    }),
  },
  camera: {
    zoom: number(1, { min: 0.05, max: 1, unit: '×', help: 'Below 1, the view shows more of a large world.' }),
  },
  stars: {
    speed: number(120, { min: 0, max: 1200, unit: 'px/s', help: 'How fast the nearest stars scroll.' }),
  },
});
