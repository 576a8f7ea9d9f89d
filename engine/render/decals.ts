import { float, uniform, varyingProperty } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { TICK_BASE, type DecalUpdate } from '../formats/decals.ts';
import { CHUNK_RECORDS } from '../layouts/record-buffer.ts';
import { RECORD_WORDS, SpriteField } from '../layouts/record-layout.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { Atlas } from './atlas.ts';
import type { ChannelPainter } from './channel-painter.ts';
import { onGround, type LayerShot, type Meshes } from './meshes.ts';
import type { QuadShader } from './quad-mesh.ts';
import { RecordTexture } from './record-texture.ts';
import { shapeShader } from './shape-shader.ts';
import { spriteShader } from './sprite-shader.ts';

/** The oldest decals of a list fade, up to this share of its `most`. */
const FADING = 0.1;
const TICKS = TICK_BASE * TICK_BASE;

/** One list on the GPU, as a ring. Only the chunks with new records are uploaded. */
class Ring {
  readonly records = new RecordTexture(false);
  update!: DecalUpdate;
  private words = new Uint32Array(0);
  private readonly room = uniform(1, 'uint');
  /** The oldest one's place in the ring. */
  private readonly start = uniform(0, 'uint');
  /** How many more would fill the list, and how many fade before it is full. */
  private readonly spare = uniform(0);
  private readonly fading = uniform(1);
  private readonly now = uniform(0);
  private readonly life = uniform(0);
  private readonly fade = uniform(1);

  follow(update: DecalUpdate, { gpu }: Meshes): void {
    const { most, end, words } = (this.update = update);
    if (words.length === 0) return;
    const room = (this.room.value = Math.ceil(most / CHUNK_RECORDS) * CHUNK_RECORDS);
    if (this.words.length !== room * RECORD_WORDS) this.words = new Uint32Array(room * RECORD_WORDS);
    const chunks = new Set<number>();
    const first = end - words.length / RECORD_WORDS;
    for (let at = first, next; at < end; at = next) {
      next = Math.min(at - (at % CHUNK_RECORDS) + CHUNK_RECORDS, end);
      this.words.set(
        words.subarray((at - first) * RECORD_WORDS, (next - first) * RECORD_WORDS),
        (at % room) * RECORD_WORDS,
      );
      chunks.add(Math.floor((at % room) / CHUNK_RECORDS));
    }
    gpu.initTexture(this.records.update(this.words, room, chunks));
  }

  aim(tick: number): void {
    const { most, first, end, life, fade } = this.update;
    this.start.value = first % this.room.value;
    [this.spare.value, this.fading.value] = [most - (end - first), Math.max(most * FADING, 1)];
    [this.now.value, this.life.value, this.fade.value] = [
      tick % TICKS,
      life || TICKS * 2,
      life ? Math.max(fade, 1e-3) : 1,
    ];
  }

  /** Has a shader of records read the ring from its oldest on, and fade them. */
  wrap(shader: QuadShader): QuadShader {
    const opacity = varyingProperty('float', 'vLeft');
    return {
      vertex: (quad, corner) => {
        const place = this.start.add(quad).mod(this.room).toVar() as Node<'uint'>;
        const born = this.records.read(place).halves(SpriteField.movement).toVar();
        // Between two ticks, the frame's moment is before the birth of the newest.
        const age = this.now.sub(born.y.mul(TICK_BASE).add(born.x)).add(2).mod(TICKS).sub(2).max(0);
        const byCount = float(quad).add(this.spare).add(1).div(this.fading);
        opacity.assign(this.life.sub(age).div(this.fade).min(byCount).saturate());
        return shader.vertex(place, corner);
      },
      fragment: () => shader.fragment().mul(opacity),
    };
  }
}

/** A game's decals: one draw call for each list that has any. */
export class Decals implements ChannelPainter {
  private readonly rings: Ring[] = [];

  constructor(
    private readonly meshes: Meshes,
    private readonly atlas?: Atlas,
  ) {}

  follow({ 'features.decals': updates = [] }: Snapshot): void {
    if (updates.length < this.rings.length) this.meshes.drop('decals');
    for (const { records } of this.rings.splice(updates.length)) records.dispose();
    updates.forEach((update, at) => (this.rings[at] ??= new Ring()).follow(update, this.meshes));
  }

  show({ time, dt }: Snapshot, shots: readonly LayerShot[], tickRate: number): void {
    this.rings.forEach((ring, index) => {
      const { layer, isLines, first, end } = ring.update;
      const view = shots.find(({ look }) => look.name === layer);
      if (!view || first === end) return;
      const mesh = this.meshes.of('decals', index, view, (uniforms, isLight) =>
        ring.wrap(
          isLines
            ? shapeShader(uniforms, ring.records)
            : spriteShader(uniforms, ring.records, { atlas: this.atlas, isLight }),
        ),
      );
      ring.aim((time - dt * view.behind) * tickRate);
      mesh.show({ first: 0, count: end - first, originX: 0, originY: 0 }, end - first, view.look.blend, {
        ...onGround(view),
        behind: 0,
      });
    });
  }

  dispose(): void {
    for (const { records } of this.rings) records.dispose();
  }
}
