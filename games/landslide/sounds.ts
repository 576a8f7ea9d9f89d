import type { SoundDefinition } from 'emberfield/sim';

const BEAT = 0.24;
/** Eight bars of a slow yodel in G. */
const MELODY = `G4 - B4 D5 - B4 G5 - - D5 - . C5 - E5 A5 - E5 F#5 - - D5 - .
  G4 - B4 D5 - G5 B5 - A5 G5 - E5 D5 - B4 A4 - F#4 G4 - - - . .`.replace(/\s+/g, ' ');
const BASS = ['G2 D3', 'G2 D3', 'A2 E3', 'D2 A2', 'G2 D3', 'C3 G2', 'D3 D2', 'G2 D2']
  .flatMap((bar) => bar.split(' ').map((note) => `${note} - .`))
  .join(' ');

export const sounds = {
  dig: { volume: 0.3, voices: [{ wave: 'noise', pitch: 900, slide: 0.5, seconds: 0.09, lowpass: 1400 }] },
  clack: { volume: 0.25, voices: [{ wave: 'noise', pitch: 2200, slide: 0.4, seconds: 0.04, lowpass: 2600 }] },
  knock: { volume: 0.15, voices: [{ wave: 'triangle', pitch: 260, slide: 0.7, seconds: 0.05 }] },
  thud: { volume: 0.6, voices: [{ wave: 'sine', pitch: 130, slide: 0.4, seconds: 0.16 }] },
  snap: { volume: 0.6, voices: [{ wave: 'sawtooth', pitch: 700, slide: 0.15, seconds: 0.2, lowpass: 2400 }] },
  crash: {
    volume: 0.8,
    voices: [
      { wave: 'noise', pitch: 700, slide: 0.2, seconds: 0.9, lowpass: 1200 },
      { wave: 'sine', pitch: 90, slide: 0.4, seconds: 0.6 },
    ],
  },
  gem: { volume: 0.25, voices: [{ wave: 'sine', pitch: 'G5 D6', seconds: 0.06 }] },
  won: { volume: 0.5, voices: [{ wave: 'triangle', pitch: 'G4 B4 D5 G5 - D5 G5 - - -', seconds: 0.11 }] },
  lost: { volume: 0.5, voices: [{ wave: 'triangle', pitch: 'D4 - C#4 - C4 - B3 - - -', seconds: 0.13 }] },
  valley: {
    volume: 0.2,
    voices: [
      { wave: 'sine', pitch: MELODY, seconds: BEAT, attack: 0.03 },
      { wave: 'triangle', pitch: BASS, seconds: BEAT, volume: 0.7 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
