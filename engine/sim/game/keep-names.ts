/** The profiler and error messages go by the names of the engine's own systems, which a build would shorten. */
export function keepNames(systems: Record<string, object>): void {
  for (const [value, system] of Object.entries(systems)) Object.defineProperty(system, 'name', { value });
}
