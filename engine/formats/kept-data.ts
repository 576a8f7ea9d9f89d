/** A copy of some data in a checkpoint, with about the memory that it takes. Code that walks a checkpoint stops here. */
export interface KeptData<Value = unknown> {
  $data: Value;
  bytes: number;
}

export const isKeptData = (value: unknown): value is KeptData =>
  typeof value === 'object' && value !== null && '$data' in value;
