import { InputError, orInputError } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { NOT_TEXT, type SourceFile } from '../../engine/formats/source-file.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { Document } from './document.ts';
import type { Draft, Drafts } from './drafts.ts';
import { History } from './history.ts';
import { isSame, merge, valueAt, withValue, type Path } from './json-values.ts';

/** What a file needs to know of its sort, and of the project. */
export interface FileSort<Own extends Document> {
  /** The text of a file with nothing in it. */
  empty: string;
  /** Throws an InputError if the file is not valid. */
  open(file: SourceFile, history: History): Own;
  history: History;
  drafts: Drafts;
}

/** A scene or the tuning: its document, and how that stands to the file on disk. */
export class ProjectFile<Own extends Document = Document> {
  document!: Own;
  /** What the disk held when it was last read or written, or `null` for no file. */
  onDisk: string | null;
  /** Why the text on disk is not in the document: it is not valid, or does not go with the unsaved edits. */
  problem?: string;
  /** It had a file, and that is gone. */
  wasDeleted = false;
  /** The person has deleted the scene. Its file goes with the next save. */
  isRemoved = false;
  /** Undo steps may refer to it. */
  wasEdited = false;
  /** The scene's name on disk, which differs from `name` until a new name is saved. */
  savedName?: string;
  /** Hears of each edit, and when another document takes this one's place. */
  readonly onChange = new Listeners();
  readonly onReplace = new Listeners<[before: JsonObject]>();
  /** The text that the unsaved edits lie on top of. */
  private base: string;
  private disputed: Path[] = [];
  private standIn?: Own;
  /** The person deleted it, saved, and took that back. */
  private isRevived = false;
  private draft?: ReturnType<Drafts['keep']>;

  /** A text that is not valid gives an empty document and a `problem`. A file that `isNew` has no place on disk yet. */
  constructor(
    private readonly sort: FileSort<Own>,
    public path: string,
    public name: string | undefined,
    text: string | null,
    public isNew = false,
  ) {
    this.savedName = name;
    this.onDisk = isNew ? null : text;
    this.base = text ?? sort.empty;
    try {
      this.adopt(this.open(this.base));
    } catch (error) {
      if (isNew || !(error instanceof InputError)) throw error;
      [this.base, this.problem] = [sort.empty, error.message];
      this.adopt((this.standIn = this.open(sort.empty)));
      this.standIn.refusal = () =>
        this.isStandIn ? `${path} can't be edited here until its file is mended.` : undefined;
    }
  }

  get isUnsaved(): boolean {
    if (this.isRemoved) return this.onDisk !== null;
    return (
      this.document.isChanged ||
      this.wasDeleted ||
      (this.isRevived && this.onDisk === null) ||
      this.name !== this.savedName
    );
  }

  /** Whether the document is only an empty one in place of a file that could never be read. */
  get isStandIn(): boolean {
    return this.problem !== undefined && this.document === this.standIn && !this.document.isChanged;
  }

  /** The file as it is edited. */
  get edited(): SourceFile {
    return { path: this.path, text: this.document.isChanged ? this.document.text() : this.base };
  }

  /** The file without the unsaved edits. */
  get saved(): SourceFile {
    return { path: this.path, text: this.base };
  }

  /** The values that the disk changed too, and that the document still has otherwise. */
  conflicts(): Path[] {
    if (this.disputed.length === 0) return [];
    const [mine, theirs] = [this.document.tree(), this.open(this.base, new History()).tree()];
    return (this.disputed = this.disputed.filter((path) => !isSame(valueAt(mine, path), valueAt(theirs, path))));
  }

  /** Whether saving may have to ask about a change on disk. */
  get isDisputed(): boolean {
    return this.disputed.length > 0 && this.document.isChanged;
  }

  /** Takes in what the disk holds now. The unsaved edits stay on top of it. Returns whether that was news. */
  follow(text: string | null): boolean {
    if (this.isNew || (text === this.onDisk && this.problem === undefined)) return false;
    const isNews = text !== this.onDisk;
    if (this.onDisk === null) this.isRemoved = false; // another file has taken its place
    [this.onDisk, this.wasDeleted, this.problem] = [
      text,
      text === null && !this.isRemoved && (isNews || this.wasDeleted),
      undefined,
    ];
    if (text !== null && text !== this.base) this.rebase(text);
    this.draft?.update();
    this.onChange.tell();
    return isNews;
  }

  /** Gives the scene another name, deletes it or brings it back. It is no undo step. */
  setPlace(name: string, isRemoved: boolean): void {
    [this.isRevived, this.wasDeleted] = [!isRemoved && !this.isNew && this.onDisk === null, false];
    [this.name, this.isRemoved, this.wasEdited] = [name, isRemoved, true];
    if (this.isNew) this.savedName = name;
    this.draft?.update();
    this.onChange.tell();
  }

  /** Gives up the unsaved edits, as one step. */
  revert(): void {
    const saved = this.open(this.base, new History());
    this.document.commit('revert', this.document.editTo(saved.tree(), saved.ids()));
  }

  /** The disk holds something that is no text. */
  cannotFollow(problem: string): void {
    [this.onDisk, this.problem] = [NOT_TEXT, problem];
    this.onChange.tell();
  }

  /** The game's code has changed, so the text on disk may have become valid, or ceased to be. */
  checkAgain(): void {
    if (this.problem !== undefined) return void this.follow(this.onDisk);
    this.problem = this.faultOnDisk()?.message;
  }

