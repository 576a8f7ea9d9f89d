// Completion, hover help and type errors in the code editor.
import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { linter } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { wrap } from 'comlink';
import { types } from 'virtual:playground-parts';
import { element } from '../../engine/page/element.ts';
import type { TypeService } from './service.ts';

const ICONS: Record<string, string> = {
  const: 'constant',
  let: 'variable',
  var: 'variable',
  parameter: 'variable',
  alias: 'variable',
  getter: 'property',
};
/** A game's tick has a type of several screens. */
const MOST_TYPE_LENGTH = 400;

const cardOf = ({ type, words }: { type: string; words: string }) =>
  element(
    'div',
    { class: 'type-help' },
    element('code', {}, type.length > MOST_TYPE_LENGTH ? `${type.slice(0, MOST_TYPE_LENGTH)}…` : type),
    ...(words ? [element('p', {}, words)] : []),
  );

export function typeHelp(): Extension {
  const service = wrap<TypeService>(new Worker(types));
  const complete: CompletionSource = async (context) => {
    const word = context.matchBefore(/[\w$]*/)!;
    if (!context.explicit && word.text === '' && !context.matchBefore(/[.'"]/)) return null;
    const [code, at] = [context.state.doc.toString(), context.pos];
    const options = (await service.completions(code, at)).map(({ name, kind, rank }) => ({
      label: name,
      type: ICONS[kind] ?? kind,
      boost: -rank || 0,
      info: () => service.explain(code, at, name).then((help) => (help ? cardOf(help) : null)),
    }));
    return { from: word.from, options, validFor: /^[\w$]*$/ };
  };
  return [
    autocompletion({ override: [complete] }),
    linter(async ({ state }) =>
      (await service.faults(state.doc.toString())).map((fault) => ({ ...fault, severity: 'error' })),
    ),
    hoverTooltip(async ({ state }, at) => {
      const help = await service.hover(state.doc.toString(), at);
      return help ? { pos: help.start, end: help.start + help.length, create: () => ({ dom: cardOf(help) }) } : null;
    }),
  ];
}
