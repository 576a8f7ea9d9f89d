import * as v from 'valibot';

/** A value that the browser keeps between visits. Where storage is blocked or full, it lasts for this visit. */
export class Stored<Value> {
  private current: Value;
  private readonly key: string;

  /** What storage holds may be anything, so what does not fit `shape` counts as `initial`. */
  constructor(name: string, shape: v.GenericSchema<unknown, Value>, initial: Value) {
    this.key = `emberfield/${name}`;
    try {
      this.current = v.parse(shape, JSON.parse(localStorage.getItem(this.key) ?? ''));
    } catch {
      this.current = initial;
    }
  }

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    this.current = value;
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      // The value above serves for this visit.
    }
  }
}
