// Packing a snapshot. Nothing here changes the simulation.
import { BurstField, RECORD_BYTES, RECORD_WORDS, SpriteField } from '../layouts/record-layout.ts';
import { Records, toAngleSteps } from '../layouts/records.ts';
import { fitBuffer, fitRoom, MAX_RECORDS } from '../layouts/record-buffer.ts';
import { Stopwatch } from '../profile/stopwatch.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { Batch, BurstBatch, Snapshot, TileUpdate } from '../protocol/snapshot.ts';
import { sightOf, withParallax, type Sight, type ViewRequest } from '../protocol/view.ts';
import { PackOrder } from '../sim/drawing/layout.ts';
import { packLayer } from '../sim/drawing/pack-layer.ts';
import { BurstValue, type Bursts } from '../sim/effects/effects.ts';
import { u32 } from '../sim/entities/fields.ts';
import type { Simulation } from '../sim/simulation.ts';
import { Sketcher } from './sketcher.ts';

/** How much more than the view is packed, so that a view which widens between two snapshots is still covered. */
const MARGIN = 1.1;

export type Picture = Pick<
  Snapshot,
  | 'buffer'
  | 'shared'
  | 'records'
  | 'layers'
  | 'shapes'
  | 'marks'
  | 'scenery'
  | 'texts'
  | 'emitters'
  | 'sprites'
  | 'particles'
>;

/** What is kept from one packing of a simulation to the next. `room` is how much of its outlet is in use. */
const packers = new WeakMap<Simulation, { sketcher: Sketcher; room: number }>();

/** Runs some packing, as a tick with that one part. */
export function timePacking<Packed>(
  { ticks, crew }: Simulation,
  pack: () => Packed,
): { packed: Packed; timing: TickTiming } {
  const stopwatch = new Stopwatch(ticks, crew?.meter);
  stopwatch.enter('pack');
  const packed = pack();
  stopwatch.leave();
  return { packed, timing: stopwatch.timing };
}

/** All of a snapshot that the simulation alone decides. */
export function packSnapshot(simulation: Simulation, view: ViewRequest, recycled: ArrayBuffer, callsGame: boolean) {
  const { world, effects } = simulation;
  const { x, y, zoom, previous, shaking } = world.camera;
  return {
    hud: callsGame ? simulation.hud() : undefined,
    ...packPicture(simulation, view, recycled, { callsGame, isInPlace: true }),
    tiles: unsentTiles(simulation),
    tick: simulation.ticks,
    time: world.time,
    dt: simulation.worldRan ? 1 / world.tickRate : 0,
    state: simulation.states.current,
    world: { width: world.width, height: world.height },
    camera: { x, y, zoom, previous, shaking },
    kinds: Object.fromEntries(
      world.entities.pools.map(({ kind, count, declaredCapacity: capacity, refused }) => [
        kind.name,
        { count, capacity, refused },
      ]),
    ),
    threads: simulation.crew?.statusOf(simulation.heap) ?? { running: 1 },
    loads: simulation.loads,
    sounds: effects.pendingSounds(),
    music: effects.playing,
    events: [...effects.events],
    droppedEvents: effects.droppedEvents,
  };
}

function unsentTiles({ world: { tiles }, sprites }: Simulation): TileUpdate | undefined {
  const { unsent, data } = tiles;
  if (unsent?.length === 0) return undefined;
  return unsent
    ? { changes: [...unsent] }
    : { map: data, timelines: data.palette.map(({ sprite }) => sprites.timelines[sprites.idOf(sprite)]) };
}

