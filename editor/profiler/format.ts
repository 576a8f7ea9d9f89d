export const count = (value: number) => Math.round(value).toLocaleString('en-US');

export const ms = (value: number) => value.toFixed(Math.abs(value) < 0.1 ? 3 : Math.abs(value) < 10 ? 2 : 1);

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const bytes = (value: number) =>
  value < 1e6 ? `${count(value / 1e3)} kB` : `${(value / 1e6).toFixed(value < 1e7 ? 1 : 0)} MB`;

const colors = new Map<string, string>();

/** Each system keeps one colour, far in hue from those just before it. */
export function colorOf(name: string): string {
  if (!colors.has(name)) colors.set(name, `hsl(${(colors.size * 137.5 + 30) % 360} 62% ${colors.size % 2 ? 66 : 54}%)`);
  return colors.get(name)!;
}
