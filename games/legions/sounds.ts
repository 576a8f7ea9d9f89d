import type { SoundDefinition, Voice } from 'emberfield/sim';

const horn = (pitch: string, seconds: number): Voice[] => [
  { wave: 'sawtooth', pitch, seconds, attack: 0.04, lowpass: 1100 },
  { wave: 'triangle', pitch, seconds, attack: 0.02, volume: 0.6 },
];
const STEP = 0.16;
const TUNE = 'A3 - - - E4 - D4 C4 D4 - - - A3 - - - G3 - - - C4 - B3 G3 A3 - - - - - . .';
const SONG = `${TUNE} E4 - - - A4 - G4 E4 G4 - - - D4 - - - C4 - D4 - E4 - B3 - A3 - - - - - . .`;

export const sounds = {
  clash: {
    volume: 0.16,
    voices: [
      { wave: 'noise', pitch: 3400, seconds: 0.05 },
      { wave: 'triangle', pitch: 1900, slide: 0.92, seconds: 0.12, volume: 0.4 },
    ],
  },
  twang: { volume: 0.12, voices: [{ wave: 'noise', pitch: 2400, slide: 0.45, seconds: 0.2, attack: 0.05 }] },
  timber: { volume: 0.6, voices: [{ wave: 'triangle', pitch: 'G3 . E3 . G3', slide: 0.5, seconds: 0.05 }] },
  select: { volume: 0.35, voices: [{ wave: 'noise', pitch: 'G5 C6', seconds: 0.05 }] },
  march: { volume: 0.5, voices: [{ wave: 'sine', pitch: 'D3 D3 A2', slide: 0.55, seconds: 0.1 }] },
  charge: { volume: 0.4, voices: horn('A3 D4 A4 -', 0.09) },
  horn: { volume: 0.3, voices: horn('A3 - E4 - -', 0.13) },
  rout: { volume: 0.3, voices: horn('E4 C4 A3 -', 0.1) },
  taken: { volume: 0.5, voices: horn('A3 C#4 E4 A4 - -', 0.12) },
  lost: { volume: 0.5, voices: horn('E3 - D#3 - - -', 0.15) },
  victory: { volume: 0.7, voices: horn('A3 A3 A3 E4 - C#4 E4 A4 - - - -', 0.14) },
  defeat: { volume: 0.7, voices: horn('E4 - C4 - B3 - A3 - - -', 0.2) },
  drums: {
    volume: 0.26,
    voices: [
      { wave: 'sine', pitch: 'A2 . . A2 A2 . E2 . '.repeat(16).trim(), seconds: STEP, slide: 0.5 },
      { wave: 'noise', pitch: '. . C6 . . C6 C6 C6 '.repeat(16).trim(), seconds: STEP, volume: 0.2 },
      { wave: 'sawtooth', pitch: '. '.repeat(64) + SONG, seconds: STEP, attack: 0.06, lowpass: 800, volume: 0.5 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
