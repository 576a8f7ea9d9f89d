// The names of all keys, buttons, stick directions and gestures.
import { InputError, quote, unknownName } from '../../config/input-error.ts';

const LETTERS = 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z';
const DIGITS = '0 1 2 3 4 5 6 7 8 9';
const WAYS = 'Left Right Up Down';

/** The controls, grouped by what their names begin with. The keys are the values of `event.code` in the W3C's UI Events. */
const FAMILIES = {
  Key: LETTERS,
  Digit: DIGITS,
  F: '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24',
  Arrow: WAYS,
  Numpad: `${DIGITS} Add Subtract Multiply Divide Decimal Comma Enter Equal Backspace Clear ClearEntry Hash Star ParenLeft ParenRight MemoryAdd MemoryClear MemoryRecall MemoryStore MemorySubtract`,
  Alt: 'Left Right',
  Bracket: 'Left Right',
  Control: 'Left Right',
  Meta: 'Left Right',
  Shift: 'Left Right',
  Intl: 'Backslash Ro Yen',
  Lang: '1 2 3 4 5',
  AudioVolume: 'Up Down Mute',
  Browser: 'Back Favorites Forward Home Refresh Search Stop',
  Launch: 'App1 App2 Mail',
  Media: 'PlayPause Select Stop TrackNext TrackPrevious',
  Mouse: 'Left Middle Right',
  Wheel: 'Up Down',
  Pad: `A B X Y LB RB LT RT Back Start LS RS ${WAYS}`,
  Stick: WAYS,
  Aim: WAYS,
  Tilt: WAYS,
  Touch: `A B Pause ${WAYS}`,
  TouchTilt: WAYS,
  Swipe: WAYS,
} as const;

const TYPING = 'Space Enter Tab Backspace Escape Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash';
const EDITING = 'Insert Delete Home End PageUp PageDown Help ContextMenu CapsLock NumLock ScrollLock PrintScreen Pause';
const RARE =
  'Convert NonConvert KanaMode Fn FnLock Eject Power Sleep WakeUp Again Copy Cut Find Open Paste Props Select Undo';
const SINGLES = `Touch ${TYPING} ${EDITING} ${RARE}` as const;

type WordsOf<Text, Found = never> = Text extends `${infer Word} ${infer Rest}`
  ? WordsOf<Rest, Found | Word>
  : Found | Text;

/** The name of a key, a mouse or gamepad button, a stick's direction or a gesture. */
export type Control =
  | WordsOf<typeof SINGLES>
  | { [Family in keyof typeof FAMILIES]: `${Family}${WordsOf<(typeof FAMILIES)[Family]>}` }[keyof typeof FAMILIES];

/** Holds the controls that are written out to the names that exist. A list of any strings is checked when the game starts. */
export type CheckedActions<Actions extends Record<string, readonly string[]>> = {
  [Action in keyof Actions]: string extends Actions[Action][number] ? Actions[Action] : readonly Control[];
};

export function checkControls(actions: Record<string, readonly string[]>): void {
  const families = Object.entries(FAMILIES).flatMap(([family, names]) => names.split(' ').map((name) => family + name));
  const controls = [...SINGLES.split(' '), ...families];
  for (const [action, bound] of Object.entries(actions)) {
    const wrong = bound.find((control) => !controls.includes(control));
    if (wrong === undefined) continue;
    // What is printed on a key, and what `event.key` gives, is the usual slip.
    const printed = ['Key', 'Digit', 'Arrow'].map((family) => (family + wrong).toLowerCase());
    const meant = wrong === ' ' ? 'Space' : controls.find((control) => printed.includes(control.toLowerCase()));
    const fault = meant
      ? `unknown control ${quote(wrong)}. Did you mean "${meant}"?`
      : unknownName('control', wrong, controls);
    throw new InputError(`action ${quote(action)}: ${fault}`);
  }
}
