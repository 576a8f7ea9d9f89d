import { InputError } from '../../engine/config/input-error.ts';
import { recordingFormatOf, type SourceFile } from '../../engine/formats/source-file.ts';
import type { SceneFile } from '../documents/project.ts';
import { Saving } from '../documents/saving.ts';
import { readSceneName, moveScene, linksTo } from '../documents/scene-names.ts';
import type { Session } from './session.ts';

const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

/** What the person does with files: new, open, rename, delete, save and restore. A scene that is left keeps its unsaved work. */
export class FileActions {
  constructor(
    private readonly session: Session,
    private readonly download: (file: SourceFile) => void,
  ) {}

  async open(name: string): Promise<void> {
    const { session } = this;
    const { project } = session;
    // With no server to ask, the text that the page has will do.
    await project.inTurn(() => project.read(project.held(name)?.path ?? project.pathOf(name))).catch(() => {});
    await session.scene.settled();
    await session.open(project.scene(name));
  }

  async createNew(): Promise<void> {
    const { project } = this.session;
    await this.session.open(project.hold(project.newScene(project.freeName('untitled'))));
  }

  /** Renames the open scene. */
  async rename(): Promise<void> {
    const { project, run, history, file, surroundings } = this.session;
    const from = file.name;
    if (file.isStandIn) throw new InputError(file.document.refusal()!);
    const name = await surroundings.dialogs.askText('Rename the scene', 'Name', from, 'Rename', (typed) => {
      const plain = readSceneName(typed);
      if (plain !== from && !project.isFree(plain, file)) throw new InputError(`The name "${plain}" is taken.`);
      return plain;
    });
    if (name === undefined || name === from) return;
    const links = this.countLinks(from);
    moveScene(project, run, history, file, name);
    this.tellOfMove(from, `Renamed it to "${name}"${links && `, with ${links} to it`}.`);
  }

  /** Deletes the open scene, and opens another. */
  async remove(): Promise<void> {
    const { project, run, history, file } = this.session;
    if (project.sceneNames.length < 2) throw new InputError('A game needs at least one scene.');
    const links = this.countLinks(file.name);
    moveScene(project, run, history, file);
    await this.session.leaveIfRemoved();
    this.tellOfMove(file.name, `Deleted "${file.name}"${links && `, and emptied ${links} to it`}.`);
  }

  /** A scene, a replay or a saved game from a picker or a drop. Saving a scene over one of the same name asks first. */
  async openUpload(upload: SourceFile): Promise<void> {
    const { project, run } = this.session;
    if (recordingFormatOf(upload.text)) return run.openRecording(upload);
    const name = upload.path.replace(/(\.scene)?( \(\d+\))?\.json$/i, '');
    if (run.files.scenes.get(name)?.text === upload.text) return this.open(name);
    const file = project.newScene(name, upload.text, upload.path);
    if (await this.mayReplace(project.held(name))) await this.session.open(project.hold(file));
  }

  /** Saves all unsaved work, and says how that went. If it fails, the work is still there. Resolves with whether it is saved. */
  async save(underNewName = false): Promise<boolean> {
    const { project, run, notices, surroundings } = this.session;
    const saving = new Saving(project, run, surroundings.dialogs);
    const done = () => listed(saving.written);
    const known = run.files.scenes;
    try {
      await this.session.scene.settled();
      const isSaved = await project.inTurn(() => saving.save(this.session.file, underNewName));
      for (const name of run.files.scenes.keys()) if (!known.has(name)) await this.session.offerToRun(name);
      const gone = saving.deleted.length > 0 ? ` Deleted ${listed(saving.deleted)}.` : '';
      if (saving.written.length === 0) notices.tell(gone.trim() || (isSaved ? 'Nothing has changed.' : 'Not saved.'));
      else if (!project.disk.isReal) notices.tell(`Downloaded ${done()}, for the game's folder.`);
      else notices.tell(`Saved ${done()}${isSaved ? '' : ', and nothing else'}.${gone}`);
      return isSaved;
    } catch (error) {
      const opening = saving.written.length > 0 ? `Only ${done()} was saved.` : 'Not saved.';
      notices.warn(`${opening} ${(error as Error).message} Your changes are still here.`, {
        label: 'Download instead',
        run: () => this.downloadUnsaved(),
      });
      return false;
    }
  }

  /** The dev server says that one of the game's files changed. */
  async followDisk(path: string): Promise<void> {
    const { project, notices } = this.session;
    const isNews = await project.inTurn(() => project.read(path));
    const file = project.files.find((each) => each.path === path);
    const name = file?.name ?? project.sceneAt(path);
    const { runningScene, file: open } = this.session;
    if (isNews && name !== undefined && project.sceneNames.includes(name)) {
      // The session itself starts the open scene again.
      if (name !== runningScene) await this.session.offerToRun(name);
      else if (name !== open.name) await this.session.restart();
    }
    const fault = isNews && name !== undefined ? project.faultOf(name) : undefined;
    if (fault) notices.warn(fault);
    if (isNews && file && file.problem === undefined && !file.isDisputed && !file.wasDeleted)
      notices.tell(`Reloaded ${path}${file.isUnsaved ? ', with your edits on top' : ''}.`);
  }

  /** Offers back the work that a reload or a crash cut off. */
  async offerDrafts(): Promise<void> {
    const { session } = this;
    const { project, drafts, surroundings } = session;
    for (const leftover of await drafts.leftovers().catch(() => [])) {
      const what = listed(leftover.names.map((name) => (name === undefined ? 'the tuning' : `"${name}"`)));
      const text = `There are changes to ${what}, from ${new Date(leftover.at).toLocaleString()}, that were never saved.`;
      const answer = await surroundings.dialogs.ask('Restore unsaved work?', text, ['Restore', 'Discard', 'Later']);
      if (answer === 'Later') continue;
      const files = answer === 'Restore' ? (await leftover.load()).map((draft) => project.restore(draft)) : [];
      await leftover.discard();
      const scene = project.scenes.find((file) => files.includes(file));
      if (session.file.isRemoved) await session.leaveIfRemoved();
      else if (scene && !files.includes(session.file)) await session.open(scene);
      else if (files.length > 0 && !session.isEditing) await session.restart();
    }
  }

  private downloadUnsaved(): void {
    const { project, file: open } = this.session;
    const unsaved = [project.tuning, ...project.scenes].filter(
      (file) => file.isUnsaved || (file === open && file.isNew),
    );
    for (const file of unsaved.length > 0 ? unsaved : [open]) this.download(file.edited);
  }

  /** Whether a scene's unsaved work is saved or may be given up. */
  private async mayReplace(file?: SceneFile): Promise<boolean> {
    if (!file?.isUnsaved) return true;
    const { dialogs } = this.session.surroundings;
    const answer = await dialogs.ask('Save your changes?', `"${file.name}" has unsaved changes.`, [
      'Save',
      'Discard',
      'Cancel',
    ]);
    return answer === 'Discard' || (answer === 'Save' && (await this.save()));
  }

  /** The links to a scene in words, such as `the 3 links`, or an empty text if there are none. */
  private countLinks(name: string): string {
    const { length } = [...linksTo(this.session.project, this.session.run, name).values()].flat();
    return length === 0 ? '' : length === 1 ? 'the link' : `the ${length} links`;
  }

  private tellOfMove(oldName: string, outcome: string): void {
    const { notices, run } = this.session;
    if (oldName !== run.game.firstScene) return notices.tell(`${outcome} The files change when you save.`);
    notices.warn(`${outcome} The game starts with "${oldName}": name another as \`scene\` in its defineGame.`);
  }
}
