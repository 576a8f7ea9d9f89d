export const Breed = { skull: 1, ghost: 2, bat: 3, eye: 4 };

/** Each breed's animation and the colour of its drops, at its number less one. */
export const BREED_LOOKS = [
  { animation: 'chatter', tint: 0xffa14a },
  { animation: 'haunt', tint: 0xa8ecff },
  { animation: 'flap', tint: 0xf07ae0 },
  { animation: 'stare', tint: 0x5cf0c0 },
];
