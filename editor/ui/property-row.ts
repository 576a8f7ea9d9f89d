import type { Controller, GUI } from 'lil-gui';
import { inline } from '../../engine/formats/json-edit.ts';
import { element } from '../../engine/page/element.ts';
import { button } from './buttons.ts';
import { LINE_BREAK, MIXED, type Property } from './property.ts';
import { sliderScale, type SliderScale } from './slider-scale.ts';
import { TextField } from './text-field.ts';
import { type MenuItem, showMenu } from './context-menu.ts';
import { DataTree } from './data-tree.ts';
import { PointList } from './point-list.ts';
import { SpritePicker } from './sprite-picker.ts';

export interface RowHost {
  returnFocus(): void;
  /** A drag ended, so the next change is another undo step. */
  finishGesture(): void;
  /** A small picture of a frame or an animation, if there is one of that name. */
  pictureOf(sprite: string): HTMLCanvasElement | undefined;
}

function format(value: unknown): string {
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(value >= 1000 ? 7 : 5)));
  return typeof value === 'object'
    ? inline(value)
    : value === MIXED || value === undefined
      ? ''
      : String(value).replaceAll('\n', LINE_BREAK);
}

/** One property as a lil-gui controller, with a unit, a mark and a reset when changed, and room for a refusal. */
export class PropertyRow {
  readonly controller: Controller;
  /** What lil-gui edits: the value itself, a colour's swatch, or a slider's position. */
  private readonly model: { value: unknown } = { value: '' };
  private readonly scale?: SliderScale;
  private readonly resetButton = element('button', { type: 'button', class: 'ef-reset' }, '↺');
  private field?: TextField;
  /** A widget that lil-gui lacks. */
  private own?: { show(value: unknown): void };
  private refusal?: HTMLElement;
  private note?: HTMLElement;
  private shownNote?: string;
  private shown?: string;

  constructor(
    folder: GUI,
    readonly property: Property,
    private readonly host: RowHost,
  ) {
    const { label, unit, badge, help = '', widget } = property;
    if (widget.type === 'field' && widget.slider) this.scale = sliderScale(widget.slider);
    const controller = (this.controller = this.createController(folder));
    controller.name(label).onFinishChange(host.finishGesture);
    if (unit) controller.$name.append(' ', element('small', {}, unit));
    if (badge) controller.$name.append(' ', element('small', { class: 'ef-badge-text' }, badge));
    const { action } = property;
    if (action)
      controller.$widget.append(
        Object.assign(button(action.label, action.run, action.hint), { className: 'ef-row-action' }),
      );
    controller.domElement.title = help;
    controller.$widget.after(
      ...(property.reset || !property.menu ? [this.resetButton] : []),
      ...(property.menu ? [this.menuButton(property.menu)] : []),
    );
    if (property.isReadOnly) this.field!.input.readOnly = true;
    this.resetButton.addEventListener('click', (event) => {
      event.preventDefault(); // a switch's row is a label, which would pass the click on
      this.attempt(() => property.reset?.());
    });
  }

  refresh(): void {
    const { property, controller, scale } = this;
    const { widget } = property;
    const value = property.read();
    const isChanged = property.isChanged?.() ?? false;
    const resetLabel = property.resetLabel?.() ?? `Revert ${property.label}`;
    this.refreshNote();
    const shown = `${format(value)} ${value === MIXED} ${isChanged} ${resetLabel}`;
    if (shown === this.shown) return;
    this.shown = shown;
    this.refuse();
    this.own?.show(value);
    if (widget.type === 'color') this.model.value = value === MIXED ? '#808080' : widget.swatch(value);
    else if (widget.type === 'toggle') this.model.value = value !== MIXED && Boolean(value);
    else this.model.value = scale ? scale.toPosition(Number(format(value))) : value === MIXED ? 'mixed' : format(value);
    controller.updateDisplay();
    const box = controller.$widget.querySelector<HTMLInputElement>('input[type=checkbox]');
    if (box) box.indeterminate = value === MIXED;
    if (this.field)
      this.field.input.placeholder = value === MIXED ? 'mixed' : ('placeholder' in widget && widget.placeholder) || '';
    this.field?.refresh();
    controller.domElement.classList.toggle('ef-changed', isChanged);
    this.resetButton.title = this.resetButton.ariaLabel = resetLabel;
  }

