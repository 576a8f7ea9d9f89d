import type { SoundDefinition } from 'emberfield/sim';

const BEAT = 0.125;
const bar = (root: string) => `${root}2 . ${root}2 ${root}3 . ${root}2 ${root}3 . `.repeat(2);
const BASS = ['E', 'C', 'A', 'B'].map(bar).join('');
const RIPPLE = ['E4 G4 B4 G4 ', 'E4 G4 C5 G4 ', 'E4 A4 C5 A4 ', 'D#4 F#4 B4 F#4 '].map((notes) => notes.repeat(4));
const LEAD = [
  'B4 - - E5 - - G5 - F#5 - E5 - B4 - - -',
  'C5 - - E5 - - G5 - A5 - G5 - E5 - - -',
  'C6 - - B5 - - A5 - E5 - - - A5 - G5 -',
  'F#5 - - - D#5 - - - B4 - - - . . . .',
].join(' ');

export const sounds = {
  launch: { volume: 0.3, voices: [{ wave: 'square', pitch: 1250, slide: 0.25, seconds: 0.13, lowpass: 3200 }] },
  drop: { volume: 0.22, voices: [{ wave: 'sine', pitch: 900, slide: 0.45, seconds: 0.3 }] },
  volley: { volume: 0.14, voices: [{ wave: 'triangle', pitch: 340, slide: 1.6, seconds: 0.08 }] },
  step: { volume: 0.5, voices: [{ wave: 'square', pitch: 'E2 B1', seconds: 0.08, lowpass: 500 }] },
  clang: { volume: 0.3, voices: [{ wave: 'triangle', pitch: 1500, slide: 0.8, seconds: 0.07 }] },
  pop: {
    volume: 0.5,
    voices: [
      { wave: 'noise', pitch: 2000, slide: 0.2, seconds: 0.18 },
      { wave: 'square', pitch: 380, slide: 0.3, seconds: 0.12, lowpass: 1600, volume: 0.5 },
    ],
  },
  blast: {
    voices: [
      { wave: 'noise', pitch: 800, slide: 0.08, seconds: 0.9 },
      { wave: 'sine', pitch: 120, slide: 0.25, seconds: 0.7 },
    ],
  },
  hurt: {
    voices: [
      { wave: 'sawtooth', pitch: 420, slide: 0.12, seconds: 0.5, lowpass: 1400 },
      { wave: 'noise', pitch: 1100, slide: 0.15, seconds: 0.55 },
    ],
  },
  cleared: { volume: 0.5, voices: [{ wave: 'square', pitch: 'E5 G#5 B5 E6 - -', seconds: 0.08, lowpass: 3000 }] },
  won: { voices: [{ wave: 'triangle', pitch: 'B4 E5 G#5 - E5 G#5 B5 - - E6 - - -', seconds: 0.11 }] },
  lost: { voices: [{ wave: 'triangle', pitch: 'B3 - G3 - F3 - E3 - - -', seconds: 0.14 }] },
  theme: {
    volume: 0.35,
    voices: [
      { wave: 'sawtooth', pitch: BASS.repeat(2), seconds: BEAT, lowpass: 520, volume: 0.7 },
      { wave: 'triangle', pitch: RIPPLE.join('').repeat(2), seconds: BEAT, volume: 0.25 },
      { wave: 'square', pitch: LEAD, seconds: BEAT, delay: 64 * BEAT, lowpass: 2200, volume: 0.3 },
      { wave: 'noise', pitch: 'C3 . C8 . C6 . C8 . '.repeat(16), seconds: BEAT, volume: 0.16 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
