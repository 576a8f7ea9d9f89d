import type { Controller, GUI } from 'lil-gui';
import type { NumberSetting, Setting } from '../engine/config/schema.ts';
import { parseValue } from '../engine/config/typed-text.ts';
import type { ConfigValue } from '../engine/config/values.ts';
import { element } from '../engine/player/element.ts';
import { sliderScale } from './slider-scale.ts';
import { TextField } from './text-field.ts';
import type { TuningSession } from './tuning-session.ts';

/** `spawnRate` reads as `spawn rate`. */
export function toWords(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z0-9])/g, ' ').toLowerCase();
}

function format(value: ConfigValue): string {
  return String(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value);
}

/** One setting in the panel: a lil-gui controller, with a unit, a mark and reset when changed, and room for a refusal. */
export class SettingRow {
  readonly controller: Controller;
  /** What lil-gui edits: the value itself, or for a number its slider's position. */
  private readonly model: { value: ConfigValue };
  private toModel = (value: ConfigValue) => value;
  private field?: TextField;
  private refusal?: HTMLElement;
  private shown?: ConfigValue;
  private readonly resetButton = element('button', { type: 'button', class: 'ef-reset' }, '↺');

  constructor(
    folder: GUI,
    readonly path: string,
    readonly setting: Setting,
    private readonly session: TuningSession,
    private readonly returnFocus: () => void,
  ) {
    this.model = { value: session.value(path) };
    const controller = (this.controller = this.createController(folder));
    controller.name(toWords(path.slice(path.lastIndexOf('.') + 1))).onFinishChange(() => session.finish());
    if ('unit' in setting && setting.unit) controller.$name.append(' ', element('small', {}, setting.unit));
    if (setting.restart) controller.$name.append(' ', element('small', { class: 'ef-on-restart' }, 'on restart'));
    controller.domElement.dataset.path = path;
    controller.domElement.title = setting.help;
    controller.domElement.append(this.resetButton);
    this.resetButton.addEventListener('click', (event) => {
      event.preventDefault(); // a switch's row is a label, which would pass the click on
      session.commit(path, session.saved[path]);
    });
    this.refresh();
  }

  refresh(): void {
    const { path, session, controller } = this;
    const value = session.value(path);
    if (value !== this.shown) this.refuse();
    this.shown = value;
    this.model.value = this.toModel(value);
    controller.updateDisplay();
    this.field?.refresh();
    controller.domElement.classList.toggle('ef-changed', session.isChanged(path));
    this.resetButton.title = this.resetButton.ariaLabel = `Reset ${path} to ${format(session.saved[path])}`;
  }

  private createController(folder: GUI): Controller {
    const { model, path, session, setting } = this;
    const drag = (value: ConfigValue) => session.drag(path, value);
    switch (setting.type) {
      case 'toggle':
        return folder.add(model, 'value').onChange(drag);
      case 'choice':
        return folder.add(model, 'value', [...setting.options]).onChange(drag);
      case 'color': {
        const controller = folder.addColor(model, 'value').onChange(drag);
        controller.domElement.addEventListener('change', () => session.finish());
        return this.withField(controller, 'input[type=text]');
      }
      default:
        return this.createSlider(folder, setting);
    }
  }

  private createSlider(folder: GUI, setting: NumberSetting): Controller {
    const { path, session } = this;
    const scale = sliderScale(setting);
    this.toModel = (value) => scale.toPosition(Number(value));
    const controller = folder.add(this.model, 'value', 0, 1, 0.001);
    controller.onChange((position: number) => session.drag(path, scale.toValue(position)));
    return this.withField(controller, 'input', (steps) => {
      const value = Number(session.value(path));
      const next = Number((value + steps * scale.stepAt(value)).toPrecision(12));
      session.commit(path, Math.min(Math.max(next, setting.min), setting.max));
    });
  }

  private withField(controller: Controller, replaced: string, nudge?: (steps: number) => void): Controller {
    const { path, session, setting } = this;
    this.field = new TextField({
      label: path,
      read: () => format(session.value(path)),
      commit: (text) => session.commit(path, parseValue(path, setting, text)),
      nudge,
      refuse: (message) => this.refuse(message),
      done: this.returnFocus,
    });
    controller.$widget.querySelector(replaced)?.replaceWith(this.field.input);
    return controller;
  }

  private refuse(message?: string): void {
    this.refusal?.remove();
    this.refusal = message === undefined ? undefined : element('p', { class: 'ef-refusal', role: 'alert' }, message);
    if (this.refusal) this.controller.domElement.append(this.refusal);
    this.field?.input.setAttribute('aria-invalid', String(message !== undefined));
  }
}
