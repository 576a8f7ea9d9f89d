// What the pointer means, going by what is drawn.
import { centred, depthOf, NO_FRAME, type Figure, type Hit } from '../../engine/protocol/editing.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { grown, offsetOn, overlaps, type Point } from '../scene/geometry.ts';
import { isOnOutline, outlineOf } from '../scene/solids.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { Pictures } from './pictures.ts';

/** In CSS pixels: how far a click may miss, and the radius of the mark by which a light is picked. */
export const [SLACK, LIGHT_MARK] = [3, 7];
const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [0.7, 0.7],
  [0.7, -0.7],
  [-0.7, 0.7],
  [-0.7, -0.7],
];

const Reach = { missed: 0, region: 1, near: 2, drawn: 3 };

/** Picks in one scene or game. `pixel` is the size of a CSS pixel in the world. */
export class Picker {
  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly pixel: number,
  ) {}

  /** What a click may mean, likeliest first: what is drawn there from the top down, near misses, regions and spawners by their outline, then solids. */
  at(point: Point, takesRegions = false): number[] {
    const { work } = this;
    const { document, mirror } = work;
    const slack = SLACK * this.pixel;
    const around = grown({ left: point.x, top: point.y, right: point.x, bottom: point.y }, slack);
    const { layers } = work.run.config.look;
    const hits = [];
    for (const itemIndex of mirror.index.near(grown(around, LIGHT_MARK * this.pixel))) {
      const figure = mirror.figureOf(itemIndex);
      if (!figure) continue;
      const layer = layerOf(work, itemIndex);
      const reach = this.reachOf(figure, layer, point, takesRegions || work.selection.has(itemIndex));
      if (reach === Reach.missed || !work.isPickable(itemIndex)) continue;
      const depth =
        layers[layer].order === 'y' ? depthOf(figure, work.kindOf(document.items[itemIndex]!.data).foot) : 0;
      hits.push({ itemIndex, layer, depth, reach, rank: document.rankOf(itemIndex) });
    }
    hits.sort((a, b) => b.reach - a.reach || b.layer - a.layer || b.depth - a.depth || b.rank - a.rank);
    const spawners = [...work.spawners].filter((itemIndex) => {
      const area = work.boxOf(itemIndex)!;
      const isDeepInside =
        overlaps(around, grown(area, -slack * 3)) &&
        area.right - area.left > slack * 6 &&
        area.bottom - area.top > slack * 6;
      const isHeld = work.selection.has(itemIndex) && document.items[itemIndex]?.data.area;
      return work.isPickable(itemIndex) && overlaps(around, area) && (!isDeepInside || isHeld);
    });
    const solids = [...work.solids].filter(
      (itemIndex) =>
        overlaps(around, work.boxOf(itemIndex)!) &&
        work.isPickable(itemIndex) &&
        isOnOutline(outlineOf(document.items[itemIndex]!.data), point, slack * 2),
    );
    return [...hits.map(({ itemIndex }) => itemIndex), ...spawners, ...solids.reverse()];
  }

  /** The entities that touch a box, the lights whose centre is in it, and the regions, spawners and solids that lie inside it. */
  within(box: Box): number[] {
    const { work } = this;
    const extentOf = (itemIndex: number) => {
      const { x, y } = work.mirror.figureOf(itemIndex)!;
      return isLight(work, layerOf(work, itemIndex))
        ? { left: x, top: y, right: x, bottom: y }
        : work.boxOf(itemIndex)!;
    };
    const isInside = (itemIndex: number) => {
      const { left, top, right, bottom } = work.boxOf(itemIndex)!;
      return (
        work.isPickable(itemIndex) && left >= box.left && top >= box.top && right <= box.right && bottom <= box.bottom
      );
    };
    const entities = [...work.mirror.index.near(box)].filter((itemIndex) =>
      work.mirror.figureOf(itemIndex)?.frame === NO_FRAME
        ? isInside(itemIndex)
        : work.isPickable(itemIndex) && overlaps(box, extentOf(itemIndex)),
    );
    return work.document.inOrder([...entities, ...[...work.spawners, ...work.solids].filter(isInside)]);
  }

  /** The live entities that are drawn at a point, then the near misses, and then the regions around it. */
  among(hits: readonly Hit[], point: Point): Hit[] {
    return hits
      .map((hit) => ({ hit, reach: this.reachOf(hit.figure, hit.layer, point, true) }))
      .filter(({ reach }) => reach !== Reach.missed)
      .sort((a, b) => b.reach - a.reach)
      .map(({ hit }) => hit);
  }

  /** A light has no picture of its own, so it goes by its centre. Something too small or too faint to aim at goes by its box. */
  private reachOf(figure: Figure, layer: number, point: Point, takesRegion = false): number {
    const { pictures, pixel } = this;
    const slack = SLACK * pixel;
    if (figure.frame !== NO_FRAME && isLight(this.work, layer))
      return Math.hypot(point.x - figure.x, point.y - figure.y) <= LIGHT_MARK * pixel + slack
        ? Reach.near
        : Reach.missed;
    const { x, y } = offsetOn(centred(figure), point);
    const [across, down] = [Math.abs(figure.width) / 2, Math.abs(figure.height) / 2];
    if (Math.abs(x) > across + slack || Math.abs(y) > down + slack) return Reach.missed;
    if (figure.frame === NO_FRAME)
      return takesRegion || Math.min(across - Math.abs(x), down - Math.abs(y)) < slack * 2
        ? Reach.region
        : Reach.missed;
    if (pictures.covers(figure, { x, y })) return Reach.drawn;
    const isNear =
      Math.min(across, down) < slack * 2 ||
      Math.hypot(x, y) < slack * 2 ||
      AROUND.some(([right, below]) => pictures.covers(figure, { x: x + right * slack, y: y + below * slack }));
    return isNear ? Reach.near : Reach.missed;
  }
}

export function layerOf(work: EditedScene, itemIndex: number): number {
  return work.game.vocabulary.layers.indexOf(work.kindOf(work.document.items[itemIndex]!.data).layer);
}

export function isLight({ run }: EditedScene, layer: number): boolean {
  return run.config.look.layers[layer].blend === 'light';
}
