import { SpriteField } from '../layouts/record-layout.ts';
import { Records } from '../layouts/records.ts';
import { fitBuffer, MAX_RECORDS } from '../layouts/record-buffer.ts';
import type { Picture, Snapshot } from '../protocol/snapshot.ts';
import type { Simulation } from '../sim/simulation.ts';
import { packPicture } from './packer.ts';

/** The share of its opacity that a ghost keeps. */
const OPACITY = 0.3;
/** How far a ghost is turned to white, of 255. */
const WHITENESS = 140;

/** A faint picture of one tick, to draw beside another outcome of that tick. */
export class Ghosts {
  private readonly tick: number;
  private readonly picture: Picture;

  /** It takes in the whole world, because the other outcome's camera may be anywhere. */
  constructor(simulation: Simulation) {
    const { camera, width, height } = simulation.world;
    const side = 2 * Math.max(width, height) * (simulation.game.view.isometric ?? 1);
    const sight = { x: camera.x, y: camera.y, width: side, height: side };
    this.tick = simulation.ticks;
    this.picture = packPicture(simulation, { zoom: 1, sight, across: side }, new ArrayBuffer(0), { callsGame: false });
    const records = new Records(this.picture.buffer);
    for (let record = 0; record < this.picture.sprites; record++) {
      records.setBits(record, SpriteField.alpha, records.bits(record, SpriteField.alpha) * OPACITY);
      records.setBits(record, SpriteField.flash, WHITENESS);
    }
  }

  /** A snapshot with the ghosts, if it is of their tick. */
  addTo(snapshot: Snapshot): Snapshot {
    const { picture } = this;
    const count = snapshot.records + picture.sprites;
    if (snapshot.tick !== this.tick || count > MAX_RECORDS) return snapshot;
    const buffer = fitBuffer(snapshot.buffer, count);
    const records = new Records(buffer);
    records.copyFrom(snapshot.shared ?? new Uint32Array(snapshot.buffer), snapshot.records, 0);
    records.copyFrom(new Uint32Array(picture.buffer), picture.sprites, snapshot.records);
    const ghosts = picture.layers.map((batch) => ({ ...batch, first: batch.first + snapshot.records }));
    return { ...snapshot, buffer, shared: undefined, records: count, ghosts };
  }
}
