// Packing a snapshot. Nothing here changes the simulation.
import { RECORD_BYTES, RECORD_WORDS } from '../layouts/record-layout.ts';
import { Records } from '../layouts/records.ts';
import { fitBuffer, fitRoom, MAX_RECORDS } from '../layouts/record-buffer.ts';
import { Stopwatch } from '../profile/stopwatch.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { Batch, BurstBatch, Picture, Snapshot } from '../protocol/snapshot.ts';
import { layerSightOf, onPlane, sightOf, type ViewRequest } from '../protocol/view.ts';
import { PackOrder } from '../sim/drawing/layout.ts';
import { layerIndex } from '../sim/drawing/look.ts';
import { packLayer, type PackedPool } from '../sim/drawing/pack-layer.ts';
import { u32 } from '../sim/basics/number-types.ts';
import type { Simulation } from '../sim/simulation.ts';
import { packChanges, packChannels } from './channels.ts';
import { packBursts } from './pack-bursts.ts';
import { Sketcher } from './sketcher.ts';

/** How much more than the view is packed, so that a view which widens between two snapshots is still covered. */
const MARGIN = 1.1;

/** Every empty batch is this one object, because a message copies an object only once, however often it holds it. */
const NOTHING: BurstBatch = { first: 0, count: 0, originX: 0, originY: 0, stride: 1 };

/** What is kept from one packing of a simulation to the next. */
interface Packer {
  sketcher: Sketcher;
  /** How much of the snapshot buffer is in use. */
  room: number;
  /** By player, what the game's functions of these names last gave. */
  focus: (number | undefined)[];
  viewer: (number | undefined)[];
}

const packers = new WeakMap<Simulation, Packer>();

function packerOf(simulation: Simulation): Packer {
  if (!packers.has(simulation))
    packers.set(simulation, { sketcher: new Sketcher(simulation), room: 0, focus: [], viewer: [] });
  return packers.get(simulation)!;
}

/** While the game's code can't be called, each player keeps the picture that they had. */
function ask(simulation: Simulation, what: 'focus' | 'viewer', player: number, callsGame: boolean): number | undefined {
  const last = packerOf(simulation)[what];
  if (callsGame) last[player] = what === 'focus' ? simulation.focus(player) : simulation.viewer();
  return player in last ? last[player] : 0;
}

/** Runs some packing, as a tick with that one part. */
export function timePacking<Packed>(
  { ticks, threadPool }: Simulation,
  pack: () => Packed,
): { packed: Packed; timing: TickTiming } {
  const stopwatch = new Stopwatch(ticks, threadPool?.meter);
  stopwatch.enter('pack');
  const packed = pack();
  stopwatch.leave();
  return { packed, timing: stopwatch.timing };
}

/** All of a snapshot that the simulation alone decides. */
export function packSnapshot(simulation: Simulation, view: ViewRequest, recycled: ArrayBuffer, callsGame: boolean) {
  const { world, effects } = simulation;
  const { player = 0 } = view;
  const players = simulation.players.all.map(({ number, name }) => ({
    number,
    name,
    focus: ask(simulation, 'focus', number, callsGame) ?? 0,
  }));
  const { x, y, zoom, previous, shaking } = world.viewpoint;
  const [now, before] = posesOf(simulation, players.find(({ number }) => number === player)?.focus, zoom) ?? [
    { x, y, zoom },
    previous,
  ];
  const camera = { x: now.x, y: now.y, zoom, previous: before, shaking };
  const pictureOf = (own: ViewRequest, buffer: ArrayBuffer, isMain?: boolean) =>
    simulation.forPlayer(own.player ?? player, () => {
      const hud = callsGame && (isMain || own.player !== undefined) ? simulation.hud() : undefined;
      return Object.assign(packPicture(simulation, own, buffer, { callsGame, isInPlace: isMain, camera }), { hud });
    });
  const sightsOf = (layer: string) =>
    [view, ...(view.others ?? [])]
      .filter(({ layers }) => layers?.includes(layer) !== false)
      .map((own) => {
        const { parallax } = simulation.look.layers[layerIndex(simulation.game.assets, layer)];
        const { sight } = sightToPack(simulation, own, camera);
        const { x, y, width, height } = layerSightOf(sight, simulation.game.view, { parallax, flat: true });
        return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
      });
  // V8 builds a literal that begins with a spread one key at a time, which took a fifth of a small game's tick.
  return Object.assign(pictureOf(view, recycled, true), packChanges(simulation, sightsOf), {
    others: (view.others ?? []).map(({ id, buffer = new ArrayBuffer(0), ...other }) => ({
      id,
      ...pictureOf(other, buffer),
    })),
    players,
    player,
    tick: simulation.ticks,
    time: world.time,
    dt: simulation.worldRan ? 1 / world.tickRate : 0,
    state: simulation.states.current,
    world: { width: world.width, height: world.height },
    camera,
    kinds: Object.fromEntries(
      world.entities.pools.map(({ kind, count, declaredCapacity: capacity, refused }) => [
        kind.name,
        { count, capacity, refused },
      ]),
    ),
    threads: simulation.threadPool?.statusOf(simulation.heap) ?? { running: 1 },
    loads: simulation.loads,
    sounds: effects.pendingSounds(),
    music: effects.playing,
    events: [...effects.events],
    droppedEvents: effects.droppedEvents,
    isBare: !callsGame,
  });
}

