import { refuse } from '../config/range-refusal.ts';
import { hashOf } from '../formats/hash.ts';

/** A call earns the hashing of this many values, as in ./read-only.ts. */
const VALUES_FOR_CALL = 5000;

/** Throws if a game's array variables change during `eachRange`. No setter can see that, so they are hashed before and after. */
export class ArrayWatch {
  private credit = 0;

  run<Result>(variables: object, work: () => Result): Result {
    this.credit = Math.min(this.credit + VALUES_FOR_CALL, VALUES_FOR_CALL);
    const arrays = this.credit > 0 ? Object.entries(variables).filter(([, value]) => ArrayBuffer.isView(value)) : [];
    const before = arrays.map(([, values]) => hashOf(values));
    const result = work();
    arrays.forEach(([name, values], index) => {
      this.credit -= values.length;
      if (hashOf(values) !== before[index]) refuse(`Changing variables.${name}`);
    });
    return result;
  }
}
