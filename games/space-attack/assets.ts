import type { Assets } from 'emberfield/sim';
import { sounds } from './sounds.ts';

/** One depth of the star field. The further off it is, the slower it scrolls and follows the camera. */
const sky = (sprite: string, nearness: number) => ({
  parallax: nearness / 2,
  backdrop: { sprite, scrollY: { path: 'stars.speed', times: nearness } },
});

export const assets = {
  images: {
    ship: { file: 'art/ship.svg', columns: 3, resolution: 3 },
    rocket: { file: 'art/rocket.svg', columns: 2 },
    crab: { file: 'art/crab.svg', columns: 4 },
    jelly: { file: 'art/jelly.svg', columns: 4 },
    moth: { file: 'art/moth.svg', columns: 4 },
    brute: { file: 'art/brute.svg', columns: 4 },
    carrier: { file: 'art/carrier.svg', columns: 4 },
    bomb: { file: 'art/bomb.svg', columns: 3 },
    orb: { file: 'art/orb.svg', columns: 4 },
    glow: 'art/glow.svg',
    nebula: { file: 'art/nebula.svg', resolution: 1 },
    stars: 'art/stars.svg',
    streaks: { file: 'art/streaks.svg', resolution: 1 },
  },
  animations: {
    'ship-burn': { frames: 'ship', ms: 60 },
    'rocket-burn': { frames: 'rocket', ms: 60 },
    'crab-snap': { frames: 'crab', ms: 120, mode: 'ping-pong' },
    'jelly-swim': { frames: 'jelly', ms: 140, mode: 'ping-pong' },
    'moth-flap': { frames: 'moth', ms: 60, mode: 'ping-pong' },
    'brute-scan': { frames: 'brute', ms: 160, mode: 'ping-pong' },
    'carrier-spin': { frames: 'carrier', ms: 80 },
    'bomb-spin': { frames: 'bomb', ms: 60 },
  },
  layers: {
    nebula: sky('nebula', 0.1),
    stars: sky('stars', 0.35),
    streaks: sky('streaks', 1),
    aliens: { order: 'any' },
    rockets: {},
    ship: {},
    bombs: {},
  },
  emitters: {
    debris: {
      layer: 'aliens',
      blend: 'add',
      count: [12, 18],
      radius: [1.2, 3.4],
      speed: [60, 340],
      speedKept: 0.93,
      life: 0.6,
    },
    fireball: {
      layer: 'aliens',
      blend: 'add',
      sprite: 'glow',
      count: [4, 4],
      radius: [18, 34],
      speed: [10, 70],
      life: 0.32,
    },
    sparks: { layer: 'rockets', blend: 'add', count: [5, 7], radius: [1, 2], speed: [60, 220], life: 0.25 },
    shockwave: {
      blend: 'add',
      sprite: 'glow',
      count: [140, 140],
      radius: [4, 8],
      speed: [400, 420],
      speedKept: 0.96,
      life: 0.7,
    },
  },
  sounds,
} satisfies Assets;
