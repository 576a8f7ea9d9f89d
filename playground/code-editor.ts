import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { StateEffect, StateField, type Extension } from '@codemirror/state';
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type DecorationSet,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Fault } from './compile.ts';

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: '#8a93a8' },
  { tag: [tags.keyword, tags.bool], color: '#ffa63d' },
  { tag: tags.string, color: '#9fdca8' },
  { tag: tags.number, color: '#ff9cc2' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: '#8fc7ff' },
  { tag: tags.typeName, color: '#7fe0d6' },
]);

const showFault = StateEffect.define<Fault | undefined>();

/** The line of the last fault, with its message below it. It follows the line through edits. */
const faultLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.findLast((each) => each.is(showFault));
    if (!effect) return marks.map(changes);
    const { line, message = '' } = effect.value ?? {};
    if (!line) return Decoration.none;
    const mark = Decoration.line({ class: 'fault-line', attributes: { 'data-fault': message } });
    return Decoration.set(mark.range(newDoc.line(Math.min(line, newDoc.lines)).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class CodeEditor {
  private readonly view: EditorView;

  /** `onSave` hears Ctrl+S and Ctrl+Enter. */
  constructor(parent: HTMLElement, doc: string, onChange: (code: string) => void, onSave: () => void) {
    const saving = ['Mod-s', 'Mod-Enter'].map((key) => ({ key, run: () => (onSave(), true) }));
    this.view = new EditorView({
      parent,
      doc,
      extensions: [
        [
          lineNumbers(),
          highlightActiveLine(),
          drawSelection(),
          EditorView.lineWrapping,
          EditorView.theme({}, { dark: true }),
        ],
        [typescriptLanguage, syntaxHighlighting(COLOURS), indentOnInput(), bracketMatching(), history(), faultLine],
        keymap.of([...saving, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
        // A dropped file is art, which the page takes, and not text to insert.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
      ],
    });
  }

  /** Undo takes it back. */
  replace(code: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: code } });
  }

  mark(fault?: Fault): void {
    this.view.dispatch({ effects: showFault.of(fault) });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    this.view.focus();
  }

  add(extension: Extension): void {
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }
}
