/** For each level, the strokes that win it: the ticks to wait, and then the points to dig through. */
export const SOLUTIONS = {
  classic: [[0, [690, 540], [620, 460], [480, 340]]],
  mill: [[0, [590, 370], [600, 320], [635, 260]]],
  seesaw: [
    [0, [500, 370], [480, 330], [425, 270]],
    [90, [740, 370], [780, 320], [845, 270]],
  ],
  bridge: [[0, [330, 390], [300, 270]]],
  lode: [
    [0, [345, 380], [320, 330], [272, 290]],
    [0, [600, 370], [635, 260]],
    [0, [935, 380], [960, 330], [1008, 290]],
  ],
};

export function digThrough(game, strokes) {
  for (const [wait, first, ...rest] of strokes) {
    game
      .step(wait)
      .point(...first)
      .hold('MouseLeft')
      .step();
    for (const point of rest) game.point(...point).step();
    game.release('MouseLeft').step();
  }
  return game;
}
