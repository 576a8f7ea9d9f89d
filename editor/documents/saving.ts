// Save: every file with unsaved work, or none. Its questions and checks all come before the first write.
import type { GameFiles } from '../../engine/assets/game-files.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { NewerVersionError } from '../../engine/formats/json-document.ts';
import { EMPTY_SCENE } from '../../engine/formats/scene-text.ts';
import { NotTextError, type SourceFile } from '../../engine/formats/source-file.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { ProjectFile } from './project-file.ts';
import type { Project, SceneFile } from './project.ts';
import { readSceneName } from './scene-names.ts';
import { Conflict, type Dialogs } from './surroundings.ts';

/** The most conflicts that a question names. */
const MOST_NAMED = 5;

/** The person called it off. */
class Cancelled extends Error {}

interface Target {
  file: ProjectFile;
  name?: string;
  path: string;
  /** What the disk must hold there. */
  base: string | null;
}

/** One press of Save. */
export class Saving {
  /** The paths that it has written. */
  readonly written: string[] = [];
  /** The paths that it has deleted, and those that it is still to, each with what it must hold. */
  readonly deleted: string[] = [];
  private readonly obsolete = new Map<string, { name: string; base: string }>();
  /** The names that were chosen for files, which a second attempt does not ask for again. */
  private readonly names = new Map<ProjectFile, string>();

  constructor(
    private readonly project: Project,
    private readonly run: RunPort,
    private readonly dialogs: Dialogs,
  ) {}

  /** Saves the open scene too if it has no file yet, or is to get a new name. Resolves with false if it was called off. */
  async save(open: SceneFile, underNewName: boolean): Promise<boolean> {
    const { project } = this;
    try {
      for (const file of project.scenes)
        if (file === open ? file.isNew || underNewName : file.isNew && file.isUnsaved) await this.askName(file);
      for (const file of project.files) if (file.onDisk !== null) await project.read(file.path);
      await this.attempt();
      return true;
    } catch (error) {
      if (error instanceof Cancelled) return false;
      throw error;
    }
  }

  /** A file that changes on disk meanwhile is read again, and what is left is tried anew. */
  private async attempt(): Promise<void> {
    const { project } = this;
    const targets = [];
    for (const file of [project.tuning, ...project.scenes]) targets.push(...(await this.targetOf(file)));
    for (const { name, savedName, path, onDisk, isRemoved } of project.files)
      if (onDisk !== null && (isRemoved || name !== savedName))
        this.obsolete.set(path, { name: savedName!, base: onDisk });
    for (const { path } of targets) this.obsolete.delete(path);
    const writes = targets.map((target) => ({
      ...target,
      text: target.file.edited.text,
      finish: target.file.beginSave(),
    }));
    await this.refuseWhatCannotLoad(writes);
    const { firstScene } = this.run.game;
    if ([...this.obsolete.values()].some(({ name }) => name === firstScene)) {
      const text = `The game starts with "${firstScene}", and will not start until its defineGame names another as \`scene\`.`;
      await this.confirm('Save anyway?', text, ['Save']);
    }
    for (const { file, name, path, text, base, finish } of writes) {
      try {
        await project.disk.write({ path, text }, base);
      } catch (error) {
        if (!(error instanceof Conflict) || !(await project.read(path))) throw error;
        return this.attempt();
      }
      finish({ path, text }, name);
      project.noteWritten(file);
      this.names.delete(file);
      this.written.push(path);
    }
    await this.deleteObsolete();
  }

  /** It comes last, so that a failure leaves a file too many and none too few. */
  private async deleteObsolete(): Promise<void> {
    const { project } = this;
    for (const [path, { base }] of this.obsolete) {
      await project.disk.delete(path, base);
      await project.read(path);
      this.deleted.push(path);
    }
  }

  private async askName(file: ProjectFile): Promise<void> {
    const name = await this.dialogs.askText('Save the scene as', 'Name', file.name!, 'Save', (typed) => {
      const plain = readSceneName(typed);
      const others = this.project.files.filter(
        (other) => other !== file && [other.name, other.savedName].includes(plain),
      );
      if (others.some(({ isUnsaved }) => isUnsaved) || [...this.names.values()].includes(plain))
        throw new InputError(`"${plain}" has unsaved changes of its own.`);
      return plain;
    });
    if (name === undefined) throw new Cancelled();
    this.names.set(file, name);
  }

