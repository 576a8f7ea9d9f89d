import { lookUp } from '../../config/input-error.ts';
import type { Marks } from '../../formats/marks.ts';
import { fitBuffer } from '../../layouts/record-buffer.ts';
import { RECORD_WORDS } from '../../layouts/record-layout.ts';
import { Records } from '../../layouts/records.ts';
import { MarkWriter } from '../../protocol/mark-writer.ts';
import type { Batch } from '../../protocol/snapshot.ts';
import { layerSightOf } from '../../protocol/view.ts';
import type { LayerShot } from '../../render/meshes.ts';
import type { Painter } from '../../render/painter.ts';
import { RecordTexture } from '../../render/record-texture.ts';
import type { Renderer } from '../../render/renderer.ts';
import { shapeShader } from '../../render/shape-shader.ts';
import { spriteShader } from '../../render/sprite-shader.ts';
import type { Player } from '../player.ts';
import type { FrameReport } from '../reports.ts';
import type { Addition } from '../screen/frame-loop.ts';

type Draw = (marks: Marks, report: FrameReport) => void;

/** The marks of all of a view's functions, in a small texture of their own. It is uploaded only when they have changed. */
class OwnMarks implements Addition {
  readonly draws = new Set<Draw>();
  private made?: { renderer: Renderer; layers: readonly string[]; writer: MarkWriter; texture: RecordTexture };
  private buffer = new ArrayBuffer(0);
  private last = '';
  /** The shapes of each layer, and then the sprites of each. */
  private batches: Batch[] = [];

  constructor(private readonly player: Player) {}

  advance(renderer: Renderer, report: FrameReport): boolean {
    const { game, screen } = this.player;
    const { writer, texture } = this.partsFor(renderer);
    // A further view may show them, so none is left out for being far from this one.
    const everywhere = { ...screen.sight, width: Infinity, height: Infinity };
    const sights = report.tuning.look.layers.map((layer) => layerSightOf(everywhere, game.view, layer));
    writer.clear(sights, screen.sight.width / screen.edges.width);
    if (!report.snapshot.isPreview) for (const draw of this.draws) draw(writer, report);

    const lists = [...writer.shapes, ...writer.marks];
    const out = new Records(
      (this.buffer = fitBuffer(
        this.buffer,
        lists.reduce((sum, { count }) => sum + count, 0),
      )),
    );
    let records = 0;
    this.batches = lists.map(({ count, records: own }, index) => {
      const { x, y } = sights[index % sights.length];
      out.copyFrom(own.words, count, records);
      return { first: (records += count) - count, count, originX: x, originY: y };
    });
    const now = `${this.batches.map(({ count }) => count)} ${out.words.subarray(0, records * RECORD_WORDS)}`;
    if (now === this.last || renderer.isLost) return false;
    this.last = now;
    if (records > 0) renderer.kit.gpu.initTexture(texture.update(out.words, records));
    return true;
  }

  adorn({ meshes, kit: { atlas } }: Painter, shots: readonly LayerShot[]): void {
    const { texture } = this.made!;
    this.batches.forEach((batch, index) => {
      const view = shots[index % shots.length];
      if (batch.count === 0) return;
      const { tints, blend } = view.look;
      const mesh =
        index < shots.length
          ? meshes.of('own shapes', view.layer, view, (uniforms) => shapeShader(uniforms, texture))
          : meshes.of('own marks', view.layer, view, (uniforms, isLight) =>
              spriteShader(uniforms, texture, { atlas, isLight, tints }),
            );
      mesh.show(batch, batch.count, blend, view);
    });
  }

  /** New art and a lost GPU each bring another renderer, and a hot reload may bring other layers. */
  private partsFor(renderer: Renderer) {
    const { layers } = this.player.game.vocabulary;
    if (this.made?.renderer === renderer && this.made.layers === layers) return this.made;
    const { frames } = this.player.screen.graphics.art.manifest;
    const numbered = (names: readonly string[]) => new Map(names.map((name, index) => [name, index]));
    const [layerNumbers, frameNumbers] = [numbered(layers), numbered(frames.map(({ name }) => name))];
    const writer = new MarkWriter({
      layers: layers.length,
      tallest: 1,
      layerOf: (name) => lookUp('layer', name, layerNumbers),
      frameOf: (name) => lookUp('frame', name, frameNumbers),
      sizeOf: (frame) => frames[frame],
    });
    const texture = this.made?.renderer === renderer ? this.made.texture : new RecordTexture(false);
    this.last = '';
    return (this.made = { renderer, layers, writer, texture });
  }
}

/**
 * Draws the view's own marks in each frame, with no trip to the worker: a selection box, or a building's ghost. They lie over all
 * else on their layer, until the returned function is called.
 */
export function drawMarks(player: Player, draw: (marks: Marks, report: FrameReport) => void): () => void {
  const { additions } = player.screen.loop;
  const own = [...additions].find((each) => each instanceof OwnMarks) ?? new OwnMarks(player);
  additions.add(own);
  own.draws.add(draw);
  return () => own.draws.delete(draw);
}
