// Changes to JSON text that leave everything else in it as it was: comments, spacing and the order of keys.
import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON on one line, spaced as people write it. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return entries.length === 0
    ? '{}'
    : `{ ${entries.map(([key, entry]) => `${JSON.stringify(key)}: ${inline(entry)}`).join(', ')} }`;
}

/** The same, but a long list of texts, such as a tile layer's rows, has a line for each. */
function written(value: unknown, text: string, depth: number): string {
  const isTall = (part: unknown): boolean =>
    Array.isArray(part)
      ? part.length > 8 && typeof part[0] === 'string'
      : isObject(part) && Object.values(part).some(isTall);
  if (!isTall(value)) return inline(value);
  const { eol, indent } = styleOf(text);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const lines = Object.entries(value as object).map(
    ([key, part]) => `${open === '{' ? `${JSON.stringify(key)}: ` : ''}${written(part, text, depth + 1)}`,
  );
  return `${open}${lines.map((line) => eol + indent.repeat(depth + 1) + line).join(',')}${eol}${indent.repeat(depth)}${close}`;
}

/** How a file ends its lines, and indents by one level. */
export function styleOf(text: string): { eol: string; indent: string } {
  return { eol: text.includes('\r\n') ? '\r\n' : '\n', indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ' };
}

export function treeOf(text: string): Node {
  return parseTree(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true })!;
}

/** In the text between two values: where its comma is (or −1), and where the line that the first value is on ends. */
export function readGap(gap: string): { comma: number; lineEnd: number } {
  const scanner = createScanner(gap, false);
  let comma = -1;
  let lineEnd = -1;
  for (scanner.scan(); scanner.getTokenOffset() < gap.length; scanner.scan()) {
    const first = gap[scanner.getTokenOffset()];
    if (first === ',') [comma, lineEnd] = [scanner.getTokenOffset(), -1];
    else if (lineEnd < 0 && (first === '\r' || first === '\n')) lineEnd = scanner.getTokenOffset();
  }
  return { comma, lineEnd: lineEnd < 0 ? comma + 1 : lineEnd };
}

/** Makes the object at `path`, which holds `before`, hold `after`, touching only the values that differ. */
export function rewrite(text: string, before: JsonObject, after: JsonObject, path: string[] = []): string {
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, next] = [before, after].map((side) => (Object.hasOwn(side, key) ? side[key] : undefined));
    if (isObject(old) && isObject(next)) text = rewrite(text, old, next, [...path, key]);
    else if (inline(old) !== inline(next)) text = setValue(text, [...path, key], next);
  }
  return text;
}

/** Sets one key of an object that exists, or removes it. */
export function setValue(text: string, path: string[], value: unknown): string {
  const parent = findNodeAtLocation(treeOf(text), path.slice(0, -1))!;
  const key = path[path.length - 1];
  const properties = parent.children ?? [];
  const index = properties.findIndex((property) => property.children?.[0].value === key);
  if (value === undefined) return index < 0 ? text : removeProperty(text, parent, index);
  if (index >= 0) {
    const { offset, length } = properties[index].children![1];
    return text.slice(0, offset) + written(value, text, path.length) + text.slice(offset + length);
  }
  // A new object at the top of a file gets a line for each of its entries.
  const isSection = path.length === 1 && isObject(value) && /\n/.test(text.trim());
  const added = addProperty(
    text,
    parent,
    `${JSON.stringify(key)}: ${isSection ? '{}' : written(value, text, path.length)}`,
    path.length,
  );
  return isSection ? rewrite(added, {}, value, path) : added;
}

const endOf = (node: Node) => node.offset + node.length;

function addProperty(text: string, parent: Node, property: string, depth: number): string {
  const { eol, indent } = styleOf(text);
  const last = parent.children?.at(-1);
  const [from, close] = [last ? endOf(last) : parent.offset + 1, endOf(parent) - 1];
  const gap = text.slice(from, close);
  const splice = (middle: string) => text.slice(0, from) + middle + text.slice(close);
  if (!gap.includes('\n')) {
    if (last) return splice(`, ${property}${gap}`);
    if (depth !== 2 || !/\n/.test(text.trim())) return splice(` ${property}${gap || ' '}`);
    return splice(`${gap.trimEnd()}${eol}${indent.repeat(2)}${property}${eol}${indent}`);
  }
  const { comma, lineEnd } = readGap(gap);
  const margin = last
    ? /[ \t]*/.exec(text.slice(text.lastIndexOf('\n', last.offset) + 1, last.offset))![0]
    : indent.repeat(depth);
  const [ownComma, lastComma] = comma >= 0 ? [',', ''] : ['', last ? ',' : ''];
  return splice(lastComma + gap.slice(0, lineEnd) + eol + margin + property + ownComma + gap.slice(lineEnd));
}

function removeProperty(text: string, parent: Node, index: number): string {
  const properties = parent.children!;
  const [previous, own, next] = [properties[index - 1], properties[index], properties[index + 1]];
  const [from, to] = [previous ? endOf(previous) : parent.offset + 1, next?.offset ?? endOf(parent) - 1];
  const withoutComma = (gap: string, { comma } = readGap(gap)) =>
    comma < 0 ? gap : gap.slice(0, comma) + gap.slice(comma + 1);
  const [lead, trail] = [text.slice(from, own.offset), text.slice(endOf(own), to)];
  const before = readGap(trail).comma < 0 ? withoutComma(lead) : lead;
  const after = withoutComma(trail);
  // The space before it goes with it, unless a comment or a line needs that.
  const middle =
    /^[ \t]*\r?\n/.test(after) || !before.includes('\n') ? before.trimEnd() + after : before + after.trimStart();
  return text.slice(0, from) + (previous || next || middle.trim() ? middle : '') + text.slice(to);
}
