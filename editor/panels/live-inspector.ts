import { colorNumber } from '../../engine/config/values.ts';
import { isCoded } from '../../engine/formats/field-values.ts';
import type { Corner } from '../../engine/formats/outlines.ts';
import { element, setText } from '../../engine/page/element.ts';
import { hexOf } from '../scene/field-values.ts';
import { cornerOf, pointOf } from '../scene/solids.ts';
import type { Session } from '../session/session.ts';
import { button, setPressed } from '../ui/buttons.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import type { LiveTool } from '../viewport/live-tool.ts';
import { fieldRows, NONE } from './entity-fields.ts';

/** The fields of one entity in the running game, as they change. */
export class LiveInspector {
  readonly root: HTMLElement;
  private readonly title = element('strong');
  private readonly empty = element('p', { class: 'ef-empty' });
  private readonly follow: HTMLButtonElement;
  private readonly actions: HTMLElement;
  private readonly sheet: PropertySheet;
  private builtFor?: string;

  constructor(
    private readonly session: Session,
    private readonly live: LiveTool,
    host: SheetHost,
  ) {
    this.sheet = new PropertySheet(host, 'field');
    const toggleFollowing = () => {
      live.isFollowing = !live.isFollowing;
      this.refresh();
    };
    this.follow = button('Follow', toggleFollowing, 'Keep the camera on it');
    const keep = button('Keep', () => live.keep(), 'Write what you changed of it into the scene');
    this.actions = element(
      'div',
      { class: 'ef-strip' },
      this.follow,
      keep,
      button('Delete', () => live.destroy(), 'Remove it from the running game'),
    );
    this.root = element(
      'section',
      { class: 'ef-pane' },
      element('header', { class: 'ef-strip' }, this.title),
      this.actions,
      this.empty,
      this.sheet.root,
    );
  }

  refresh(): void {
    const { watched, watching, isFollowing } = this.live;
    if (watched?.kind !== this.builtFor) this.build(watched?.kind);
    this.empty.hidden = !(this.actions.hidden = !watched);
    setText(
      this.title,
      watched ? `${watched.id ?? watched.kind} · ${watched.id ? `${watched.kind}, ` : ''}live` : 'Nothing selected',
    );
    setText(
      this.empty,
      watching
        ? 'It is gone.'
        : 'Choose the Select tool and click an entity, to watch and change it while the game runs.',
    );
    setPressed(this.follow, isFollowing);
    this.sheet.refresh();
  }

  private build(kind?: string): void {
    const { sheet, live } = this;
    const work = this.session.scene;
    const { sprites } = work.game.vocabulary;
    sheet.clear();
    this.builtFor = kind;
    for (const { folder, field, ...row } of kind ? fieldRows(work.run, [kind], false) : []) {
      const { key } = row;
      if (key === 'tint')
        sheet.add(['look'], {
          key: 'sprite',
          label: 'sprite',
          widget: { type: 'choice', options: sprites },
          read: () => live.watched?.sprite,
          write: (sprite) => live.change({}, String(sprite)),
        });
      sheet.add([folder], {
        ...row,
        read() {
          const value = live.watched?.values[key];
          if (typeof value === 'object') return value.map(cornerOf);
          return key === 'tint' ? hexOf(Number(value ?? 0)) : field.name === 'sceneName' ? value || NONE : value;
        },
        write(value) {
          if (field.name === 'path') return live.change({ [key]: (value as Corner[]).map(pointOf) });
          if (isCoded(field))
            return live.change({ [key]: field.name === 'sceneName' && value === NONE ? '' : String(value) });
          live.change({ [key]: String(value).startsWith('#') ? colorNumber(String(value)) : work.resolve(value) });
        },
      });
    }
  }
}
