/** Throws for what a range of `eachRange` may not do. */
export function refuse(what: string): never {
  throw new Error(
    `${what} can't be done in eachRange, whose ranges run at the same time. Do it in a system of its own.`,
  );
}
