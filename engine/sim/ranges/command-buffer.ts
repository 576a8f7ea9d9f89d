// Plain values as a run of 64-bit floats, which one thread writes and another reads from shared memory. Unlike JSON it keeps
// NaN, the infinities and −0, and a number costs one store.

enum Tag {
  number,
  string,
  array,
  object,
  /** Then comes its place among the constants. */
  constant,
}

const CONSTANTS = [undefined, null, false, true];

export class CommandBuffer {
  values: Float64Array = new Float64Array(256);
  length = 0;
  /** Where reading goes on. */
  at = 0;

  clear(): void {
    this.length = this.at = 0;
  }

  writeNumber(value: number): void {
    if (this.length === this.values.length) this.grow(1);
    this.values[this.length++] = value;
  }

  append(values: Float64Array): void {
    if (this.length + values.length > this.values.length) this.grow(values.length);
    this.values.set(values, this.length);
    this.length += values.length;
  }

  write(value: unknown): void {
    if (typeof value === 'number') return this.writeTagged(Tag.number, value);
    if (typeof value === 'string') {
      this.writeTagged(Tag.string, value.length);
      for (let index = 0; index < value.length; index++) this.writeNumber(value.charCodeAt(index));
    } else if (CONSTANTS.includes(value as undefined))
      this.writeTagged(Tag.constant, CONSTANTS.indexOf(value as undefined));
    else if (Array.isArray(value)) {
      this.writeTagged(Tag.array, value.length);
      for (const item of value) this.write(item);
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      const entries = Object.entries(value as object);
      this.writeTagged(Tag.object, entries.length);
      for (const entry of entries) for (const part of entry) this.write(part);
    } else
      throw new TypeError(
        'eachRange passes on only numbers, strings, booleans, and plain arrays and objects of those.',
      );
  }

  readNumber(): number {
    return this.values[this.at++];
  }

  read(): unknown {
    const tag = this.readNumber();
    const number = this.readNumber();
    if (tag === Tag.number) return number;
    if (tag === Tag.constant) return CONSTANTS[number];
    if (tag === Tag.string) {
      let text = '';
      for (let index = 0; index < number; index++) text += String.fromCharCode(this.readNumber());
      return text;
    }
    const items: unknown[] = [];
    for (let index = 0; index < number; index++)
      items.push(tag === Tag.array ? this.read() : [this.read(), this.read()]);
    return tag === Tag.array ? items : Object.fromEntries(items as [string, unknown][]);
  }

  private writeTagged(tag: Tag, number: number): void {
    this.writeNumber(tag);
    this.writeNumber(number);
  }

  private grow(more: number): void {
    const { values } = this;
    (this.values = new Float64Array((this.length + more) * 2)).set(values);
  }
}
