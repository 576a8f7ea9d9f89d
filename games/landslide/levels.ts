/** The levels in their order, by the names of their scenes. */
export const LEVELS = [
  { scene: 'classic', title: 'First cut', hint: 'Dig from the hollow down to the cart.' },
  { scene: 'mill', title: 'The mill', hint: 'A wheel throws things off the side on which they land.' },
  { scene: 'seesaw', title: 'The seesaw', hint: 'It tips to the side that is loaded.' },
  { scene: 'bridge', title: 'The rope bridge', hint: 'It carries what lands on it over the village.' },
  { scene: 'lode', title: 'The mother lode', hint: 'No one hollow has enough.' },
];

/** −1 for a scene that is no level. */
export const levelOf = (scene: string) => LEVELS.findIndex((level) => level.scene === scene);
