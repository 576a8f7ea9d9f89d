import type { DataRoot, DataStep } from '../formats/events.ts';
import { summaryOfData } from '../formats/plain-data.ts';
import { nameOfRoot, placeOf, type DataNode, type OpenData } from '../protocol/data-nodes.ts';
import type { Column } from '../sim/basics/number-types.ts';
import { entriesOf, holderOf, wholeRangeOf } from '../sim/edits/change-data.ts';
import type { Simulation } from '../sim/simulation.ts';

const PREVIEWED_KEYS = 4;

/** Such as `{ cost: 2, at: an object of 2 }`, so that the entries of a list can be told apart. */
function previewOf(object: object): string {
  const keys = Object.keys(object);
  const parts = keys.slice(0, PREVIEWED_KEYS).map((key) => `${key}: ${summaryOfData(Reflect.get(object, key))}`);
  return `{ ${[...parts, ...(keys.length > PREVIEWED_KEYS ? ['…'] : [])].join(', ')} }`;
}

/** By `nameOfRoot`: an entity's arrays and data, or with the handle 0, the variables that are such and the features' states. */
export function dataTreesOf({ world, parts }: Simulation, handle: number, open: OpenData): Record<string, DataNode> {
  const { values } = parts.variables;
  const roots: DataRoot[] =
    handle === 0
      ? [
          ...Object.entries(world.sources.game.variables).flatMap(([variable, declared]) =>
            typeof declared === 'object' ? { variable } : [],
          ),
          ...[...world.features.keys()].flatMap(({ name, inspector }) => (inspector ? { feature: name } : [])),
        ]
      : Object.keys(world.entities.find(handle)?.pool.kind.compounds ?? {}).map((field) => ({ field, handle }));

  function treeOf(root: DataRoot): DataNode {
    function nodeOf(data: unknown, path: DataStep[]): DataNode {
      const shown = open[placeOf(root, path)];
      const { size, entries } = entriesOf(data, shown ?? 0) ?? {};
      const summary = typeof data === 'bigint' ? `${data}n` : summaryOfData(data);
      if (!entries)
        return { summary, value: /^(number|string|boolean)$/.test(typeof data) ? (data as number) : undefined };
      const sort = ArrayBuffer.isView(data) ? 'array' : Array.isArray(data) || data instanceof Set ? 'list' : 'keyed';
      const range = sort === 'array' ? wholeRangeOf(data as Column) : undefined;
      const listed = entries.map(([step, key, value]) => ({
        step,
        label: typeof key === 'object' ? summaryOfData(key) : String(key),
        node: { ...nodeOf(value, [...path, step]), range },
      }));
      return {
        summary:
          sort === 'array' ? `${size} values` : data?.constructor === Object ? previewOf(data as object) : summary,
        sort,
        size,
        entries: shown === undefined ? undefined : listed,
      };
    }
    // To read a feature may cost as much as a checkpoint.
    if ('feature' in root && open[placeOf(root, [])] === undefined) return { summary: 'its state', sort: 'keyed' };
    const holder = holderOf(world, values, root)!;
    const node = nodeOf(holder.read(), []);
    // A feature stays open while it is a single value, so that it can be seen and closed.
    const tree =
      'feature' in root && !node.sort ? { summary: node.summary, sort: 'array' as const, entries: [], size: 0 } : node;
    return { ...tree, isLocked: !holder.write };
  }
  return Object.fromEntries(roots.map((root) => [nameOfRoot(root), treeOf(root)]));
}
