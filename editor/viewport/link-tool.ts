import type { EditorAccess, Tool, WorldPoint } from '../extensions.ts';
import { drawLink } from './level-overlay.ts';
import { INK } from './pen.ts';

/** The most of a selection from which an arrow follows the pointer. */
const MAX_ARROWS = 50;

/** Chooses the target of the selection's link by a click on it. It uses only what a project's tool may. */
export function createLinkTool(editor: EditorAccess, onChosen: (id: string) => void): Tool {
  /** Anything else there comes before what is selected. */
  function targetAt(point: WorldPoint): string | undefined {
    const [hits, selected] = [editor.at(point), new Set(editor.selected())];
    return hits.find((id) => !selected.has(id)) ?? hits[0];
  }

  return {
    press: () => ({
      end(point) {
        const target = targetAt(point);
        if (target !== undefined) onChosen(target);
      },
    }),
    draw(pen, pointer) {
      if (!pointer) return;
      const id = targetAt(pointer);
      const target = id === undefined ? undefined : editor.boxOf(id);
      if (target) pen.stroke(INK.link, () => pen.turnedBox(target), { width: 2 });
      for (const own of editor.selected().slice(0, MAX_ARROWS))
        drawLink(pen, editor.boxOf(own) ?? pointer, target ?? pointer);
    },
  };
}