/** Writes the records of the sprites and bursts in sight into `recycled`, or into a buffer of a better size. With `isInPlace`, a shared heap keeps them. */
export function packPicture(
  simulation: Simulation,
  view: ViewRequest,
  recycled: ArrayBuffer,
  { callsGame = true, isInPlace = false } = {},
): Picture {
  const { world, look, heap, game, effects } = simulation;
  const sight = sightToPack(simulation, view);
  const sights = look.layers.map(({ parallax }) => withParallax(sight, game.view, parallax));
  const own = packers.get(simulation) ?? { sketcher: new Sketcher(simulation), room: 0 };
  const { sketcher } = own;
  packers.set(simulation, own);
  sketcher.collect(sights, callsGame); // first, because a query in the game's `draw` would overwrite the scratch

  const outlet = isInPlace ? heap.outlet : undefined;
  const address = outlet?.address ?? heap.scratch;
  const spare = heap.scratch + world.layers.rows * RECORD_BYTES;
  let sprites = 0;
  const layers = world.layers.all.map((layer, index): Batch => {
    const [x, y] = [Math.fround(sights[index].x), Math.fround(sights[index].y)];
    const { tallest } = simulation.sprites;
    const packed = { ...sight, x, y, tallest, spriteTable: world.spriteTable.address, worldTicks: world.ticks };
    const count = packLayer(
      heap,
      layer,
      PackOrder[look.layers[index].order],
      packed,
      address + sprites * RECORD_BYTES,
      spare,
    );
    sprites += count;
    const largest = heap.kernels.takeWidest(heap.lanes) * Math.max(tallest, 1);
    return { first: sprites - count, count, originX: x, originY: y, largest };
  });

  const allBursts = [...effects.bursts.values()];
  const mostRecords = [
    ...allBursts,
    ...sketcher.shapes,
    ...sketcher.marks,
    ...sketcher.scenery.map(({ list }) => list),
  ].reduce((sum, { count }) => sum + count, sprites);
  if (mostRecords > MAX_RECORDS)
    throw new Error(`${mostRecords} sprites and bursts are in view, and the most is ${MAX_RECORDS}.`);
  const wordsOf = (records: number) => heap.view({ type: u32, address, length: records * RECORD_WORDS });
  const outletRoom = Math.min((outlet?.bytes ?? 0) / RECORD_BYTES, MAX_RECORDS);
  const isShared = outlet !== undefined && mostRecords <= outletRoom;
  if (isShared) own.room = Math.min(fitRoom(own.room, mostRecords), outletRoom);
  const buffer = isShared ? new ArrayBuffer(0) : fitBuffer(recycled, mostRecords);
  const out = new Records(isShared ? wordsOf(own.room) : buffer);
  if (!isShared) out.copyFrom(wordsOf(sprites), sprites, 0);

  let records = sprites;
  const [shapes, marks] = [sketcher.shapes, sketcher.marks].map((lists) =>
    lists.map(({ count, records: drawn }, layer): Batch => {
      out.copyFrom(drawn.words, count, records);
      records += count;
      return { first: records - count, count, originX: sights[layer].x, originY: sights[layer].y };
    }),
  );
  const scenery = sketcher.scenery.map(({ list: { count, records: drawn }, sight: { x, y } }, index) => {
    const { layer, above, isUnder, parallax, adds } = world.scene.scenery[index];
    out.copyFrom(drawn.words, count, records);
    records += count;
    return { first: records - count, count, originX: x, originY: y, layer, above, isUnder, parallax, adds };
  });
  let particles = 0;
  const emitters = allBursts.map((bursts) => {
    const { batch, total } = packBursts(bursts, sights[bursts.look.layer], world.time, out, records);
    records += batch.count;
    particles += total;
    return batch;
  });
  return {
    buffer,
    shared: isShared ? out.words : undefined,
    records,
    layers,
    shapes,
    marks,
    scenery,
    texts: { words: sketcher.texts.words, values: Float64Array.from(sketcher.texts.values) },
    emitters,
    sprites,
    particles,
  };
}

/** What the screen can show between the last tick and this one, shaken or not. */
function sightToPack({ world, game }: Simulation, view: ViewRequest): Sight {
  const { camera } = world;
  const now = sightOf(game.view, camera, view, world);
  const before = sightOf(game.view, camera.previous, view, world);
  const slack = 2 * (Math.abs(now.x - before.x) + Math.abs(now.y - before.y)) + camera.shaking;
  return {
    ...now,
    width: Math.max(now.width, before.width) * MARGIN + 2 * slack,
    height: Math.max(now.height, before.height) * MARGIN + 2 * slack,
  };
}

function packBursts({ values, count, look }: Bursts, sight: Sight, time: number, out: Records, first: number) {
  const batch: BurstBatch = { first, count: 0, originX: sight.x, originY: sight.y, stride: 1 };
  let total = 0;
  for (let at = 0; at < count * BurstValue.length; at += BurstValue.length) {
    const x = values[at + BurstValue.x] - sight.x;
    const y = values[at + BurstValue.y] - sight.y;
    const age = time - values[at + BurstValue.born];
    const scale = values[at + BurstValue.scale];
    const speed = values[at + BurstValue.speed];
    const flown = Math.min(look.speed[1] * Math.abs(speed) * age, look.travel[1] * scale);
    const reach =
      flown +
      (look.ring[1] + look.radius[1] * Math.max(look.endSize, 1) * 2) * scale +
      (Math.abs(look.gravity) * age * age) / 2;
    if (Math.abs(x) - reach > sight.width / 2 || Math.abs(y) - reach > sight.height / 2) continue;
    const particles = values[at + BurstValue.count];
    const record = first + batch.count++;
    out.setFloat(record, SpriteField.x, x);
    out.setFloat(record, SpriteField.y, y);
    out.setBits(record, SpriteField.tint, values[at + BurstValue.tint]);
    out.setFloat(record, BurstField.age, age);
    out.setFloat(record, BurstField.scale, scale);
    out.setBits(record, BurstField.seed, values[at + BurstValue.seed]);
    out.setBits(record, BurstField.particles, particles);
    out.setBits(record, BurstField.angle, toAngleSteps(values[at + BurstValue.angle]));
    out.setFloat(record, BurstField.speed, speed);
    batch.stride = Math.max(batch.stride, particles);
    total += particles;
  }
  return { batch, total };
}
