import { int, ivec2 } from 'three/tsl';
import { DataArrayTexture, RGBAIntegerFormat, UnsignedIntType, type Node } from 'three/webgpu';
import { CHUNK_BYTES, CHUNK_RECORDS } from '../protocol/records.ts';
import { UprightTextureNode } from './texture-node.ts';

/** A record is two texels, side by side. */
const RECORDS_IN_ROW = 512;

/** A snapshot's buffer on the GPU: an array texture with one layer for each chunk. */
export class RecordTexture {
  private texture = createTexture(new ArrayBuffer(CHUNK_BYTES));
  private readonly node = new UprightTextureNode(this.texture).setSampler(false);

  /** Marks the chunks in use for upload, and returns the texture. They are read when it is next initialised or drawn. */
  update(buffer: ArrayBuffer, records: number): DataArrayTexture {
    if (buffer.byteLength !== this.texture.image.depth * CHUNK_BYTES) {
      this.texture.dispose();
      this.node.value = this.texture = createTexture(buffer);
    }
    const { texture } = this;
    texture.image.data = new Uint32Array(buffer);
    for (let chunk = 0; chunk * CHUNK_RECORDS < Math.max(records, 1); chunk++) texture.addLayerUpdate(chunk);
    texture.needsUpdate = true;
    return texture;
  }

  /** A record's words 0 to 3 and 4 to 7, in a shader. */
  read(record: Node<'uint'>): [Node<'uvec4'>, Node<'uvec4'>] {
    const column = int(record.bitAnd(RECORDS_IN_ROW - 1).shiftLeft(1)).toVar();
    const row = int(record.bitAnd(CHUNK_RECORDS - 1).shiftRight(Math.log2(RECORDS_IN_ROW))).toVar();
    const chunk = int(record.shiftRight(Math.log2(CHUNK_RECORDS))).toVar();
    const texel = (offset: number) =>
      this.node
        .load(ivec2(column.add(offset), row))
        .depth(chunk)
        .toVar() as unknown as Node<'uvec4'>;
    return [texel(0), texel(1)];
  }

  dispose(): void {
    this.texture.dispose();
  }
}

function createTexture(buffer: ArrayBuffer): DataArrayTexture {
  const rows = CHUNK_RECORDS / RECORDS_IN_ROW;
  const texture = new DataArrayTexture(
    new Uint32Array(buffer),
    RECORDS_IN_ROW * 2,
    rows,
    buffer.byteLength / CHUNK_BYTES,
  );
  texture.format = RGBAIntegerFormat;
  texture.type = UnsignedIntType;
  return texture;
}
