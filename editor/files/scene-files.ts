import type { GameFiles } from '../../engine/assets/game-files.ts';
import { InputError } from '../../engine/config/input-error.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { EMPTY_SCENE } from '../../engine/formats/scene-text.ts';
import { download } from '../../engine/player/download.ts';
import { readUpload } from '../../engine/player/uploads.ts';
import type { GameDescription } from '../../engine/protocol/service.ts';
import type { History } from '../history.ts';
import { SceneDocument, type Edit } from '../scene/scene-document.ts';
import { ask, askText } from '../ui/dialogs.ts';
import { canSave, Conflict, readFromDisk, saveToDisk } from './disk.ts';
import { DraftKeeper, findDrafts } from './drafts.ts';

export interface SceneFilesHost {
  game: GameDescription;
  files: GameFiles;
  history: History;
  /** Another document is open now. */
  opened(): Promise<void>;
  /** Its name or its saved state changed. */
  changed(): void;
  warn(message: string): void;
}

/** Which scene is open, and its way to and from the disk: new, open, save, conflicts and drafts. */
export class SceneFiles {
  document!: SceneDocument;
  name!: string;
  /** What its file held when last read or written, or `null` if it has no file yet. */
  private onDisk: string | null = null;
  private savedVersion = 0;
  private draft?: DraftKeeper;
  private saving: Promise<unknown> = Promise.resolve();
  /** Where the game's scene files are. */
  readonly folder: string;

  constructor(
    private readonly host: SceneFilesHost,
    name: string,
  ) {
    const { path, text } = host.files.scenes.get(name)!;
    this.folder = path.slice(0, path.lastIndexOf('/') + 1);
    this.adopt(name, text, text);
  }

  get isUnsaved(): boolean {
    return this.document.version !== this.savedVersion;
  }

  get hasFile(): boolean {
    return this.onDisk !== null;
  }

  /** The scene as it is edited. */
  get file(): SourceFile {
    return { path: this.pathOf(this.name), text: this.document.text() };
  }

  async open(name: string): Promise<void> {
    if (!(await this.mayLeave())) return;
    const { path, text } = this.host.files.scenes.get(name)!;
    const fresh = (canSave() && (await readFromDisk(path).catch(() => null))) || text;
    await this.switchTo(name, fresh, fresh);
  }

  async createNew(): Promise<void> {
    if (await this.mayLeave()) await this.switchTo(this.freeName('untitled'), EMPTY_SCENE, null);
  }

  /** A file from a picker or a drop. Saving it over a scene of the same name asks first. */
  async openUpload(upload: File): Promise<void> {
    const { text } = await readUpload(upload);
    const name = upload.name.replace(/(\.scene)?( \(\d+\))?\.json$/i, '');
    const document = new SceneDocument({ path: upload.name, text }, this.host.game.vocabulary, this.host.history);
    if (await this.mayLeave())
      await this.switchTo(name, text, this.host.files.scenes.get(name)?.text === text ? text : null, document);
  }

  /** Returns the file that it wrote or downloaded, or nothing if there was no need or the person called it off. */
  async save(): Promise<SourceFile | undefined> {
    if (!this.hasFile) return this.saveAs();
    return this.isUnsaved ? this.write(this.name, () => this.onDisk) : undefined;
  }