  private menuButton(items: MenuItem[]): HTMLElement {
    const open = (event: MouseEvent) => {
      event.preventDefault();
      const { left, bottom } = made.getBoundingClientRect();
      showMenu({ clientX: left, clientY: bottom }, [items], this.host.returnFocus);
    };
    const made = element(
      'button',
      { type: 'button', class: 'ef-more', 'aria-label': `More for ${this.property.key}` },
      '⋯',
    );
    made.addEventListener('click', open);
    made.style.visibility = items.length > 0 ? '' : 'hidden'; // it keeps its room, so that the rows line up
    return made;
  }

  private refreshNote(): void {
    const note = this.property.note?.();
    const shown = JSON.stringify(note);
    if (shown === this.shownNote) return;
    this.shownNote = shown;
    this.note?.remove();
    if (!note) return;
    const buttons = (note.actions ?? []).map(({ label, hint }, index) =>
      button(label, () => this.attempt(() => this.property.note?.()?.actions?.[index].run()), hint),
    );
    this.note = this.controller.domElement.appendChild(
      element('p', { class: 'ef-note' }, element('span', {}, note.text), ...buttons),
    );
    this.note.addEventListener('click', (event) => event.preventDefault()); // a switch's row is a label
  }

  private createController(folder: GUI): Controller {
    const { model, property, scale } = this;
    const { widget } = property;
    const drag = (value: unknown) => this.attempt(() => property.write(value, this));
    if (widget.type === 'choice') return folder.add(model, 'value', [...widget.options]).onChange(drag);
    if (widget.type === 'sprite' || widget.type === 'points' || widget.type === 'data') {
      const controller = folder.add(model, 'value');
      const write = (value: unknown) => this.attempt(() => property.write(value));
      const refuse = (message?: string) => this.refuse(message);
      const own = (this.own =
        widget.type === 'sprite'
          ? new SpritePicker(property.key, widget.options, this.host, write)
          : widget.type === 'data'
            ? new DataTree(property.key, widget, this.host.returnFocus, refuse)
            : new PointList(property.key, this.host, write, refuse));
      controller.$widget.replaceChildren(own.root);
      if (!(own instanceof SpritePicker)) controller.domElement.append(own.list);
      return controller;
    }
    model.value = { toggle: false, color: '#000000', field: scale ? 0 : '' }[widget.type];
    if (widget.type === 'toggle') return folder.add(model, 'value').onChange(drag);

    let controller: Controller;
    if (widget.type === 'color') controller = folder.addColor(model, 'value').onChange(drag);
    else if (scale)
      controller = folder
        .add(model, 'value', 0, 1, 0.001)
        .onChange((position: number) => drag(scale.toValue(position)));
    else controller = folder.add(model, 'value');
    controller.domElement.addEventListener('change', this.host.finishGesture);
    this.field = new TextField({
      label: property.key,
      read: () => format(property.read()),
      commit: (text) =>
        text.trim() === '' && property.reset && !scale ? property.reset() : property.write(widget.parse(text)),
      nudge: (steps) => this.nudge(steps, widget.parse),
      refuse: (message) => this.refuse(message),
      done: this.host.returnFocus,
    });
    controller.$widget.querySelector('input:not([type=color])')?.replaceWith(this.field.input);
    return controller;
  }

  private nudge(steps: number, parse: (text: string) => unknown): void {
    const { property, scale } = this;
    const value = property.read();
    if (typeof value !== 'number') return;
    const step = scale?.stepAt(value) ?? (Number.isInteger(value) || Math.abs(value) > 10 ? 1 : 0.1);
    this.attempt(() => property.write(parse(String(Number((value + steps * step).toPrecision(12))))));
  }

  private attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.shown = undefined;
      this.refresh();
      this.refuse((error as Error).message);
    }
  }

  private refuse(message?: string): void {
    this.refusal?.remove();
    this.refusal = message === undefined ? undefined : element('p', { class: 'ef-refusal', role: 'alert' }, message);
    if (this.refusal) this.controller.domElement.append(this.refusal);
    this.field?.input.setAttribute('aria-invalid', String(message !== undefined));
  }
}
