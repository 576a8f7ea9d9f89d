import { parseNumber } from '../../engine/config/typed-text.ts';
import type { Corner } from '../../engine/formats/outlines.ts';
import { element, setText } from '../../engine/page/element.ts';
import { button, iconButton } from './buttons.ts';
import { MIXED } from './property.ts';
import { TextField } from './text-field.ts';

/** How far from the last a further point is put. */
const STEP = 32;

/** Points as a list, with a field for each x and y. */
export class PointList {
  private readonly summary = element('span');
  private readonly adder = button('Add', () => this.add(), 'Add a point after the last');
  readonly root = element('div', { class: 'ef-point-count' }, this.summary, this.adder);
  readonly list = element('ol', { class: 'ef-points' });
  private points: readonly Corner[] = [];
  private readonly fields: TextField[][] = [];

  constructor(
    private readonly key: string,
    private readonly host: { returnFocus(): void },
    private readonly write: (points: Corner[]) => void,
    private readonly refuse: (message?: string) => void,
  ) {}

  show(value: unknown): void {
    const { list, fields } = this;
    const points = (this.points = Array.isArray(value) ? value : []);
    setText(
      this.summary,
      value === MIXED ? 'mixed' : `${points.length || 'no'} ${points.length === 1 ? 'point' : 'points'}`,
    );
    this.adder.hidden = value === MIXED;
    while (fields.length < points.length) this.addLine(fields.length);
    fields.length = points.length;
    while (list.children.length > points.length) list.lastElementChild!.remove();
    for (const field of fields.flat()) field.refresh();
  }

  private add(): void {
    const last = this.points.at(-1);
    this.write([...this.points, last ? [last[0] + STEP, last[1]] : [0, 0]]);
  }

  private addLine(index: number): void {
    const pair = ['x', 'y'].map(
      (axis, part) =>
        new TextField({
          label: `${axis} of point ${index + 1} of ${this.key}`,
          read: () => String(this.points[index]?.[part]),
          commit: (text) => {
            const [x, y] = this.points[index].with(part, parseNumber(text));
            this.write(this.points.with(index, [x, y]));
          },
          refuse: (message) => message && this.refuse(message),
          done: this.host.returnFocus,
        }),
    );
    const remove = iconButton('close', `Remove point ${index + 1} of ${this.key}`, () =>
      this.write(this.points.toSpliced(index, 1)),
    );
    this.fields.push(pair);
    this.list.append(
      element('li', {}, element('small', {}, String(index + 1)), ...pair.map(({ input }) => input), remove),
    );
  }
}
