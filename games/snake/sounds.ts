import type { SoundDefinition } from 'emberfield/sim';

/** One note to a step of the snake, at its usual pace. */
const BEAT = 0.15;
const bar = (root: string, fifth: string) => `${root} . . ${fifth} . . ${root} . ${root} . . ${fifth} . ${fifth} . .`;
const VERSE = [bar('E2', 'B2'), bar('F2', 'C3'), bar('D2', 'A2'), bar('E2', 'B2')].join(' ');
const BRIDGE = [bar('A2', 'E3'), bar('F2', 'C3'), bar('D2', 'A2'), bar('E2', 'B2')].join(' ');
const PIPE = [
  'E4 - G#4 A4 B4 - - C5 B4 - G#4 - E4 - . .',
  'F4 - A4 B4 C5 - - D5 C5 - A4 - F4 - . .',
  'D5 - C5 B4 A4 - F4 - A4 - - G#4 F4 - D4 F4',
  'E4 - - F4 E4 - B3 - E4 - - - . . . .',
  'E5 - - C5 A4 - C5 - E5 F5 E5 - C5 - . .',
  'F5 - - C5 A4 - C5 - F5 E5 D5 - C5 - . .',
  'D5 . D5 E5 F5 - D5 - A4 . A4 B4 C5 - A4 -',
  'B4 - G#4 - F4 - G#4 F4 E4 - - - . . . .',
].join(' ');

export const sounds = {
  turn: { volume: 0.18, voices: [{ wave: 'triangle', pitch: 420, slide: 1.4, seconds: 0.04 }] },
  eat: {
    volume: 0.5,
    voices: [
      { wave: 'noise', pitch: 2400, slide: 0.4, seconds: 0.06, volume: 0.7 },
      { wave: 'square', pitch: 'E5 B5', seconds: 0.06, lowpass: 2600, delay: 0.03, volume: 0.6 },
    ],
  },
  pop: { volume: 0.35, voices: [{ wave: 'sine', pitch: 700, slide: 0.3, seconds: 0.12 }] },
  crash: {
    voices: [
      { wave: 'square', pitch: 180, slide: 0.3, seconds: 0.22, lowpass: 800 },
      { wave: 'noise', pitch: 900, slide: 0.25, seconds: 0.25, volume: 0.7 },
    ],
  },
  hatch: { volume: 0.5, voices: [{ wave: 'triangle', pitch: 'E4 G#4 B4 E5', seconds: 0.07, delay: 0.3 }] },
  won: {
    volume: 0.6,
    voices: [{ wave: 'square', pitch: 'E4 G#4 B4 E5 . B4 E5 G#5 - -', seconds: 0.1, lowpass: 2400 }],
  },
  lost: { volume: 0.7, voices: [{ wave: 'triangle', pitch: 'C5 B4 G#4 F4 E4 - - -', seconds: 0.13, delay: 0.3 }] },
  garden: {
    volume: 0.35,
    voices: [
      { wave: 'triangle', pitch: `${VERSE} ${BRIDGE}`, seconds: BEAT },
      { wave: 'square', pitch: PIPE, seconds: BEAT, attack: 0.02, lowpass: 1500, volume: 0.35 },
      { wave: 'noise', pitch: '. . C8 . . . C8 C8 '.repeat(16), seconds: BEAT, volume: 0.08 },
    ],
  },
} satisfies Record<string, SoundDefinition>;
