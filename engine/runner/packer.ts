// Packing a snapshot. Nothing here changes the simulation.
import type { LayerLook } from '../formats/resolved-look.ts';
import { BurstField, RECORD_BYTES, RECORD_WORDS, SpriteField } from '../layouts/record-layout.ts';
import { Records, toAngleSteps } from '../layouts/records.ts';
import { fitBuffer, MAX_RECORDS } from '../protocol/record-buffer.ts';
import type { Batch, BurstBatch, Snapshot, TileUpdate } from '../protocol/snapshot.ts';
import { sightOf, withParallax, type Sight, type ViewRequest } from '../protocol/view.ts';
import type { Layer } from '../sim/drawing/layer.ts';
import { PackOrder } from '../sim/drawing/layout.ts';
import { BurstValue, type Bursts } from '../sim/effects/effects.ts';
import { u32 } from '../sim/entities/fields.ts';
import type { Simulation } from '../sim/simulation.ts';
import { Sketcher } from './sketcher.ts';

/** How much more than the view is packed, so that a view which widens between two snapshots is still covered. */
const MARGIN = 1.1;

export type Picture = Pick<
  Snapshot,
  'buffer' | 'records' | 'layers' | 'shapes' | 'marks' | 'emitters' | 'sprites' | 'particles'
>;

const sketchers = new WeakMap<Simulation, Sketcher>();

/** All of a snapshot that the simulation alone decides. */
export function packSnapshot(simulation: Simulation, view: ViewRequest, recycled: ArrayBuffer, callsGame: boolean) {
  const { world, effects } = simulation;
  const { x, y, zoom, previous, shaking } = world.camera;
  return {
    hud: callsGame ? simulation.hud() : undefined,
    ...packPicture(simulation, view, recycled, callsGame),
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

/** Writes the records of the sprites and bursts in sight into `recycled`, or into a buffer of a better size. */
export function packPicture(
  simulation: Simulation,
  view: ViewRequest,
  recycled: ArrayBuffer,
  callsGame = true,
): Picture {
  const { world, look, heap, game, effects } = simulation;
  const sight = sightToPack(simulation, view);
  const sights = look.layers.map(({ parallax }) => withParallax(sight, game.view, parallax));
  const sketcher = sketchers.get(simulation) ?? new Sketcher(simulation);
  sketchers.set(simulation, sketcher);
  sketcher.collect(sights, callsGame); // first, because a query in the game's `draw` would overwrite the scratch

  let sprites = 0;
  const layers = world.layers.all.map((layer, index): Batch => {
    const [originX, originY] = [Math.fround(sights[index].x), Math.fround(sights[index].y)];
    heap.kernels.setPackView(
      originX,
      originY,
      sight.width / 2,
      sight.height / 2,
      world.spriteTable.address,
      world.ticks,
    );
    const count = packLayer(simulation, layer, look.layers[index], heap.scratch + sprites * RECORD_BYTES);
    sprites += count;
    return { first: sprites - count, count, originX, originY };
  });

  const allBursts = [...effects.bursts.values()];
  const mostRecords = [...allBursts, ...sketcher.shapes, ...sketcher.marks].reduce(
    (sum, { count }) => sum + count,
    sprites,
  );
  if (mostRecords > MAX_RECORDS)
    throw new Error(`${mostRecords} sprites and bursts are in view, and the most is ${MAX_RECORDS}.`);
  const buffer = fitBuffer(recycled, mostRecords);
  const out = new Records(buffer);
  out.copyFrom(heap.view({ type: u32, address: heap.scratch, length: sprites * RECORD_WORDS }), sprites, 0);

  let records = sprites;
  const [shapes, marks] = [sketcher.shapes, sketcher.marks].map((lists) =>
    lists.map(({ count, records: own }, layer): Batch => {
      out.copyFrom(own.words, count, records);
      records += count;
      return { first: records - count, count, originX: sights[layer].x, originY: sights[layer].y };
    }),
  );
  let particles = 0;
  const emitters = allBursts.map((bursts) => {
    const { batch, total } = packBursts(bursts, sights[bursts.look.layer], world.time, out, records);
    records += batch.count;
    particles += total;
    return batch;
  });
  return { buffer, records, layers, shapes, marks, emitters, sprites, particles };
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

function packLayer(
  { heap: { kernels } }: Simulation,
  { pools, ticketSet: { address: ticketSet }, nextTicket }: Layer,
  look: LayerLook,
  out: number,
): number {
  const order = PackOrder[look.order];
  let count = 0;
  if (order === PackOrder.any) {
    for (const pool of pools)
      count += kernels.packSprites(pool.storage.address, pool.count, order, 0, 0, out + count * RECORD_BYTES);
    return count;
  }
  kernels.clearTicketSet(ticketSet, nextTicket);
  for (const pool of pools) kernels.addVisibleTickets(pool.storage.address, pool.count, ticketSet);
  count = kernels.countTicketSet(ticketSet, nextTicket);
  const places = out + count * RECORD_BYTES;
  if (order === PackOrder.y) {
    for (const pool of pools) kernels.writeSortKeys(pool.storage.address, pool.count, ticketSet, places);
    kernels.sortPlaces(places, count, out); // the records' own space is still free
  }
  for (const pool of pools) kernels.packSprites(pool.storage.address, pool.count, order, ticketSet, places, out);
  return count;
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