/** Writes the records of the sprites and bursts in sight into `recycled`, or into a buffer of a better size. With `isInPlace`, a shared heap keeps them. */
export function packPicture(
  simulation: Simulation,
  view: ViewRequest,
  recycled: ArrayBuffer,
  { callsGame = true, isInPlace = false, camera = simulation.world.viewpoint as Snapshot['camera'] } = {},
): Picture {
  const { world, look, heap, game, effects } = simulation;
  const { sight, pixel, followed } = sightToPack(simulation, view, camera);
  // A layer that this view leaves out gets a negative width, so that nothing reaches into its sight.
  const sights = look.layers.map((layer) =>
    layerSightOf(
      view.layers?.includes(layer.name) === false ? { ...sight, width: -Infinity } : sight,
      game.view,
      layer,
    ),
  );
  const player = simulation.players.current.number;
  const team = world.cover && (view.team ?? ask(simulation, 'viewer', player, callsGame));
  const own = packerOf(simulation);
  const { sketcher } = own;
  // Sketching and the style pass come before any packing, because both overwrite the scratch.
  sketcher.collect(sights, pixel, team, callsGame);
  const { tallest } = simulation.sprites;
  const styled = world.layers.all.map((layer, index) => {
    const [x, y] = [Math.fround(sights[index].x), Math.fround(sights[index].y)];
    const { width, height } = sights[index];
    const ground = onPlane(sights[index]);
    const packed = { x, y, width, height, tallest, spriteTable: world.spriteTable.address, worldTicks: world.ticks };
    const add = (isOver: boolean, words: Uint32Array) =>
      (isOver ? sketcher.shapes : sketcher.ovals)[index].append(words);
    const pools: PackedPool[] =
      width < 0
        ? []
        : (world.stylePass?.style(index, {
            view: packed,
            ground,
            pixel,
            density: view.density ?? 1,
            team,
            player,
            add,
          }) ??
          layer.pools
            .map((pool) => pool.still?.rowsIn(packed) ?? pool)
            .map(({ count, storage: { address } }) => ({ count, address })));
    return { layer, packed, pools };
  });

  const snapshotBuffer = isInPlace ? heap.snapshotBuffer : undefined;
  const address = snapshotBuffer?.address ?? heap.scratch;
  const spare = heap.scratch + world.layers.rows * RECORD_BYTES;
  let sprites = 0;
  const layers = styled.map(({ layer, packed, pools }, index): Batch => {
    const order = PackOrder[look.layers[index].order];
    const { count, hasTiles } = packLayer(heap, layer, pools, order, packed, address + sprites * RECORD_BYTES, spare);
    sprites += count;
    const largest = heap.kernels.takeWidest(heap.lanes) * Math.max(tallest, 1);
    const hasOutlines = pools.some((pool) => pool.hasOutlines);
    return { first: sprites - count, count, originX: packed.x, originY: packed.y, largest, hasTiles, hasOutlines };
  });

  const allBursts = [...effects.bursts.values()];
  const mostRecords = [
    ...allBursts,
    ...sketcher.shapes,
    ...sketcher.marks,
    ...sketcher.ovals,
    ...sketcher.scenery.map(({ list }) => list),
  ].reduce((sum, { count }) => sum + count, sprites);
  if (mostRecords > MAX_RECORDS)
    throw new Error(`${mostRecords} sprites and bursts are in view, and the most is ${MAX_RECORDS}.`);
  const wordsOf = (records: number) => heap.view({ type: u32, address, length: records * RECORD_WORDS });
  const snapshotRoom = Math.min((snapshotBuffer?.bytes ?? 0) / RECORD_BYTES, MAX_RECORDS);
  const isShared = snapshotBuffer !== undefined && mostRecords <= snapshotRoom;
  if (isShared) own.room = Math.min(fitRoom(own.room, mostRecords), snapshotRoom);
  const buffer = isShared ? new ArrayBuffer(0) : fitBuffer(recycled, mostRecords);
  const out = new Records(isShared ? wordsOf(own.room) : buffer);
  if (!isShared) out.copyFrom(wordsOf(sprites), sprites, 0);

  let records = sprites;
  const [shapes, marks, ovals] = [sketcher.shapes, sketcher.marks, sketcher.ovals].map((lists) =>
    lists.map(({ count, records: drawn }, layer): Batch => {
      if (count === 0 && lists !== sketcher.marks) return NOTHING; // texts go by the marks' origin
      out.copyFrom(drawn.words, count, records);
      records += count;
      return { first: records - count, count, originX: sights[layer].x, originY: sights[layer].y };
    }),
  );
  const scenery = sketcher.scenery.map(({ list: { count, records: drawn }, sight: { x, y } }, index) => {
    const { pictures: _, within: __, ...settings } = world.scene.scenery[index];
    out.copyFrom(drawn.words, count, records);
    records += count;
    return { first: records - count, count, originX: x, originY: y, ...settings };
  });
  let particles = 0;
  const emitters = allBursts.map((bursts) => {
    const { batch, total } = packBursts(bursts, sketcher, sights[bursts.look.layer], world.time, out, records);
    records += batch.count;
    particles += total;
    return batch.count > 0 ? batch : NOTHING;
  });
  const picture = {
    buffer,
    shared: isShared ? out.words : undefined,
    records,
    layers,
    shapes,
    marks,
    ovals,
    scenery,
    texts: { words: sketcher.texts.words, values: Float64Array.from(sketcher.texts.values) },
    emitters,
    sprites,
    particles,
    followed,
    team,
  };
  return Object.assign(picture, packChannels(simulation, { sight: onPlane(sight), player, team }, callsGame));
}

