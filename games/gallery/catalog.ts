import type { View } from 'emberfield/player';
import type { Card } from './card-type.ts';

const cards = import.meta.glob<Card>('../*/card.ts', { import: 'default', eager: true });
const views = import.meta.glob<View>(['../*/game.ts', '!../starter/*', '!../vault/*'], {
  query: '?view',
  import: 'default',
});
const pictures = import.meta.glob<string>('./pictures/*.jpg', { query: '?url', import: 'default', eager: true });

/** Every game beside the gallery but the manual's two, by the name of its folder. A game's code loads only when it is played. */
export const catalog = new Map(
  Object.entries(views).map(([path, loadView]) => {
    const name = path.split('/')[1];
    const pictureOf = (scene: string) => pictures[`./pictures/${name}-${scene}.jpg`];
    return [name, { card: cards[`../${name}/card.ts`], loadView, pictureOf }];
  }),
);
