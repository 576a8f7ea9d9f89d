// Renaming and deleting a scene, with the links to it. Both are undo steps, and reach the disk with the next save.
import { InputError } from '../../engine/config/input-error.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { type Exit, exitFieldsOf } from '../scene/scene-exits.ts';
import type { History } from './history.ts';
import type { Project, SceneFile } from './project.ts';

const SCENE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,79}$/u;

/** A name as the person typed it, perhaps with its file's ending. */
export function readSceneName(typed: string): string {
  const name = typed.trim().replace(/(\.scene)?\.json$/, '');
  if (!SCENE_NAME.test(name)) throw new InputError('Use up to 80 letters, digits, spaces, dots and dashes.');
  return name;
}

/** The links to a scene, in each scene that has any. */
export function linksTo(project: Project, run: RunPort, target: string): Map<SceneFile, Exit[]> {
  const fields = exitFieldsOf(run.game.vocabulary);
  const mayLink = (name: string) =>
    project.held(name) || fields.some((field) => project.sourceOf(name).text.includes(field));
  const links = project.sceneNames
    .filter(mayLink)
    .map((name) => project.scene(name))
    .map((file) => [file, file.document.exits.all().filter(({ scene }) => scene === target)] as const);
  return new Map(links.filter(([, exits]) => exits.length > 0));
}

/** With no new name, it deletes the scene, and the links to it lead nowhere. */
export function moveScene(project: Project, run: RunPort, history: History, file: SceneFile, newName?: string): void {
  const oldName = file.name;
  const links = linksTo(project, run, oldName);
  let linkedTo = oldName;
  function moveTo(wanted?: string): void {
    // The disk may have gained a file of that name since.
    const name = wanted === undefined || project.isFree(wanted, file) ? wanted : project.freeName(wanted);
    if (file.isNew) file.path = project.pathOf(name ?? file.name);
    file.setPlace(name ?? file.name, name === undefined);
    for (const [{ document }, exits] of links)
      document.exits.redirect(
        exits.map((exit) => ({ ...exit, scene: linkedTo })),
        name ?? '',
      );
    linkedTo = name ?? '';
  }
  moveTo(newName);
  history.add({
    label: newName === undefined ? `delete the scene "${oldName}"` : `rename the scene "${oldName}"`,
    owner: file,
    undo: () => moveTo(oldName),
    redo: () => moveTo(newName),
  });
}
