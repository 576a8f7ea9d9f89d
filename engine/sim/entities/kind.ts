import type { Amount } from '../../config/amount.ts';
import { InputError } from '../../config/input-error.ts';
import type { FineShape } from '../../formats/body.ts';
import { f32 } from '../basics/number-types.ts';
import type { CompoundField } from './compounds.ts';
import {
  ANIMATION_FIELDS,
  COMMON_FIELDS,
  ENGINE_FIELDS,
  REGION_FIELDS,
  TRAIL_FIELDS,
  type ColumnsOf,
  type Fields,
  type OwnFields,
} from './fields.ts';

/** The shape with which an entity collides. Lengths are shares of its size, so the body grows, stretches and flips with the picture. A box with no `height` is as high as the picture. */
export type Body = {
  /** The body's centre, from the entity's. */
  x?: Amount;
  y?: Amount;
  /** It is tested along the whole of each tick's movement, so that it can't pass through anything. */
  fast?: boolean;
  /** It turns with its entity's `angle`, about the entity's place. */
  turns?: boolean;
  /** It ignores `stretch` and flips, as for a picture that squashes. */
  rigid?: boolean;
  /** As a solid, it stops only what comes down on it. */
  oneWay?: boolean;
  /** For separation by mass, which is this times its area. Default 1. */
  density?: Amount;
} & FineShape &
  ({ shape: 'circle'; diameter?: Amount } | { shape: 'box'; width?: Amount; height?: Amount });

/** What `defineKind` takes. */
export interface KindDefinition<Own extends OwnFields = OwnFields> {
  /** The most that can be alive at once. A scene may override it. With none, the pool grows between ticks. */
  capacity?: Amount;
  fields?: Own;
  /** The frame or animation that it starts with. Default: `disc`. */
  sprite?: string;
  /** Default: the bottom layer. */
  layer?: string;
  /** The picture's width in world pixels, kept in the `size` column. Default: the sprite's own width. */
  size?: Amount;
  /** For round things: the kind then has a `radius` column in place of `size`. */
  radius?: Amount;
  body?: Body;
  /** In a layer ordered by `y`, how far below its centre it stands, as a share of its size. */
  foot?: number;
  /** An emitter that streams from each entity, in its tint and along its angle. */
  emits?: string;
  /** It reaches from one point to another, as a rope or a beam does. The editor draws it by a drag, and keeps its thickness. */
  spans?: boolean;
  /** Its entities stay where they are put, so a tick pays only for those that are added, removed, changed or in view. */
  still?: boolean;
  /** Only the rules make these, so the editor's palette leaves them out. */
  internal?: boolean;
  /** What fields start as, when not 0. */
  defaults?: { [Name in keyof NoInfer<Own> | keyof typeof COMMON_FIELDS]?: Amount };
}

export type CommonColumns = ColumnsOf<typeof COMMON_FIELDS>;

/** A sort of entity. Each kind has one pool. */
export interface Kind<Columns = CommonColumns> extends Omit<KindDefinition, 'fields' | 'defaults'> {
  name: string;
  measure: 'size' | 'radius';
  /** Every field of one number: the common ones, the measure, and the kind's own. */
  fields: Fields;
  ownFields: string[];
  /** Its fields that are an `array` or `data`. */
  compounds: Record<string, CompoundField>;
  defaults: Record<string, Amount | undefined>;
  /** It has no picture, and its body is a box of its own `width` and `height`. */
  isRegion?: boolean;
  /** Never set: it carries the columns' types. */
  columns?: Columns;
}

/** Two kinds whose contacts a game asks for. */
export type KindPair = readonly [Kind, Kind];

/** The columns of a kind, or those that several kinds share. */
export type ColumnsIn<Of extends Kind> = NonNullable<Of['columns']>;

const reservedNames = () => [
  ...Object.keys({ ...COMMON_FIELDS, ...ENGINE_FIELDS, ...ANIMATION_FIELDS, ...TRAIL_FIELDS }),
  ...'size radius measure id kind prefab attachTo row handle alive destroy teleport show showing ended flash blink pool'.split(
    ' ',
  ),
];

type Measure<Radius> = undefined extends Radius ? { readonly size: Float32Array } : { readonly radius: Float32Array };

const isCompound = (type: object) => 'createCompounds' in type;

function checkKind(name: string, { fields = {}, defaults = {}, size, radius }: KindDefinition): void {
  for (const [field, type] of Object.entries(fields)) {
    const fault = (message: string) => new InputError(`kind "${name}": ${message}`);
    if (reservedNames().includes(field))
      throw fault(`every entity already has "${field}". Give the field another name.`);
    if (!isCompound(Object(type)) && !('array' in Object(type)))
      throw fault(`"${field}" needs a type, such as f32, array(u8, 4) or data([]).`);
    if (isCompound(type) && field in defaults)
      throw fault(`"${field}" takes no default. Give its values to add, or in a hook.`);
  }
  if (size !== undefined && radius !== undefined)
    throw new InputError(`kind "${name}" has both a size and a radius. Keep one.`);
}

/** Declares a kind of entity. */
export function defineKind<Own extends OwnFields = Record<never, never>, Radius extends Amount | undefined = undefined>(
  name: string,
  definition: KindDefinition<Own> & { radius?: Radius } = {},
): Kind<CommonColumns & Measure<Radius> & ColumnsOf<Own>> {
  if (typeof EMBERFIELD_BUILD === 'undefined') checkKind(name, definition as KindDefinition);
  const declared = Object.entries<OwnFields[string]>(definition.fields ?? {});
  const [compounds, single] = [true, false].map((wanted) => declared.filter(([, type]) => isCompound(type) === wanted));
  const measure = definition.radius === undefined ? 'size' : 'radius';
  return {
    ...definition,
    name,
    measure,
    ownFields: single.map(([field]) => field),
    fields: { ...COMMON_FIELDS, [measure]: f32, ...Object.fromEntries(single) } as Fields,
    compounds: Object.fromEntries(compounds) as Kind['compounds'],
    defaults: { stretch: 1, tint: 0xffffff, alpha: 1, [measure]: definition[measure], ...definition.defaults },
  };
}

/** Declares a kind of region: an entity with no picture, whose body is a box of its own `width` and `height`. */
export function defineRegion<Own extends OwnFields = Record<never, never>>(
  name: string,
  {
    fields,
    defaults,
    ...rest
  }: Pick<KindDefinition<Own>, 'capacity' | 'fields' | 'internal'> & {
    defaults?: KindDefinition<Own & typeof REGION_FIELDS>['defaults'];
  } = {},
): Kind<CommonColumns & ColumnsOf<Own & typeof REGION_FIELDS>> {
  const kind = defineKind(name, {
    ...rest,
    size: 0,
    body: { shape: 'box', turns: true },
    fields: { ...fields, ...REGION_FIELDS },
    defaults: { alpha: 0, width: 64, height: 64, ...defaults },
  });
  return { ...kind, isRegion: true } as never;
}
