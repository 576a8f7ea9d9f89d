import { quote } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { keepData, sortOfData } from '../../formats/plain-data.ts';
import { isArray, isData, lengthsOf, productOf, zerosOf } from '../../sim/rules/variables.ts';
import type { ArrayVariable, Variables, VariablesCheckpoint, VariableValues } from '../../sim/rules/variables.ts';
import { fitValues } from './fit-values.ts';
import { describe, type Renames } from '../../sim/rules/renames.ts';
import type { Declaration, SavedState } from './saved-state.ts';

/** A saved variable after its conversions. With any, what it was declared as no longer says what it is. */
interface Candidate {
  value: unknown;
  declared?: Declaration;
  lengths?: number[];
}

/** The saved variables as the game declares them now. One that is new, or that does not fit, has its starting value. Those that are data join `data`, which has the fitted data fields. */
export function fitVariables(
  declared: Variables,
  saved: SavedState,
  config: LiveConfig,
  renames: Renames,
  { savedData, data }: Record<'savedData' | 'data', VariableValues>,
): VariablesCheckpoint {
  const earlier = saved.checkpoint.run.variables;
  const found = renames.findAll('variable', Object.entries(saved.variables), Object.keys(declared));
  const fitted: VariablesCheckpoint = { values: {}, lengths: {} };
  const values = { ...earlier.values, ...savedData };
  for (const [name, variable] of Object.entries(declared)) {
    const { savedName = '', convert, value: declaration } = found.get(name) ?? {};
    const value = values[savedName];
    const candidate = convert
      ? { value: convert(value) }
      : { value, declared: declaration, lengths: earlier.lengths[savedName] };
    const result = !found.has(name)
      ? undefined
      : isArray(variable)
        ? fitArray(name, variable, candidate, config)
        : isData(variable)
          ? fitData(variable, candidate)
          : fitSingle(typeof variable, candidate);
    if (typeof result === 'string') renames.incompatibilities.add(`${describe('variable', savedName)} ${result}`);
    const kept = typeof result === 'object' ? result : startingValue(name, variable, config);
    (isData(variable) ? data : fitted.values)[name] = kept.value;
    if (kept.lengths) fitted.lengths[name] = kept.lengths;
  }
  return Object.keys(data).length > 0 ? { ...fitted, data: keepData('variables', data) } : fitted;
}

type Fitted = { value: VariableValues[string]; lengths?: number[] };

function startingValue(name: string, variable: Variables[string], config: LiveConfig): Fitted {
  if (!isArray(variable)) return { value: variable };
  const lengths = lengthsOf(name, variable, config);
  return { value: zerosOf(variable.type, productOf(lengths)), lengths };
}

const describeDeclared = (declared: Declaration) =>
  typeof declared === 'object' ? (declared.data ?? 'an array') : `a ${declared}`;

/** Only the outermost sort is compared. One that starts as `null` says nothing of what it will hold. */
function fitData(variable: unknown, { value, declared }: Candidate): Fitted | string {
  const [sort, was] = [sortOfData(variable), declared === undefined ? sortOfData(value) : describeDeclared(declared)];
  if (variable === null || was === sort || (was === 'nothing' && sortOfData(value) === sort)) return { value };
  return `${declared === undefined ? 'is converted to' : 'was'} ${was}, and is ${sort} now`;
}

function fitSingle(type: string, { value, declared }: Candidate): Fitted | string {
  if ((declared ?? typeof value) === type) return { value } as Fitted;
  const was = declared === undefined ? `is converted to ${quote(value)}` : `was ${describeDeclared(declared)}`;
  return `${was}, and is a ${type} now`;
}

function fitArray(name: string, variable: ArrayVariable, candidate: Candidate, config: LiveConfig): Fitted | string {
  const { value, declared } = candidate;
  if (typeof declared === 'object' && declared.data) return `was ${declared.data}, and is an array now`;
  if (!ArrayBuffer.isView(value) && !Array.isArray(value)) return `is ${quote(value)}, and must be an array now`;
  const values = value as ArrayLike<unknown>;
  const savedAmounts = typeof declared === 'object' ? declared.lengths : undefined;
  // An array that is declared as it was has the lengths that it was made with, whatever the config says by now. Where the
  // declaration was not saved, only lengths that are written out can show a change.
  const isDeclaredAlike = savedAmounts
    ? JSON.stringify(savedAmounts) === JSON.stringify(variable.lengths)
    : declared !== undefined && variable.lengths.some((amount) => typeof amount !== 'number');
  const was = candidate.lengths ?? [values.length];
  const lengths = isDeclaredAlike ? was : lengthsOf(name, variable, config);
  if (savedAmounts ? String(lengths) !== String(was) : productOf(lengths) !== values.length)
    return `${declared === undefined ? 'is converted to' : 'has'} ${was.join(' × ')} values, and must have ${lengths.join(' × ')} now`;
  const column = fitValues(values, variable.type, declared === undefined);
  return typeof column === 'string' ? column : { value: column, lengths };
}
