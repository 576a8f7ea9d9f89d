import type { SoundDefinition } from 'emberfield/sim';

const BEAT = 0.16;
const BASS = 'D2 . D2 D3 . D2 C3 . Bb1 . Bb1 Bb2 . Bb1 A2 . G1 . G1 G2 . G1 F2 . A1 . A1 A2 . A1 C#3 .';
const LEAD = 'A4 - - - F4 - G4 - F4 - - - D4 - - - . . G4 - Bb4 - A4 G4 E4 - - - - - . .';

export const sounds = {
  cast: { volume: 0.6, voices: [{ wave: 'noise', pitch: 500, slide: 4, seconds: 0.22, attack: 0.04 }] },
  hit: {
    volume: 0.6,
    voices: [
      { wave: 'sine', pitch: 220, slide: 0.35, seconds: 0.16 },
      { wave: 'noise', pitch: 1400, slide: 0.4, seconds: 0.09, volume: 0.5 },
    ],
  },
  hurt: {
    voices: [
      { wave: 'sawtooth', pitch: 170, slide: 0.4, seconds: 0.28, lowpass: 900 },
      { wave: 'noise', pitch: 700, slide: 0.3, seconds: 0.2 },
    ],
  },
  fizzle: { volume: 0.35, voices: [{ wave: 'noise', pitch: 5000, slide: 0.5, seconds: 0.14 }] },
  fall: {
    volume: 0.8,
    voices: [
      { wave: 'triangle', pitch: 520, slide: 0.12, seconds: 0.45 },
      { wave: 'noise', pitch: 900, slide: 0.15, seconds: 0.5, volume: 0.7 },
    ],
  },
  won: { voices: [{ wave: 'triangle', pitch: 'D4 F#4 A4 D5 - A4 D5 - - -', seconds: 0.11 }] },
  lost: { voices: [{ wave: 'triangle', pitch: 'A3 - F3 - D3 - C#3 - - -', seconds: 0.13 }] },
  embers: {
    volume: 0.4,
    voices: [
      { wave: 'sawtooth', pitch: `${BASS} ${BASS}`, seconds: BEAT, lowpass: 420, volume: 0.7 },
      { wave: 'triangle', pitch: LEAD, seconds: BEAT, delay: 32 * BEAT, attack: 0.03, volume: 0.5 },
      { wave: 'noise', pitch: '. . C8 . '.repeat(16), seconds: BEAT, volume: 0.1 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
