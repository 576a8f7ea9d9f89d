import type { Assets } from '../../assets/definition.ts';
import type { Amount } from '../../config/amount.ts';
import { InputError, unknownName, withPlace } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import {
  DRAW_ORDERS,
  EMITTER_DEFAULTS,
  POST_DEFAULTS,
  TEXT_DEFAULTS,
  type DrawOrder,
  type LayerDefinition,
} from '../../formats/look.ts';
import type { BackdropDefinition } from '../../formats/look.ts';
import type { BackdropLook, EmitterLook, LayerLook, Look } from '../../formats/resolved-look.ts';
import type { Scene } from '../../formats/scene.ts';
import { clamp, TAU } from '../basics/math.ts';
import type { Sprites } from '../entities/sprites.ts';

/** The most particles in one burst. Its record holds the count in 16 bits. */
const MAX_BURST = 65_535;

export function layerNames(assets: Assets): string[] {
  return Object.keys(assets.layers ?? { main: {} });
}

export function layerIndex(assets: Assets, name: string): number {
  const names = layerNames(assets);
  if (!names.includes(name)) throw new InputError(unknownName('layer', name, names));
  return names.indexOf(name);
}

/** Works out the layers and emitters that a scene uses now, from the game's assets, its overrides and the config. */
export function resolveLook(assets: Assets, scene: Scene, config: LiveConfig, sprites: Sprites): Look {
  const layers = layerNames(assets).map((name) =>
    withPlace(
      () => `layer "${name}"`,
      () => resolveLayer(name, { ...assets.layers?.[name], ...scene.layers[name] }, config, sprites),
    ),
  );
  const emitters = Object.entries(assets.emitters ?? {}).map(([name, own]) => {
    const emitter = { ...EMITTER_DEFAULTS, ...own, ...scene.emitters[name] };
    return withPlace(
      () => `emitter "${name}"`,
      (): EmitterLook => {
        const layer = emitter.layer === undefined ? layers.length - 1 : layerIndex(assets, emitter.layer);
        const frame = sprites.stillOf(emitter.sprite ?? 'disc');
        return { name, layer, frame, blend: emitter.blend ?? layers[layer].blend, ...resolveMotion(emitter, config) };
      },
    );
  });
  const texts = Object.entries(assets.texts ?? {}).map(([name, own]) => {
    const { layer, align = 'center', ...numbers } = { ...TEXT_DEFAULTS, ...own, ...scene.texts[name] };
    const resolve = () => ({
      name,
      align,
      layer: layer === undefined ? layers.length - 1 : layerIndex(assets, layer),
      ...resolveEach(numbers, config),
    });
    return withPlace(() => `text "${name}"`, resolve);
  });
  const post = withPlace(
    () => 'post',
    () => resolveEach({ ...POST_DEFAULTS, ...assets.post, ...scene.post }, config),
  );
  return { background: config.resolve(scene.background), playerZoom: scene.playerZoom, layers, emitters, texts, post };
}

function resolveEach<Key extends string>(amounts: Record<Key, Amount>, config: LiveConfig): Record<Key, number> {
  const numbers = Object.entries<Amount>(amounts).map(([key, amount]) => [key, config.resolve(amount)]);
  return Object.fromEntries(numbers);
}

function resolveLayer(name: string, layer: LayerDefinition, config: LiveConfig, sprites: Sprites): LayerLook {
  const {
    order = 'spawn',
    blend = 'normal',
    parallax = 1,
    ambient = 0,
    shadows = 0,
    tints,
    flat = blend === 'light',
    trailFade,
    backdrop,
  } = layer;
  if (layer.value !== undefined && trailFade !== undefined)
    throw new InputError('a layer has a value or trails, not both.');
  if (layer.flat === false && shadows !== 0) throw new InputError('lights that cast shadows must be flat.');
  const chosen = config.settings.has(order) ? String(config.valueAt(order)) : order;
  if (!DRAW_ORDERS.includes(chosen as DrawOrder)) throw new InputError(unknownName('order', chosen, DRAW_ORDERS));
  return {
    name,
    order: chosen as DrawOrder,
    blend,
    tints,
    flat,
    ambient: config.resolve(ambient),
    shadows: config.resolve(shadows),
    parallax: config.resolve(parallax),
    trailFade: trailFade === undefined ? undefined : config.resolve(trailFade),
    backdrop: backdrop && resolveBackdrop(backdrop, config, sprites),
  };
}

function resolveBackdrop(backdrop: BackdropDefinition, config: LiveConfig, sprites: Sprites): BackdropLook {
  const { sprite, size, y, scrollX = 0, scrollY = 0, tint = 0xffffff, alpha = 1 } = backdrop;
  const frame = sprites.stillOf(sprite);
  if (frame === 0) throw new InputError('a backdrop needs an image, and the disc is none.');
  const natural = sprites.sizeOf(frame);
  const width = Math.max(config.resolve(size ?? natural.width), 0.01);
  return {
    frame,
    width,
    height: (width * natural.height) / natural.width,
    y: y === undefined ? undefined : config.resolve(y),
    scrollX: config.resolve(scrollX),
    scrollY: config.resolve(scrollY),
    tint: config.resolve(tint),
    alpha: config.resolve(alpha),
  };
}

function resolveMotion(emitter: typeof EMITTER_DEFAULTS, config: LiveConfig) {
  const value = (amount: Amount, max = 1e9) => clamp(config.resolve(amount), 0, max);
  const range = (ends: readonly [Amount, Amount], max?: number): [number, number] => {
    const [a, b] = [value(ends[0], max), value(ends[1], max)];
    return [Math.min(a, b), Math.max(a, b)];
  };
  return {
    count: range(emitter.count, MAX_BURST),
    life: value(emitter.life),
    radius: range(emitter.radius),
    speed: range(emitter.speed),
    travel: range(emitter.travel),
    speedKept: value(emitter.speedKept, 1),
    radiusKept: value(emitter.radiusKept, 1),
    goneBelow: value(emitter.goneBelow),
    endAlpha: value(emitter.endAlpha, 1),
    spread: value(emitter.spread, TAU),
    ring: range(emitter.ring),
    gravity: config.resolve(emitter.gravity),
    spin: range(emitter.spin),
    endSize: value(emitter.endSize),
    tint: value(emitter.tint),
    endTint: value(emitter.endTint),
    rate: value(emitter.rate),
  };
}
