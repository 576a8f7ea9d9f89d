import type { SoundDefinition, Voice } from 'emberfield/sim';

const bells = (pitch: string, seconds: number): Voice[] => [
  { wave: 'sine', pitch, seconds },
  { wave: 'triangle', pitch, seconds, volume: 0.35 },
];

const STEP = 0.34;
const MORNING = 'D4 - G4 A4 B4 - - A4 G4 - E4 - D4 - - . E4 - G4 E4 D4 - B3 - A3 - - - - - . .';
const EVENING = 'D4 - G4 A4 B4 - D5 - E5 - D5 B4 A4 - - . B4 - A4 G4 E4 - D4 E4 G4 - - - - - . .';
const BASS = 'G2 - D3 - G3 - D3 - C3 - G3 - G2 - D3 - C3 - G3 - G2 - D3 - D3 - A3 - D3 - A2 -';
const FROST = 'E5 - - . B4 - - . G4 - A4 - B4 - - . E5 - - . D5 - B4 - A4 - - - - - . .';

export const sounds = {
  chop: {
    volume: 0.3,
    voices: [
      { wave: 'noise', pitch: 900, seconds: 0.05 },
      { wave: 'triangle', pitch: 210, slide: 0.5, seconds: 0.09 },
    ],
  },
  timber: { volume: 0.35, voices: [{ wave: 'noise', pitch: 700, slide: 0.2, seconds: 0.6, attack: 0.25 }] },
  clink: {
    volume: 0.18,
    voices: [
      { wave: 'noise', pitch: 4200, seconds: 0.03 },
      { wave: 'sine', pitch: 2300, slide: 0.96, seconds: 0.16 },
    ],
  },
  hammer: { volume: 0.3, voices: [{ wave: 'triangle', pitch: 'A3 . A3', slide: 0.6, seconds: 0.06 }] },
  rustle: { volume: 0.12, voices: [{ wave: 'noise', pitch: 3000, slide: 0.6, seconds: 0.25, attack: 0.1 }] },
  splash: { volume: 0.3, voices: [{ wave: 'noise', pitch: 1400, slide: 2.4, seconds: 0.4, attack: 0.03 }] },
  crackle: { volume: 0.22, voices: [{ wave: 'noise', pitch: 'C6 . G6 A5 . . E6 . B5 D6', seconds: 0.04 }] },
  planned: { volume: 0.35, voices: [{ wave: 'triangle', pitch: 'D4 G4', seconds: 0.06 }] },
  refused: { volume: 0.3, voices: [{ wave: 'triangle', pitch: 'C3 B2', seconds: 0.09 }] },
  built: { volume: 0.35, voices: bells('G4 B4 D5 - -', 0.09) },
  season: { volume: 0.4, voices: bells('D5 B4 G4 D5 - - -', 0.18) },
  alarm: { volume: 0.4, voices: bells('A5 E5 A5 E5 A5 E5', 0.13) },
  knell: { volume: 0.45, voices: bells('E3', 1.6) },
  spring: { volume: 0.6, voices: bells('G4 B4 D5 G5 - D5 G5 - - -', 0.16) },
  meadow: {
    volume: 0.2,
    voices: [
      { wave: 'triangle', pitch: `${MORNING} ${EVENING}`, seconds: STEP, attack: 0.03 },
      { wave: 'sine', pitch: `${BASS} ${BASS}`, seconds: STEP, volume: 0.7 },
    ],
  },
  frost: {
    volume: 0.18,
    voices: [
      { wave: 'sine', pitch: FROST, seconds: STEP * 1.4 },
      { wave: 'triangle', pitch: 'E3 C3 E3 B2', seconds: STEP * 1.4 * 8, attack: 1, volume: 0.6 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
