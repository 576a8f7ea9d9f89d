import { InputError } from '../../engine/config/input-error.ts';
import { parseWholeNumber } from '../../engine/config/typed-text.ts';
import { type FieldDescription, isNumeric } from '../../engine/formats/field-values.ts';
import type { Probe } from '../../engine/protocol/probes.ts';
import type { GameDescription } from '../../engine/protocol/service.ts';
import type { Session } from '../session/session.ts';

/** A probe with its name. One of an array variable still needs its index. */
export interface Choice {
  label: string;
  probe: Probe;
}

export const variableChoice = (name: string, index?: number): Choice => ({
  label: index === undefined ? name : `${name}[${index}]`,
  probe: { of: 'variable', name, ...(index !== undefined && { index }) },
});
export const countChoice = (kind: string): Choice => ({ label: `count of ${kind}`, probe: { of: 'count', kind } });
export const meanChoice = (kind: string, name: string): Choice => ({
  label: `mean ${kind}.${name}`,
  probe: { of: 'mean', kind, name },
});

/** Whether a variable of this type has numbers to plot. */
export const isPlottable = (type: string) => type !== 'string' && type !== 'data';

/** Whether a mean of a field says anything. */
export const hasMean = (name: string, field: FieldDescription) => isNumeric(field) && name !== 'tint';

/** What can be plotted with no entity chosen, in groups. */
export function choicesOf(
  { variables, vocabulary }: GameDescription,
  counters: Iterable<string>,
): Record<string, Choice[]> {
  const means = [...vocabulary.kinds].map(([kind, fields]) => [
    `Means of ${kind}`,
    [...fields].flatMap(([name, field]) => (hasMean(name, field) ? meanChoice(kind, name) : [])),
  ]);
  return {
    Variables: Object.keys(variables).flatMap((name) => (isPlottable(variables[name]) ? variableChoice(name) : [])),
    Counters: Array.from(counters, (name): Choice => ({ label: `${name} (counter)`, probe: { of: 'counter', name } })),
    Counts: [...vocabulary.kinds.keys()].map(countChoice),
    Grids: Array.from(vocabulary.grids.keys(), (grid): Choice => ({
      label: `sum of ${grid}`,
      probe: { of: 'sum', grid },
    })),
    ...Object.fromEntries(means),
  };
}

/** Asks which of an array's values is meant. Resolves with nothing if that is called off. */
export async function withIndex(choice: Choice, { run, surroundings }: Session): Promise<Choice | undefined> {
  const { probe } = choice;
  if (probe.of !== 'variable' || run.game.variables[probe.name] !== 'object') return choice;
  return surroundings.dialogs.askText(`Which of the values of ${probe.name}?`, 'Index', '0', 'Choose', (typed) => {
    const index = parseWholeNumber('The index', typed);
    if (index < 0) throw new InputError('The index is 0 or more.');
    return variableChoice(probe.name, index);
  });
}
