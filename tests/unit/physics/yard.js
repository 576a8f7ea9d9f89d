// A small game with physics, for tests that bring their own definition, scene and systems.
import { definePhysics, dynamics, joint } from 'emberfield/physics';
import { defineKind, f32, u8 } from 'emberfield/sim';
import { sandbox } from '../sim/sandbox.js';

export const GRAVITY = 1000;
const fields = { ...dynamics, weight: f32, grip: f32, tag: u8 };
const defaults = { weight: 1 };
export const Ball = defineKind('ball', { radius: 10, body: { shape: 'circle' }, fields, defaults });
export const Crate = defineKind('crate', { size: 20, body: { shape: 'box', height: 1 }, fields, defaults });
export const Plank = defineKind('plank', { size: 200, body: { shape: 'box', height: 0.05 }, fields, defaults });
export const Link = defineKind('link', { size: 4, fields: { ...joint, speed: f32 } });
export const shapedKind = (name) => defineKind(name, { size: 20, fields, defaults });

export const rectangle = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
export const solidsOf = (...outlines) => ({
  solids: outlines.map((outline, at) => ({
    id: `solid ${at}`,
    ...(Array.isArray(outline) ? { polygon: outline } : outline),
  })),
});
/** Its top is at y = 0. */
export const FLOOR = solidsOf(rectangle(-4000, 0, 4000, 100));

const assets = {
  layers: { main: {} },
  tiles: {
    rock: { sprite: 'disc', solid: true, layer: 'main' },
    ledge: { sprite: 'disc', oneWay: true },
  },
};
/** Tiles of 32 px from rows of text, in which 1 is rock and 2 is one-way. */
export const tilesOf = (columns, ...rows) => ({
  tiles: { size: 32, columns, rows: rows.length, palette: ['rock', 'ledge'], layers: { main: rows } },
});

/** `before` and `after` are systems around the step. A body or a joint may be given as its kind alone. */
export async function yard({
  bodies = [Ball, Crate, Plank],
  scene = FLOOR,
  before = [],
  after = [],
  parts,
  seed,
  ...definition
} = {}) {
  const sorts = bodies.map((each) => ({ density: 'weight', ...(each.kind ? each : { kind: each }) }));
  const feature = definePhysics({ gravity: GRAVITY, bodies: sorts, ...definition });
  const kinds = [...sorts, ...(definition.joints ?? [])].map(({ kind }) => kind);
  const systems = [...before, feature.step, ...after];
  const game = await sandbox(
    { assets, ...parts, kinds: [...kinds, ...(parts?.kinds ?? [])], features: [feature], systems },
    { scene, seed },
  );
  const add = (kind, values) => game.pool(kind).add(values);
  return { game, add, feature, physics: () => game.context.world.use(feature) };
}

/** A value in each of some ticks. */
export const track = (game, ticks, read) => Array.from({ length: ticks }, () => (game.step(), read()));

/** The mean ticks between the moments at which some values fall through 0. */
export function periodOf(values) {
  const falls = values.flatMap((value, at) =>
    values[at - 1] > 0 && value <= 0 ? at - value / (value - values[at - 1]) : [],
  );
  return (falls.at(-1) - falls[0]) / (falls.length - 1);
}
