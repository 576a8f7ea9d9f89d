// Decoding a sound file at its own sample rate. At any other, the browser resamples it as if silence lay around it, and a loop clicks.

/** Opus always has this rate, and most other files do. */
const USUAL_RATE = 48_000;
/** Every browser takes the rates between these. */
const [LEAST_RATE, MOST_RATE] = [8000, 96_000];
/** By an MPEG frame's two bits for its rate. Version 2 has half of each, and 2.5 a quarter. */
const MPEG_RATES = [44_100, 48_000, 32_000];

function wavRate(view: DataView, has: (at: number, text: string) => boolean): number {
  let at = 12;
  while (!has(at, 'fmt ')) at += 8 + ((view.getUint32(at + 4, true) + 1) >>> 1) * 2;
  return view.getUint32(at + 12, true);
}

/** The rate that a WAV, Vorbis, FLAC or MP3 file states. It throws a RangeError for one that is cut short. */
export function sampleRateOf(bytes: Uint8Array): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const has = (at: number, text: string) => String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;
  // An ID3 tag gives its length in four bytes of seven bits.
  if (has(0, 'ID3'))
    return sampleRateOf(bytes.subarray(10 + bytes.subarray(6, 10).reduce((length, bits) => length * 128 + bits)));
  if (has(0, 'RIFF')) return wavRate(view, has);
  if (has(0, 'fLaC')) return view.getUint32(18) >>> 12;
  const packet = 27 + bytes[26];
  if (has(0, 'OggS')) return has(packet, '\x01vorbis') ? view.getUint32(packet + 12, true) : undefined;
  const isMp3 = (view.getUint16(0) & 0xffe6) === 0xffe2;
  return isMp3 ? MPEG_RATES[(bytes[2] >> 2) & 3] / [4, 1, 2, 1][(bytes[1] >> 3) & 3] : undefined;
}

async function decodeFile(bytes: Uint8Array<ArrayBuffer>): Promise<AudioBuffer> {
  const rate = Math.min(Math.max(sampleRateOf(bytes) || USUAL_RATE, LEAST_RATE), MOST_RATE);
  return new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes.slice().buffer);
}

/** The first of some files that this browser can decode. */
export async function decode(
  files: string[],
  bytes: ReadonlyMap<string, Uint8Array<ArrayBuffer>>,
): Promise<AudioBuffer | void> {
  for (const file of files) {
    const buffer = await decodeFile(bytes.get(file)!).catch(() => {});
    if (buffer) return buffer;
  }
  console.warn(`${files.join(', ')}: this browser can't decode the sound, so the game plays without it.`);
}
