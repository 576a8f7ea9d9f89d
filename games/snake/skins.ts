import type { AnimationDefinition } from 'emberfield/sim';

/** The colour of each row of art/snakes.png: the player's yellow, then a colour wheel for the computer snakes. */
const COLORS = [
  0xffd23f, 0xff6b6b, 0xff7fb8, 0xe57dff, 0xb287ff, 0x8497ff, 0x5fbcff, 0x4fe0ee, 0x55e8ae, 0x86e06a, 0xff9466,
];

export const SHEET = { file: 'art/snakes.png', columns: 14, rows: COLORS.length };

const frameOf = (skin: number, column: number) => `snakes/${skin * SHEET.columns + column}`;

/** Every picture faces right. A corner comes in from below, and a full segment has a meal in it. */
export const SKINS = COLORS.map((color, skin) => ({
  color,
  straight: frameOf(skin, 0),
  corner: frameOf(skin, 1),
  fullStraight: frameOf(skin, 2),
  fullCorner: frameOf(skin, 3),
  tail: `tail-${skin}`,
  face: `face-${skin}`,
  gaping: frameOf(skin, 11),
  chewing: frameOf(skin, 12),
  dazed: frameOf(skin, 13),
}));

/** A tail wags. A face stares, blinks, stares, and flicks its tongue twice. */
export const skinAnimations = Object.fromEntries(
  SKINS.flatMap(({ tail, face }, skin): [string, AnimationDefinition][] => {
    const frames = (...columns: number[]) => columns.map((column) => frameOf(skin, column));
    return [
      [tail, { frames: frames(4, 5, 4, 6), ms: 40 }],
      [face, { frames: frames(7, 8, 7, 9, 10, 9, 10, 9), ms: [900, 130, 700, 70, 110, 70, 110, 70] }],
    ];
  }),
);
