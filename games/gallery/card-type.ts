import type { MenuText } from 'emberfield/player';

/** How the gallery presents a game. Each game's folder has one in `card.ts`. */
export interface Card extends MenuText {
  /** How it is played with fingers, which a phone shows in place of the keys. */
  touch?: string;
  /** A line about each scene. Its picture is `pictures/GAME-SCENE.jpg`. */
  scenes: Record<string, string>;
  /** It leads the gallery. The rest go by name. */
  isFirst?: boolean;
}
