import type { EditorAccess } from '../extensions.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import type { NextFigures } from '../scene/next-figures.ts';
import { mirrored } from '../scene/symmetry.ts';
import type { Pictures } from './pictures.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Viewport } from './viewport.ts';

/** What the editor's own tools are made with: all that a project's get, and the parts that are no promise to projects. */
export interface OwnAccess {
  editor: EditorAccess;
  work: EditedScene;
  pictures: Pictures;
  viewport: Viewport;
  settings: ToolSettings;
  next: NextFigures;
}

/** A place, and its copies while the tool has a symmetry. */
export function withCopies({ work, settings }: OwnAccess, point: Point) {
  return mirrored(work.world, settings.isSymmetric ? settings.symmetry : 'none', point).map(({ x, y }) => ({ x, y }));
}

/** An edge snaps to the grid's lines, also where a place would go to a cell's middle. */
export const snapEdge = ({ settings, viewport }: OwnAccess, point: Point) => settings.snap(point, viewport.pixel, true);