  async saveAs(): Promise<SourceFile | undefined> {
    const name = await askText('Save the scene as', 'Name', this.name, 'Save', (typed) => {
      const plain = typed.trim().replace(/(\.scene)?\.json$/, '');
      if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,79}$/u.test(plain))
        throw new InputError('Use up to 80 letters, digits, spaces, dots and dashes.');
      return plain;
    });
    return name === undefined ? undefined : this.write(name, () => (name === this.name ? this.onDisk : null));
  }

  /** A scene file changed on disk. With nothing unsaved the change just appears; otherwise saving will ask. */
  async followDisk(name: string): Promise<void> {
    await this.saving;
    const path = this.pathOf(name);
    const text = await readFromDisk(path);
    if (text === null) return;
    this.host.files.scenes.set(name, { path, text });
    this.host.changed();
    if (name !== this.name || text === this.onDisk) return;
    if (this.isUnsaved) this.host.warn(`${path} changed on disk. Saving will ask which to keep.`);
    else await this.switchTo(name, text, text);
  }

  /** Offers back the work that a reload or a crash cut off. */
  async offerDrafts(): Promise<void> {
    for (const draft of await findDrafts(this.host.game.name).catch(() => [])) {
      const text = `"${draft.name}" has changes from ${new Date(draft.at).toLocaleString()} that were never saved.`;
      const answer = await ask('Restore unsaved work?', text, ['Restore', 'Discard', 'Later']);
      if (answer === 'Discard') await draft.discard();
      if (answer !== 'Restore' || !(await this.mayLeave())) continue;
      const { source, onDisk, edits } = await draft.load();
      this.adopt(draft.name, source, onDisk);
      const all: Edit = {
        items: new Map(edits.flatMap(({ items }) => [...items])),
        settings: edits.findLast(({ settings }) => settings)?.settings,
      };
      if (onDisk !== source) this.savedVersion = -1; // it was saved on the way, and no undo leads back to that
      this.document.commit('restore', all);
      await this.host.opened();
      return draft.discard();
    }
  }

  private pathOf(name: string): string {
    return `${this.folder}${name}.scene.json`;
  }

  private freeName(stem: string, number = 1): string {
    const name = number > 1 ? `${stem}-${number}` : stem;
    return this.host.files.scenes.has(name) ? this.freeName(stem, number + 1) : name;
  }

  private async mayLeave(): Promise<boolean> {
    if (!this.isUnsaved) return true;
    const answer = await ask('Save your changes?', `"${this.name}" has unsaved changes.`, [
      'Save',
      'Discard',
      'Cancel',
    ]);
    return answer === 'Discard' || (answer === 'Save' && (await this.save()) !== undefined);
  }

  private adopt(name: string, text: string, onDisk: string | null, parsed?: SceneDocument): void {
    const { game, history } = this.host;
    this.document = parsed ?? new SceneDocument({ path: this.pathOf(name), text }, game.vocabulary, history);
    [this.name, this.onDisk, this.savedVersion] = [name, onDisk, 0];
    history.clear();
    this.draft?.close();
    const state = () => ({ game: game.name, name: this.name, isUnsaved: this.isUnsaved, onDisk: this.onDisk });
    this.draft = new DraftKeeper(this.document, state, () =>
      this.host.warn("This browser can't keep unsaved work across a reload. Save often."),
    );
  }

  private switchTo(...adopted: Parameters<SceneFiles['adopt']>): Promise<void> {
    this.adopt(...adopted);
    return this.host.opened();
  }

  /** Saves take turns, so that each knows what the one before left on disk. */
  private write(name: string, expected: () => string | null): Promise<SourceFile | undefined> {
    const done = this.saving.then(async () => {
      const { document } = this;
      const { version } = document;
      const file = { path: this.pathOf(name), text: document.text() };
      if (!canSave()) download(file);
      else if (!(await this.writeToDisk(file, expected()))) return undefined;
      this.host.files.scenes.set(name, file);
      if (document === this.document) [this.name, this.onDisk, this.savedVersion] = [name, file.text, version];
      this.draft?.update();
      this.host.changed();
      return file;
    });
    this.saving = done.catch(() => {});
    return done;
  }

  private async writeToDisk(file: SourceFile, base: string | null): Promise<boolean> {
    try {
      await saveToDisk({ ...file, base });
      return true;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
    }
    const theirs = await readFromDisk(file.path);
    if (base === null || theirs === null) {
      const question = theirs === null ? `${file.path} was deleted.` : `${file.path} exists already.`;
      return (
        (await ask('Save anyway?', question, ['Cancel', theirs === null ? 'Save' : 'Overwrite'])) !== 'Cancel' &&
        this.writeToDisk(file, theirs)
      );
    }
    const answer = await ask(
      'The file changed on disk',
      `${file.path} was changed by something else since you opened it.`,
      ['Cancel', 'Overwrite', 'Load theirs'],
    );
    if (answer === 'Load theirs') await this.switchTo(this.name, theirs, theirs);
    return answer === 'Overwrite' && this.writeToDisk(file, theirs);
  }
}
