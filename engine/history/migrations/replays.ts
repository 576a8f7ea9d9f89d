// What differs in replays of earlier formats and of earlier arithmetic.
import type { Kind } from '../../sim/entities/kind.ts';
import { noHashes, type PackedHashes } from '../recording/hash-log.ts';

/** The hashes of version 1 were of the engine's own memory, and nothing can be compared with them. */
export const checksOfEarlierReplay = (version: unknown) =>
  version === 1 ? { arithmetic: 1, hashes: noHashes() } : undefined;

/** Before this arithmetic, the digest of a `oneOf` field was of its indexes. */
const DIGESTS_NAMES = 3;

/** A part that was digested in another way gets a name that no run has, so that it is not compared. */
export function comparableHashes(hashes: PackedHashes, arithmetic: number, kinds: readonly Kind[]): PackedHashes {
  if (arithmetic >= DIGESTS_NAMES) return hashes;
  const indexed = kinds.flatMap(({ name, fields }) =>
    Object.keys(fields).flatMap((field) => (fields[field].options ? `${name}.${field}` : [])),
  );
  return { ...hashes, parts: hashes.parts.map((part) => (indexed.includes(part) ? `${part} by index` : part)) };
}
