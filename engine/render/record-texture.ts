import { int, ivec2, uniform } from 'three/tsl';
import { DataArrayTexture, RGBAIntegerFormat, UnsignedIntType, type Node } from 'three/webgpu';
import { RECORD_WORDS } from '../layouts/record-layout.ts';
import { CHUNK_RECORDS, LARGE_CHUNK_RECORDS } from '../layouts/record-buffer.ts';
import { RecordNodes } from './record-nodes.ts';
import { UprightTextureNode } from './texture-node.ts';

/** A record is two texels, side by side. */
const RECORDS_IN_ROW = 512;

/** A snapshot's buffer on the GPU: an array texture with one layer for each chunk. */
export class RecordTexture {
  private texture = createTexture(new Uint32Array(CHUNK_RECORDS * RECORD_WORDS), CHUNK_RECORDS);
  private readonly node = new UprightTextureNode(this.texture).setSampler(false);
  /** The records in a chunk, as a power of two. */
  private readonly chunkBits = uniform(Math.log2(CHUNK_RECORDS), 'uint');

  constructor(private readonly prefersLargeChunks: boolean) {}

  /** Marks the chunks in use for upload, or only those that have `changed`, and returns the texture. They are read when it is next initialised or drawn. */
  update(words: Uint32Array, records: number, changed?: ReadonlySet<number>): DataArrayTexture {
    const room = words.length / RECORD_WORDS;
    const chunk = this.prefersLargeChunks && room % LARGE_CHUNK_RECORDS === 0 ? LARGE_CHUNK_RECORDS : CHUNK_RECORDS;
    if (room !== this.texture.image.depth << this.chunkBits.value) {
      this.texture.dispose();
      this.node.value = this.texture = createTexture(words, chunk);
      this.chunkBits.value = Math.log2(chunk);
    }
    const { texture } = this;
    texture.image.data = words;
    for (let layer = 0; layer * chunk < Math.max(records, 1); layer++)
      if (changed?.has(layer) ?? true) texture.addLayerUpdate(layer);
    texture.needsUpdate = true;
    return texture;
  }

  /** Loads a record in a shader. */
  read(record: Node<'uint'>): RecordNodes {
    const chunk = record.shiftRight(this.chunkBits).toVar();
    const column = int(record.bitAnd(RECORDS_IN_ROW - 1).shiftLeft(1)).toVar();
    const row = int(record.sub(chunk.shiftLeft(this.chunkBits)).shiftRight(Math.log2(RECORDS_IN_ROW))).toVar();
    const texel = (offset: number) =>
      this.node
        .load(ivec2(column.add(offset), row))
        .depth(int(chunk))
        .toVar() as unknown as Node<'uvec4'>;
    return new RecordNodes([texel(0), texel(1)]);
  }

  dispose(): void {
    this.texture.dispose();
  }
}

function createTexture(words: Uint32Array, chunk: number): DataArrayTexture {
  const texture = new DataArrayTexture(
    words,
    RECORDS_IN_ROW * 2,
    chunk / RECORDS_IN_ROW,
    words.length / RECORD_WORDS / chunk,
  );
  texture.format = RGBAIntegerFormat;
  texture.type = UnsignedIntType;
  return texture;
}
