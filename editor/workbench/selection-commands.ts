import { valueAt } from '../documents/json-values.ts';
import { askForId, onlyKindOf, askForPrefab } from '../panels/naming.ts';
import { copy, duplicate, paste, remove, reorder } from '../scene/commands.ts';
import type { Point } from '../scene/geometry.ts';
import { type ItemFlag, flagItems } from '../scene/item-flags.ts';
import type { Session } from '../session/session.ts';
import { showMenu } from '../ui/context-menu.ts';

/** The commands on the selection, for the keys and the context menu alike. */
export class SelectionCommands {
  /** What was copied since this window last got the focus. Reading it back needs no permission, as the clipboard would. */
  private copied?: string;

  constructor(
    private readonly session: Session,
    private readonly returnFocus: () => void,
    signal: AbortSignal,
  ) {
    addEventListener('blur', () => (this.copied = undefined), { signal });
  }

  /** Returns the text for the clipboard. */
  copy(): string {
    return (this.copied = copy(this.session.scene));
  }

  /** Returns the text for the clipboard, or nothing if all is locked. */
  cut(): string | undefined {
    const { scene } = this.session;
    const unlocked = scene.unlocked();
    const text = unlocked.length > 0 ? (this.copied = copy(scene, unlocked)) : undefined;
    this.remove('cut');
    return text;
  }

  remove(label?: string): void {
    const remark = remove(this.session.scene, label);
    if (remark) this.session.notices.tell(remark);
  }

  /** Pastes go to `point`, if there is one. */
  showMenu(event: MouseEvent, point?: Point): void {
    const { scene, notices } = this.session;
    const [isEmpty, isLocked] = [scene.selection.size === 0, scene.unlocked().length === 0];
    const item = (label: string, keys: string, isDisabled: boolean, action: () => unknown) => ({
      ...{ label, keys, isDisabled },
      run: () => void notices.attempt(action),
    });
    const { document, selection } = scene;
    const flagItem = (flag: ItemFlag, verb: string, opposite: string) => {
      const isOn =
        !isEmpty && [...selection].every((itemIndex) => valueAt(document.items[itemIndex]!.data, ['editor', flag]));
      return item(isOn ? opposite : verb, '', isEmpty, () => flagItems(document, selection, flag, !isOn));
    };
    const share = (text?: string) => text && navigator.clipboard.writeText(text);
    const groups = [
      [
        item('Cut', 'Ctrl+X', isLocked, () => share(this.cut())),
        item('Copy', 'Ctrl+C', isEmpty, () => share(this.copy())),
        item('Paste', 'Ctrl+V', false, async () =>
          paste(scene, this.copied ?? (await navigator.clipboard.readText()), point),
        ),
        item('Duplicate', 'Ctrl+D', isEmpty, () => duplicate(scene)),
        item('Delete', 'Delete', isLocked, () => this.remove()),
      ],
      [
        item('Rename…', 'F2', selection.size !== 1, () => askForId(scene)),
        item('Make prefab…', '', onlyKindOf(scene) === undefined, () => askForPrefab(scene)),
        flagItem('hidden', 'Hide', 'Show'),
        flagItem('locked', 'Lock', 'Unlock'),
      ],
      [
        item('Bring to front', ']', isLocked, () => reorder(scene, 'front')),
        item('Send to back', '[', isLocked, () => reorder(scene, 'back')),
      ],
    ];
    showMenu(event, groups, this.returnFocus);
  }
}
