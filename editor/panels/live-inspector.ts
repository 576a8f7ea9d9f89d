import { colorNumber } from '../../engine/config/values.ts';
import { type LiveValue, isCoded } from '../../engine/formats/field-values.ts';
import type { Corner } from '../../engine/formats/outlines.ts';
import { parseNumber } from '../../engine/config/typed-text.ts';
import type { DataRoot, DataStep } from '../../engine/formats/events.ts';
import { nameOfRoot, placeOf } from '../../engine/protocol/data-nodes.ts';
import { roomIn } from '../../engine/protocol/room.ts';
import { element, setText } from '../../engine/page/element.ts';
import { ChangeAnswer } from '../plots/change-answer.ts';
import type { PlotPanel } from '../plots/plot-panel.ts';
import { type Choice, hasMean, isPlottable, meanChoice, variableChoice, withIndex } from '../plots/probe-choices.ts';
import { hexOf } from '../scene/field-values.ts';
import { cornerOf, pointOf } from '../scene/solids.ts';
import type { Session } from '../session/session.ts';
import { button, setPressed } from '../ui/buttons.ts';
import type { MenuItem } from '../ui/context-menu.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import { LINE_BREAK, toWords, NONE, type Binding, type Property } from '../ui/property.ts';
import type { LiveTool } from '../viewport/live-tool.ts';
import { fieldRows, inPlainTerms } from './entity-fields.ts';

const withLineBreaks = (typed: string) => typed.replaceAll(LINE_BREAK, '\n');

/** The fields of one entity in the running game as they change, or with none chosen, the game's variables. */
export class LiveInspector {
  readonly root: HTMLElement;
  private readonly title = element('strong');
  private readonly empty = element('p', { class: 'ef-empty' });
  private readonly follow: HTMLButtonElement;
  private readonly actions: HTMLElement;
  private readonly fate: HTMLElement;
  private readonly answer: ChangeAnswer;
  private readonly sheet: PropertySheet;
  private builtFor?: string;
  /** What the watched entity was called when it was last seen. */
  private name = '';

  constructor(
    private readonly session: Session,
    private readonly live: LiveTool,
    private readonly plotPanel: PlotPanel,
    host: SheetHost,
  ) {
    this.sheet = new PropertySheet(host, 'field');
    this.holdWhileTyping();
    this.answer = new ChangeAnswer(session);
    const toggleFollowing = () => {
      live.isFollowing = !live.isFollowing;
      this.refresh();
    };
    this.follow = button('Follow', toggleFollowing, 'Keep the camera on it');
    this.actions = element(
      'div',
      { class: 'ef-strip' },
      this.follow,
      button('Write to scene', () => live.keep(), 'Write what you changed of it into the scene'),
      button('Delete', () => live.destroy(), 'Remove it from the running game'),
    );
    const askFate = () => this.ask({ label: this.name, probe: { of: 'field', handle: live.watching } });
    this.fate = element(
      'div',
      { class: 'ef-strip' },
      button('What destroyed it?', askFate, 'Go to the tick in which it went'),
      button('Show the variables', () => live.watch(0)),
    );
    const header = element('header', { class: 'ef-strip' }, this.title);
    this.root = element(
      'section',
      { class: 'ef-pane' },
      header,
      this.actions,
      this.empty,
      this.fate,
      this.answer.root,
      this.sheet.root,
    );
  }

  refresh(): void {
    const { watched, watching, isFollowing, isGone } = this.live;
    if (watching !== 0 && !watched && !isGone) return; // the worker has yet to answer
    const shape = watching === 0 ? '' : `${watched?.kind} ${this.session.project.sceneNames}`;
    if (shape !== this.builtFor) {
      this.sheet.clear();
      this.builtFor = shape;
      if (watched) this.addFields(watched.kind);
      else if (watching === 0) this.addVariables();
    }
    if (watched) this.name = watched.id ?? `${watched.kind} ${watched.handle % 1e4}`;
    this.empty.hidden = !(this.actions.hidden = !watched);
    this.fate.hidden = watched !== undefined || watching === 0;
    setText(
      this.title,
      watching === 0
        ? 'Variables'
        : watched
          ? `${watched.id ?? watched.kind} · ${watched.id ? `${watched.kind}, ` : ''}live`
          : this.name,
    );
    setText(
      this.empty,
      watching ? 'It is gone.' : 'To watch and change an entity, choose the Select tool and click it.',
    );
    setPressed(this.follow, isFollowing);
    this.answer.refresh();
    this.sheet.refresh();
  }

  /** An entry of a list is changed by its place, so the list must not move between the click and Enter. */
  private holdWhileTyping(): void {
    const { run, notices } = this.session;
    let isHeld = false;
    const isEntry = (target: EventTarget | null) => target instanceof Element && target.matches('.ef-data input');
    this.sheet.root.addEventListener('focusin', ({ target }) => {
      if (!isEntry(target) || !run.snapshot.running || roomIn(run.snapshot)) return;
      isHeld = true;
      void notices.attempt(() => run.pause());
    });
    this.sheet.root.addEventListener('focusout', ({ relatedTarget }) => {
      if (!isHeld || isEntry(relatedTarget)) return;
      isHeld = false;
      void notices.attempt(() => run.resume());
    });
  }

