import type { SoundDefinition } from 'emberfield/sim';

const BEAT = 0.19;
/** A waltz in E minor: sixteen bars of six steps. */
const MELODY = `E5 - G5 - B5 - A#5 - B5 - G5 - A5 - E5 - C5 - B4 - D#5 - F#5 -
  E5 - G5 B5 E6 - D6 - B5 - G5 - C6 B5 A5 G5 F#5 D#5 E5 - - - . .
  A5 - - B5 C6 - B5 - G5 - E5 - F5 - A5 - C6 - B5 - - - . .
  G5 F#5 E5 - B4 - C5 - E5 - A5 - G5 - F#5 - D#5 - E5 - - - . .`.replace(/\s+/g, ' ');
const CHORDS = {
  Em: ['E2', 'G3', 'B3'],
  Am: ['A2', 'C4', 'E4'],
  B: ['B2', 'D#4', 'F#3'],
  G: ['G2', 'B3', 'D4'],
  F: ['F2', 'A3', 'C4'],
};
const { Em, Am, B, G, F } = CHORDS;
const BARS = [Em, Em, Am, B, Em, G, B, Em, Am, Em, F, B, Em, Am, B, Em];
const BASS = BARS.map(([root]) => `${root} - - . . .`).join(' ');
const STRUM = BARS.map(([, second, third]) => `. . ${second} . ${third} .`).join(' ');

export const sounds = {
  cast: { volume: 0.3, voices: [{ wave: 'triangle', pitch: 1500, slide: 0.45, seconds: 0.13 }] },
  curse: { volume: 0.3, voices: [{ wave: 'sawtooth', pitch: 330, slide: 0.5, seconds: 0.22, lowpass: 1200 }] },
  bubble: { volume: 0.22, voices: [{ wave: 'sine', pitch: 'G3 C4 A3 E4 D4', slide: 1.6, seconds: 0.08 }] },
  pop: {
    volume: 0.6,
    voices: [
      { wave: 'sine', pitch: 300, slide: 3.5, seconds: 0.09 },
      { wave: 'noise', pitch: 2600, slide: 0.5, seconds: 0.08, volume: 0.5 },
    ],
  },
  herb: { volume: 0.55, voices: [{ wave: 'sine', pitch: 'E5 B5 E6 - -', seconds: 0.06 }] },
  hurt: {
    voices: [
      { wave: 'square', pitch: 420, slide: 0.3, seconds: 0.26, lowpass: 1400, volume: 0.6 },
      { wave: 'noise', pitch: 600, slide: 0.4, seconds: 0.18 },
    ],
  },
  revive: { volume: 0.7, voices: [{ wave: 'triangle', pitch: 'B4 G4 E4 G4 B4 E5 -', seconds: 0.07 }] },
  takeOff: {
    volume: 0.6,
    voices: [
      { wave: 'noise', pitch: 300, slide: 8, seconds: 0.6, attack: 0.25 },
      { wave: 'sine', pitch: 'E4 G4 B4 E5 G5 B5 E6', seconds: 0.06, volume: 0.5 },
    ],
  },
  won: { voices: [{ wave: 'triangle', pitch: 'B4 E5 G#5 B5 - G#5 B5 E6 - - -', seconds: 0.11 }] },
  lost: { voices: [{ wave: 'triangle', pitch: 'B4 - A#4 - G4 - E4 - - -', slide: 0.95, seconds: 0.14 }] },
  waltz: {
    volume: 0.35,
    voices: [
      { wave: 'sine', pitch: MELODY, seconds: BEAT, volume: 0.6 },
      { wave: 'triangle', pitch: BASS, seconds: BEAT },
      { wave: 'square', pitch: STRUM, seconds: BEAT, lowpass: 900, volume: 0.25 },
    ],
  },
  crickets: {
    volume: 0.12,
    voices: [
      { wave: 'sine', pitch: `C8 C8 C8 ${'. '.repeat(9)}B7 B7 B7 B7 ${'. '.repeat(32)}`, seconds: 0.05, volume: 0.4 },
      { wave: 'noise', pitch: 260, seconds: 2.4, attack: 1.2 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
