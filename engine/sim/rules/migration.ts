type Scalar = number | boolean | string;

/** Only the game knows what a field or a variable held. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type AnyValue = any;

/** A thing has a new name, or is gone. */
type Fate<Name = string> = { renamed: Name; convert?: undefined } | { dropped: true; convert?: undefined };

/** A thing has a new value, which follows from the saved one, and perhaps a new name too. */
interface Conversion<Value, Name = string> {
  convert(saved: Value): Value;
  renamed?: Name;
}

/** The keys by which a migration names what it is about. */
type Subject =
  | 'variable'
  | 'kind'
  | 'field'
  | 'config'
  | 'sprite'
  | 'tile'
  | 'layer'
  | 'timer'
  | 'feature'
  | 'sound'
  | 'state'
  | 'scene';
type About<Keys extends Subject, Name = string> = Record<Keys, Name> & { [Key in Exclude<Subject, Keys>]?: undefined };

/**
 * One change to a game that its saved games need to know of. It names a thing as it was called before the change, and says
 * that it was `renamed` or `dropped`, or how to `convert` its value.
 */
export type Migration<Old extends string = string, Variable extends string = string> =
  | (About<'variable', Old> & (Fate<Variable> | Conversion<AnyValue, Variable>))
  | (About<'kind' | 'field'> & (Fate | Conversion<AnyValue>))
  | (About<'config'> & (Fate | Conversion<Scalar>))
  | ((
      | About<'kind'>
      | About<'sprite'>
      | About<'tile'>
      | About<'layer'>
      | About<'timer'>
      | About<'feature'>
      | About<'sound'>
    ) &
      Fate)
  | ((About<'state'> | About<'scene'>) & { renamed: string });
