import { lookUp } from '../../engine/config/input-error.ts';
import { recordingFormatOf, type SourceFile } from '../../engine/formats/source-file.ts';
import type { SceneFile } from '../documents/project.ts';
import { Saving } from '../documents/saving.ts';
import type { Session } from './session.ts';

const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

/** What the person does with files: new, open, save and restore. Each asks before it gives up any work. */
export class FileActions {
  constructor(
    private readonly session: Session,
    private readonly download: (file: SourceFile) => void,
  ) {}

  async open(name: string): Promise<void> {
    const { project, run } = this.session;
    if (!(await this.mayLeave())) return;
    // With no server to ask, the text that the page has will do.
    await project.inTurn(() => project.read(project.pathOf(name))).catch(() => {});
    if (!project.held(name) || project.held(name) === this.session.file) lookUp('scene', name, run.files.scenes);
    await this.switchTo(() => project.scene(name));
  }

  async createNew(): Promise<void> {
    const { project } = this.session;
    if (await this.mayLeave()) await this.switchTo(() => project.hold(project.newScene(project.freeName('untitled'))));
  }

  /** A scene, a replay or a saved game from a picker or a drop. Saving a scene over one of the same name asks first. */
  async openUpload(upload: SourceFile): Promise<void> {
    const { project, run } = this.session;
    if (recordingFormatOf(upload.text)) return run.openRecording(upload);
    const name = upload.path.replace(/(\.scene)?( \(\d+\))?\.json$/i, '');
    if (run.files.scenes.get(name)?.text === upload.text) return this.open(name);
    const file = project.newScene(name, upload.text, upload.path);
    if (await this.mayLeave(project.held(name))) await this.switchTo(() => project.hold(file));
  }

  /** Saves all unsaved work, and says how that went. If it fails, the work is still there. Resolves with whether it is saved. */
  async save(underNewName = false): Promise<boolean> {
    const { project, run, notices, surroundings } = this.session;
    const saving = new Saving(project, run, surroundings.dialogs);
    const done = () => listed(saving.written);
    try {
      await this.session.scene.settled();
      const isSaved = await project.inTurn(() => saving.save(this.session.file, underNewName));
      if (saving.written.length === 0) notices.tell(isSaved ? 'Nothing has changed.' : 'Not saved.');
      else if (!project.disk.isReal) notices.tell(`Downloaded ${done()}, for the game's folder.`);
      else notices.tell(`Saved ${done()}${isSaved ? '' : ', and nothing else'}.`);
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
    // The session itself follows the open scene. This is a level that the game has gone on to.
    const { runningScene, file: open } = this.session;
    if (isNews && runningScene !== open.name && path === project.pathOf(runningScene)) await this.session.restart();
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
      const scene = files.find((file) => file !== project.tuning) as SceneFile | undefined;
      if (scene && !files.includes(session.file)) await session.open(scene);
      else if (files.length > 0 && !session.isEditing) await session.restart();
    }
  }

  private downloadUnsaved(): void {
    const { project, file: open } = this.session;
    const unsaved = project.files.filter((file) => file.isUnsaved || (file === open && file.isNew));
    for (const file of unsaved.length > 0 ? unsaved : [open]) this.download(file.edited);
  }

  /** Whether the open scene's unsaved work, and that of one other, is saved or may be given up. */
  private async mayLeave(other?: SceneFile): Promise<boolean> {
    const { file, surroundings } = this.session;
    const unsaved = [...new Set([file, other ?? file])].filter(({ isUnsaved }) => isUnsaved);
    if (unsaved.length === 0) return true;
    const text = `${listed(unsaved.map(({ name }) => `"${name}"`))} ${unsaved.length > 1 ? 'have' : 'has'} unsaved changes.`;
    const answer = await surroundings.dialogs.ask('Save your changes?', text, ['Save', 'Discard', 'Cancel']);
    return answer === 'Discard' || (answer === 'Save' && (await this.save()));
  }

  private async switchTo(next: () => SceneFile): Promise<void> {
    const { session } = this;
    session.project.release(session.file);
    await session.open(next());
  }
}