/** A camera on an entity, now and a tick before. */
function posesOf({ world }: Simulation, handle = 0, zoom = 1): Picture['followed'] {
  const found = handle ? world.entities.find(handle) : undefined;
  const poseAt = (x: Float32Array, y: Float32Array) => ({ x: x[found!.row], y: y[found!.row], zoom });
  const columns = found?.pool.storage.columns;
  return columns && [poseAt(columns.x, columns.y), poseAt(columns.previousX, columns.previousY)];
}

/** What the screen can show between the last tick and this one, shaken or not, and the size of its pixels. */
function sightToPack(simulation: Simulation, view: ViewRequest, camera: Snapshot['camera']) {
  const { world, game } = simulation;
  const followed = posesOf(simulation, view.follow);
  const [now, before] =
    followed?.map((pose) => sightOf({ ...game.view, ...view.sight! }, pose, { zoom: 1 }, world)) ??
    [camera, camera.previous].map((pose) => sightOf(game.view, pose, view, world));
  const slack = 2 * (Math.abs(now.x - before.x) + Math.abs(now.y - before.y)) + camera.shaking;
  const sight = {
    ...now,
    width: Math.max(now.width, before.width) * MARGIN + 2 * slack,
    height: Math.max(now.height, before.height) * MARGIN + 2 * slack,
  };
  return { sight, followed, pixel: now.width / (view.across ?? game.view.width) };
}