  /** Gives way to the disk: in the conflicts, or with a `problem`, in everything. */
  takeTheirs(): void {
    if (this.problem !== undefined) return this.reset(this.onDisk!);
    const theirs = this.open(this.base, new History()).tree();
    const taken = this.conflicts().reduce(
      (all, path) => withValue(all, path, valueAt(theirs, path)),
      this.document.tree(),
    );
    // Taking a value away removes the section that this leaves empty, which their file may have.
    const tree = { ...Object.fromEntries(Object.entries(theirs).filter(([, value]) => isSame(value, {}))), ...taken };
    const trial = this.open(this.document.text(), new History());
    if (!this.fits(trial, () => trial.apply(trial.editTo(tree)))) return this.reset(this.base);
    this.document.commit('load theirs', this.document.editTo(tree));
    this.disputed = [];
  }

  /** Puts a draft's work on top of the document, as one step. Throws if the game no longer takes it. */
  restore({ source, base, edits, conflicts = [] }: Draft): void {
    const mine = this.open(source, new History());
    for (const edit of edits) mine.apply(edit);
    const next = this.open(this.edited.text, new History());
    const merged = this.problem === undefined && this.mergeInto(next, base, mine);
    if (merged) {
      // Another draft's work may lie in the document, and only the disk's is disputed.
      const onDisk = merge(
        this.open(base, new History()).tree(),
        mine.tree(),
        this.open(this.base, new History()).tree(),
      );
      this.disputed.push(...conflicts, ...onDisk.conflicts);
      return this.document.commit('restore', this.document.editTo(next.tree(), next.ids()));
    }
    this.problem ??= `${this.path} was changed in a way that does not go with the restored work.`;
    this.base = base;
    this.adopt(this.open(base));
    this.document.commit('restore', this.document.editTo(mine.tree(), mine.ids()));
  }

  /** Returns the function to call once the document, as it is now, has been written. */
  beginSave(): (file: SourceFile, name?: string) => void {
    const finish = this.document.beginSave();
    return ({ path, text }, name) => {
      finish();
      [this.path, this.name, this.savedName, this.base, this.onDisk] = [path, name, name, text, text];
      [this.isNew, this.wasDeleted, this.problem, this.disputed] = [false, false, undefined, []];
      this.draft?.update();
      this.onChange.tell();
    };
  }

  /** Its work is saved or given up. */
  close(): void {
    this.draft?.close();
    this.sort.history.forget(this.document, this);
  }

  /** Why the text on disk is not valid by itself. */
  faultOnDisk(): InputError | undefined {
    const opened = this.onDisk === null ? undefined : this.tryOpen(this.onDisk);
    return opened instanceof InputError ? opened : undefined;
  }

  private rebase(text: string): void {
    const theirs = this.tryOpen(text);
    if (theirs instanceof InputError) return void (this.problem = theirs.message);
    if (!this.document.isChanged) return this.reset(text, theirs);
    const next = this.open(text, new History());
    const conflicts = this.mergeInto(next, this.base, this.document);
    if (!conflicts)
      return void (this.problem = `${this.path} changed on disk, in a way that does not go with your edits.`);
    [this.base, this.disputed] = [text, [...this.disputed, ...conflicts]];
    this.adopt(theirs, () => theirs.apply(theirs.editTo(next.tree(), next.ids())));
  }

  /** Gives `target` the edits that lead from a text to `mine`. Returns the conflicts, or nothing if the result is not valid. */
  private mergeInto(target: Own, base: string, mine: Own): Path[] | undefined {
    let conflicts: Path[] | undefined;
    const isValid = this.fits(target, () => {
      const old = this.open(base, new History());
      const result = merge(old.tree(), mine.tree(), target.tree());
      const [ids, oldIds] = [mine.ids(), old.ids().filter((id) => mine.indexOf(id) !== undefined)];
      const isReordered = oldIds.some((id, at) => id !== ids[at]);
      target.apply(target.editTo(result.merged, isReordered ? ids : ids.slice(oldIds.length)));
      ({ conflicts } = result);
    });
    return isValid ? conflicts : undefined;
  }

  /** Whether a document is still a valid file after a change. */
  private fits(document: Own, change: () => void): boolean {
    return !(orInputError(() => (change(), this.open(document.text()))) instanceof InputError);
  }

  private reset(text: string, document = this.open(text)): void {
    [this.base, this.problem, this.disputed] = [text, undefined, []];
    this.adopt(document);
  }

  /** The old draft goes only once `prepare` has given the new one its edits. */
  private adopt(document: Own, prepare = () => {}): void {
    const { draft, document: earlier } = this;
    this.sort.history.forget(this.document);
    this.document = document;
    const state = () => ({
      name: this.savedName,
      newName: this.name === this.savedName ? undefined : this.name,
      isRemoved: this.isRemoved,
      isUnsaved: this.isUnsaved,
      isNew: this.isNew,
      conflicts: this.disputed,
      base: this.base,
    });
    this.draft = this.sort.drafts.keep(document, state);
    prepare();
    draft?.close();
    document.onEdit.add(() => ((this.wasEdited = true), this.onChange.tell()));
    if (earlier) this.onReplace.tell(earlier.settings);
    this.onChange.tell();
  }

  private open(text: string, history = this.sort.history): Own {
    return this.sort.open({ path: this.path, text }, history);
  }

  private tryOpen(text: string): Own | InputError {
    return orInputError(() => this.open(text));
  }
}
