import type { SoundDefinition } from 'emberfield/sim';

const STEP = 0.125;
/** Eight bars in D minor, of eight steps each: the root, and two notes above it. */
const BARS = ['D2 D4 F4', 'D2 D4 A4', 'Bb1 D4 F4', 'C2 E4 G4', 'D2 F4 A4', 'F2 F4 C5', 'G1 D4 Bb4', 'A1 C#4 E4'].map(
  (bar) => bar.split(' '),
);
const line = (bar: (notes: string[]) => string) => BARS.map((notes) => `${bar(notes)} ${bar(notes)}`).join(' ');

export const sounds = {
  bolt: { volume: 0.2, voices: [{ wave: 'triangle', pitch: 900, slide: 0.4, seconds: 0.1 }] },
  lance: { volume: 0.4, voices: [{ wave: 'noise', pitch: 700, slide: 5, seconds: 0.25, attack: 0.04 }] },
  nova: {
    volume: 0.6,
    voices: [
      { wave: 'sine', pitch: 160, slide: 0.3, seconds: 0.4 },
      { wave: 'noise', pitch: 900, slide: 0.2, seconds: 0.35, volume: 0.5 },
    ],
  },
  chain: {
    volume: 0.25,
    voices: [{ wave: 'sawtooth', pitch: 'A5 D6 G5 E6 B5', slide: 0.7, seconds: 0.03, lowpass: 4000 }],
  },
  fall: { volume: 0.2, voices: [{ wave: 'noise', pitch: 500, slide: 0.5, seconds: 0.06 }] },
  gem: { volume: 0.22, voices: [{ wave: 'sine', pitch: 'A5 E6', seconds: 0.04 }] },
  level: { volume: 0.6, voices: [{ wave: 'triangle', pitch: 'D5 F5 A5 D6 - -', seconds: 0.07 }] },
  hurt: { volume: 0.6, voices: [{ wave: 'square', pitch: 240, slide: 0.4, seconds: 0.16, lowpass: 1000 }] },
  roar: {
    voices: [
      { wave: 'sawtooth', pitch: 95, slide: 0.55, seconds: 1.3, attack: 0.2, lowpass: 500 },
      { wave: 'noise', pitch: 220, seconds: 1.2, attack: 0.3 },
    ],
  },
  slam: {
    voices: [
      { wave: 'sine', pitch: 110, slide: 0.25, seconds: 0.5 },
      { wave: 'noise', pitch: 300, slide: 0.3, seconds: 0.3 },
    ],
  },
  dawn: { voices: [{ wave: 'triangle', pitch: 'D4 A4 D5 F#5 - A5 - D6 - - - -', seconds: 0.14 }] },
  dark: { voices: [{ wave: 'triangle', pitch: 'A4 - F4 - D4 - C#4 - - -', slide: 0.96, seconds: 0.16 }] },
  march: {
    volume: 0.35,
    voices: [
      {
        wave: 'sawtooth',
        pitch: line(([root]) => `${root} . ${root} ${root} . ${root} ${root} .`),
        seconds: STEP,
        lowpass: 420,
      },
      {
        wave: 'triangle',
        pitch: line(([, low, high]) => `${low} - . ${high} - . ${low} ${high}`),
        seconds: STEP,
        volume: 0.5,
      },
      { wave: 'noise', pitch: line(() => 'C2 . C7 . C5 . C7 C7'), seconds: STEP, slide: 0.5, volume: 0.3 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