  private ask(given: Choice): void {
    const { session } = this;
    void session.notices.attempt(async () => {
      const choice = await withIndex(given, session);
      if (choice) await session.search.ask(choice.probe, choice.label);
    });
  }

  private plotItem(label: string, choice: () => Choice, pausesAt?: 'change'): MenuItem {
    return { label, run: () => void this.session.notices.attempt(() => this.plotPanel.add(choice(), pausesAt)) };
  }

  private menuOf(choice: () => Choice, isNumber: boolean, ...more: MenuItem[]): MenuItem[] {
    const plots = [this.plotItem('Plot', choice), ...more, this.plotItem('Pause when it changes', choice, 'change')];
    return [{ label: 'Who changed this?', run: () => this.ask(choice()) }, ...(isNumber ? plots : [])];
  }

  private addVariables(): void {
    const { run } = this.session;
    for (const [key, type] of Object.entries(run.game.variables)) {
      const row = { key, label: toWords(key), menu: this.menuOf(() => variableChoice(key), isPlottable(type)) };
      const root = { variable: key };
      if (type === 'object' || type === 'data') this.addData([], row, () => root);
      else
        this.sheet.add([], {
          ...row,
          widget:
            type === 'boolean'
              ? { type: 'toggle' }
              : { type: 'field', parse: type === 'number' ? parseNumber : withLineBreaks },
          read: () => run.snapshot.inspection?.variables?.[key],
          write: (value) => this.live.changeData({ root, path: [], change: 'set', json: JSON.stringify(value) }),
        });
    }
    for (const feature of run.game.inspected) {
      const label = toWords(feature.replace(/^features\./, ''));
      this.addData(['features'], { key: feature, label, menu: [] }, () => ({ feature }));
    }
  }

  private addData(folder: string[], row: Pick<Property, 'key' | 'label' | 'menu'>, root: () => DataRoot): void {
    const { live, session } = this;
    const open = (path: DataStep[], entries?: number) => live.openData(placeOf(root(), path), entries);
    this.sheet.add(folder, {
      ...row,
      widget: { type: 'data', open, change: (change) => live.changeData({ root: root(), ...change }) },
      read: () => session.run.snapshot.inspection?.data[nameOfRoot(root())],
      write() {},
    });
  }

  private addFields(kind: string): void {
    const { sheet, live } = this;
    const work = this.session.scene;
    const addCompounds = () => {
      for (const field of work.game.vocabulary.compounds.get(kind)!.keys()) {
        const choice = (): Choice => ({
          label: `${field} of ${this.name}`,
          probe: { of: 'field', handle: live.watching, name: field },
        });
        const row = { key: field, label: toWords(field), menu: this.menuOf(choice, false) };
        this.addData(['fields'], row, () => ({ field, handle: live.watching }));
      }
    };
    const isOwn = ({ folder }: { folder: string }) => Number(folder === 'fields');
    const rows = fieldRows(work, [kind], false).sort((a, b) => isOwn(b) - isOwn(a));
    const firstCommon = rows.find((row) => !isOwn(row))!;
    for (const { folder, field, ...row } of rows) {
      const { key } = row;
      if (key === firstCommon.key) addCompounds();
      if (key === 'tint')
        sheet.add(['look'], {
          key: 'sprite',
          label: 'sprite',
          widget: { type: 'sprite', options: work.game.vocabulary.sprites },
          read: () => live.watched?.sprite,
          write: (sprite) => live.change({}, String(sprite)),
        });
      const binding: Binding = {
        read() {
          const value = live.watched?.values[key];
          if (typeof value === 'object') return value.map(cornerOf);
          return key === 'tint' ? hexOf(Number(value ?? 0)) : field.name === 'sceneName' ? value || NONE : value;
        },
        write(value, gesture) {
          const change = (own: LiveValue) => live.change({ [key]: own }, undefined, gesture);
          if (field.name === 'path') return change((value as Corner[]).map(pointOf));
          if (isCoded(field)) return change(field.name === 'sceneName' && value === NONE ? '' : String(value));
          change(String(value).startsWith('#') ? colorNumber(String(value)) : work.resolve(value));
        },
      };
      const choice = (): Choice => ({
        label: `${key} of ${this.name}`,
        probe: { of: 'field', handle: live.watching, name: key },
      });
      const menu = this.menuOf(
        choice,
        hasMean(key, field),
        this.plotItem(`Plot the mean of all ${kind}`, () => meanChoice(kind, key)),
      );
      sheet.add([folder], { ...row, ...inPlainTerms({ key, field }, binding), menu });
    }
  }
}
