import { attachment, defineKind, f32, i32, u8 } from 'emberfield/sim';

export const Hero = defineKind('hero', {
  capacity: 1,
  layer: 'hero',
  sprite: 'hero/0',
  size: 28,
  body: { shape: 'circle', diameter: 0.6, density: 60 },
  fields: { life: f32, facingX: f32, facingY: f32 },
  defaults: { life: 'hero.life', facingX: 1 },
});

export const Enemy = defineKind('enemy', {
  capacity: { path: 'spawn.most', plus: 100 },
  layer: 'crowd',
  sprite: 'shamble',
  radius: 6,
  body: { shape: 'circle' },
  fields: {
    /** Its place in `BREEDS`, from 1. With 0, it takes one that suits the hour. */
    breed: u8,
    /** Its speed, as a share of a ghoul's. */
    pace: f32,
    fullLife: f32,
    /** The share of its life that it has lost. */
    wound: f32,
    /** The world tick until which lances and lightning pass it by, having struck it. */
    numbUntil: i32,
  },
});

export const Shot = defineKind('shot', {
  internal: true,
  capacity: 2000,
  layer: 'magic',
  sprite: 'bolt',
  size: 20,
  body: { shape: 'circle', diameter: 0.5, fast: true },
  /** A bolt is spent after `hitsLeft` hits. A lance has 0, and never is. */
  fields: { damage: f32, hitsLeft: u8, secondsLeft: f32 },
});

export const Gem = defineKind('gem', {
  capacity: 1500,
  layer: 'loot',
  sprite: 'gem',
  size: 9,
  fields: { worth: f32, pull: f32 },
  defaults: { worth: 1, tint: '#4fe0ff' },
});

export const Blade = defineKind('blade', {
  internal: true,
  capacity: 16,
  layer: 'hero',
  sprite: 'blade',
  radius: 12,
  fields: { ...attachment },
});

export const Lamp = defineKind('lamp', {
  layer: 'lights',
  radius: 200,
  fields: { ...attachment },
  defaults: { tint: '#ffa040' },
});

export const Brazier = defineKind('brazier', { layer: 'loot', sprite: 'brazier', emits: 'flame' });
