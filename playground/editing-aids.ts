// What the code editor can do without at first. It comes with the types, after the game has started.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { searchKeymap } from '@codemirror/search';
import { Prec, type Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';

export const editingAids: Extension = [
  closeBrackets(),
  Prec.high(keymap.of(closeBracketsKeymap)),
  keymap.of(searchKeymap),
];