  /** Where a file goes, once the person has settled what the disk has there. Nothing if it needs no writing. */
  private async targetOf(file: ProjectFile): Promise<Target[]> {
    const { project, run } = this;
    const name = this.names.get(file) ?? file.name;
    if (name !== undefined && (name !== file.savedName || file.isNew)) {
      if (file.name !== file.savedName && !file.wasDeleted) await this.settle(file);
      const path = project.pathOf(name);
      const base = project.disk.isReal ? (run.files.scenes.get(name)?.text ?? null) : null;
      if (base !== null) await this.confirm('Save anyway?', `${path} exists already.`, ['Overwrite']);
      return [{ file, name, path, base }];
    }
    const isWanted = () => file.isUnsaved || this.names.has(file);
    if (isWanted()) await this.settle(file);
    return isWanted() ? [{ file, name, path: file.path, base: file.onDisk }] : [];
  }

  private async settle(file: ProjectFile): Promise<void> {
    const { path, problem } = file;
    if (file.wasDeleted) return void (await this.confirm('Save anyway?', `${path} was deleted.`, ['Save']));
    const names = file.conflicts().map((conflict) => conflict.filter((key) => key !== 'config').join(' › '));
    if (problem === undefined && names.length === 0) return;
    const listed =
      names.slice(0, MOST_NAMED).join(', ') +
      (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');
    const text =
      problem === undefined
        ? `Both you and something else changed this in ${path}: ${listed}. Overwrite keeps yours, and Load theirs takes the file's. All other changes of both stay.`
        : `${problem} Overwrite replaces the whole file with what the editor has.`;
    const fault = file.faultOnDisk();
    if (fault instanceof NewerVersionError || fault instanceof NotTextError) throw fault;
    const answers = fault ? ['Overwrite'] : ['Overwrite', 'Load theirs'];
    if ((await this.confirm('The file changed on disk', text, answers)) === 'Load theirs') file.takeTheirs();
  }

  private async confirm(title: string, text: string, answers: string[]): Promise<string> {
    const answer = await this.dialogs.ask(title, text, ['Cancel', ...answers]);
    if (answer === 'Cancel') throw new Cancelled();
    return answer;
  }

  /**
   * Starts each scene that the writes bear on, as the next visit would. A fault that they neither bring nor write again, such
   * as one in the game's code or in another scene, stops nothing. It asks about a capacity that they make too small.
   */
  private async refuseWhatCannotLoad(writes: (SourceFile & { name?: string })[]): Promise<void> {
    const { run } = this;
    const before: GameFiles = { ...run.files, tuning: this.project.tuning.saved };
    const after = { ...before, scenes: new Map(before.scenes) };
    for (const { name, path, text } of writes) {
      if (name === undefined) after.tuning = { path, text };
      else after.scenes.set(name, { path, text });
    }
    for (const { name } of this.obsolete.values()) after.scenes.delete(name);
    for (const [name, file] of after.scenes) {
      const isWritten = file !== before.scenes.get(name);
      if (!isWritten && after.tuning === before.tuning && this.obsolete.size === 0) continue;
      const check = (files: GameFiles, own: SourceFile) =>
        run.call('checkLoad', { ...files, scenes: new Map(files.scenes).set(name, own) }, name);
      const { fault, shortfalls } = await check(after, file);
      if (!fault && shortfalls.length === 0) continue;
      const earlier = await check(before, before.scenes.get(name) ?? { ...file, text: EMPTY_SCENE });
      if (fault && ((isWritten && fault.isInFile) || !earlier.fault))
        throw new InputError(`"${name}" would not load: ${fault.message}`);
      const news = shortfalls.filter((shortfall) => !earlier.shortfalls.includes(shortfall));
      if (news.length > 0)
        await this.confirm(
          'Save anyway?',
          `"${name}" would start with some of its entities missing. ${news.join(' ')}`,
          ['Save'],
        );
    }
  }
}
