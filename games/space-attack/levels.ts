/** The campaign's scenes, in order. */
export const LEVELS = [
  { scene: 'classic', title: 'First contact' },
  { scene: 'level-2', title: 'The spearhead' },
  { scene: 'level-3', title: 'Twin wheels' },
  { scene: 'level-4', title: 'The fortress' },
  { scene: 'level-5', title: 'Rolling tide' },
  { scene: 'level-6', title: 'The queen' },
];

/** A scene's level, from 1, or 0 if it is no part of the campaign. */
export function levelOf(scene: string): number {
  return LEVELS.findIndex((level) => level.scene === scene) + 1;
}
