import { distance } from 'fastest-levenshtein';

/** A fault in a file, a URL or a typed value. Its message is all that the person needs, so hosts show no stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Quotes a value for a message, shortened so that a huge one can't bury the rest. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  return text.length > 60 ? `${text.slice(0, 57)}…` : text;
}

/** The valid name that `name` is probably a slip for. */
export function nearestName(name: string, valid: readonly string[]): string | undefined {
  const typed = name.slice(0, 100).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of valid) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least && edits < candidate.length && edits * 2 <= Math.max(typed.length, candidate.length) + 1)
      [nearest, least] = [candidate, edits];
  }
  return nearest;
}

/** `unknown kind "figther". Did you mean "fighter"?`, or the likeliest valid names when none is near. */
export function unknownName(what: string, name: string, valid: readonly string[]): string {
  const opening = `unknown ${what} ${quote(name)}.`;
  const nearest = nearestName(name, valid);
  if (nearest !== undefined) return `${opening} Did you mean "${nearest}"?`;
  if (valid.length === 0) return `${opening} There are none.`;
  const typed = name.slice(0, 100);
  const remoteness = (candidate: string) => (candidate.includes(typed) ? 0 : distance(typed, candidate));
  const likeliest = [...valid].sort((a, b) => remoteness(a) - remoteness(b)).slice(0, 8);
  return `${opening} Choose from ${likeliest.join(', ')}${valid.length > likeliest.length ? ', …' : '.'}`;
}

/** The entry of that name, or an error that names the nearest one. */
export function lookUp<T>(what: string, name: string, entries: ReadonlyMap<string, T>): T {
  const entry = entries.get(name);
  if (entry === undefined) throw new InputError(unknownName(what, name, [...entries.keys()]));
  return entry;
}

/** Runs `read`, and puts `place` before the message of an InputError that it throws. */
export function withPlace<T>(place: () => string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place()}: ${error.message}`) : error;
  }
}

/** What some work gives, or the InputError that it throws. Any other error is thrown on. */
export function orInputError<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Returns the value of a call's option. Throws unless it is a number. */
export function checkNumber(option: string, value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new RangeError(`"${option}" takes a number, not ${quote(value)}.`);
}

/** Throws if some options have a key that is not known. */
export function checkKeys(given: object, known: readonly string[]): void {
  for (const key in given) if (!known.includes(key)) throw new InputError(unknownName('option', key, known));
}
