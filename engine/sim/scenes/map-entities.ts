// The entities that an imported map's objects make, with their properties as fields.
import { InputError, quote, withPlace } from '../../config/input-error.ts';
import { isNumeric, rangeOf, type FieldDescription, type FieldValue } from '../../formats/field-values.ts';
import { parseJson } from '../../formats/json-value.ts';
import { checkCompoundValue, checkFieldValue } from '../../formats/level-shapes.ts';
import type { ImportedMap, MapObject, Property } from '../../formats/imported-map.ts';
import { cornersOf, type Corner } from '../../formats/outlines.ts';
import type { Blueprint, SceneEntity, Vocabulary } from '../../formats/scene.ts';
import type { Sprites } from '../entities/sprites.ts';
import type { Kind } from '../entities/kind.ts';
import type { Game } from '../game/game.ts';
import type { Point } from '../basics/point.ts';

export interface MapLibrary {
  game: Game;
  sprites: Sprites;
  vocabulary: Vocabulary;
}

export class MapEntities {
  private readonly objects: Map<number, MapObject>;
  private readonly named: Set<number>;

  constructor(
    private readonly map: ImportedMap,
    private readonly library: MapLibrary,
    private readonly blueprintOf: (object: MapObject) => Blueprint | undefined,
    private readonly notes: Set<string>,
  ) {
    this.objects = new Map(map.objects.map((object) => [object.id, object]));
    const values = map.objects.flatMap(({ properties }) => properties.map(([, value]) => value));
    this.named = new Set(
      values.flatMap((value) => (typeof value === 'object' && 'object' in value ? value.object : [])),
    );
  }

  idOf({ id }: MapObject): string {
    return `${this.map.file} ${id}`;
  }

  /** Whether another object's property names it, as its path. */
  isNamed({ id }: MapObject): boolean {
    return this.named.has(id);
  }

  entityOf(object: MapObject, blueprint: Blueprint): SceneEntity {
    const { file } = this.map;
    const { id, x, y, angle, flipX, flipY, isFreeform } = object;
    const kind = this.library.game.kinds.find(({ name }) => name === blueprint.kind)!;
    const hasOwnLook = object.isStandIn && (blueprint.sprite ?? kind.sprite) !== undefined;
    const sprite = hasOwnLook ? blueprint.sprite : (object.sprite ?? blueprint.sprite);
    const isSized = !object.isStandIn || object.isResized || (!hasOwnLook && object.sprite !== undefined);
    const path = isFreeform ? kind.ownFields.find((name) => kind.fields[name].name === 'path') : undefined;
    const values: Blueprint['values'] = {
      ...blueprint.values,
      ...{ x, y, ...(angle !== 0 && { angle }), ...(flipX && { flipX }), ...(flipY && { flipY }) },
      ...(kind.isRegion ? regionOf(object) : isSized && this.lookOf(object, kind, sprite)),
    };
    // An upright picture is lifted so that its foot stands on the entity's place.
    if (this.map.tiling?.isIsometric && object.sprite !== undefined) {
      const foot = (kind.foot ?? 0) * object.width;
      Object.assign(values, { x: x + foot, y: y + foot });
    }
    const place = { x: Number(values.x), y: Number(values.y) };
    if (path) values[path] = pathOf(object, place);
    else if (isFreeform) {
      const outcome = kind.isRegion ? 'It is the box around its points.' : 'It has its place alone.';
      this.notes.add(`${file}: object ${id} is drawn by points, and ${kind.name} has no path field. ${outcome}`);
    }
    if (object.iid && kind.fields.iid?.name === 'text') values.iid = object.iid;
    let { json } = blueprint;
    for (const [given, value] of object.properties) {
      const name = this.map.ignoresCase
        ? sameButForCase(given, Object.keys({ ...kind.fields, ...kind.compounds }))
        : given;
      const field = Object.hasOwn(kind.fields, name) ? kind.fields[name] : undefined;
      if (Object.hasOwn(kind.compounds, name))
        json = {
          ...json,
          [name]: withPlace(
            () => `${file}: object ${id}`,
            () => jsonOf(name, kind, value),
          ),
        };
      else if (!field)
        this.notes.add(`${file}: the property ${quote(name)} is no field of ${kind.name}, and is not used.`);
      else
        values[name] = withPlace(
          () => `${file}: object ${id}`,
          () => this.valueOf(name, field, value, place),
        );
    }
    return { id: this.idOf(object), kind: kind.name, sprite, values, ...(json && { json }) };
  }

  private lookOf(object: MapObject, kind: Kind, sprite?: string): Blueprint['values'] {
    const { sprites } = this.library;
    const natural = sprites.sizeOf(sprites.idOf(sprite ?? kind.sprite ?? 'disc'));
    const [{ width, height }, { tint, alpha }] = [pictureSizeOf(object, natural), object];
    return {
      ...(width > 0 && { [kind.measure]: kind.measure === 'radius' ? width / 2 : width }),
      ...(width > 0 && height > 0 && { stretch: (height * natural.width) / (width * natural.height) }),
      // A plain shape is often hidden only to see the map beneath it.
      ...(object.sprite !== undefined && !object.isStandIn && { tint, alpha }),
    };
  }

  private valueOf(name: string, field: FieldDescription, given: Property, place: Point): FieldValue {
    const { scenes } = this.library.vocabulary;
    if (typeof given === 'object' && 'choice' in given) given = sameButForCase(given.choice, field.options ?? []);
    if (typeof given === 'object' && 'object' in given && given.address) {
      if (field.name === 'text') return given.address;
      if (given.object === 0)
        this.notes.add(
          `${this.map.file}: ${name} names an entity of another level, and is left empty. As a text field, it gets that level and entity.`,
        );
    }
    if (typeof given === 'object' && 'points' in given) {
      if (field.name !== 'path') throw new InputError(`${name} has points, and is no path field.`);
      return checkFieldValue(
        name,
        field,
        given.points.map(([x, y]) => [x - place.x, y - place.y]),
        scenes,
      );
    }
    if (isNumeric(field)) {
      const value = numberOf(given);
      const { min, max, whole } = rangeOf(field);
      if (value !== undefined) return checkFieldValue(name, field, value, scenes);
      throw new InputError(`${name} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`);
    }
    if (field.name !== 'handle' && field.name !== 'path') {
      if (given === undefined || typeof given === 'object') throw new InputError(`${name} must be text.`);
      const isName = field.name !== 'text';
      return checkFieldValue(
        name,
        field,
        given === '' ? (field.options?.[0] ?? '') : isName ? String(given).trim() : String(given),
        scenes,
      );
    }
    const other = this.objectNamed(name, given);
    if (field.name === 'path') return checkFieldValue(name, field, other ? pathOf(other, place) : [], scenes);
    if (other && !this.blueprintOf(other))
      throw new InputError(`${name} names object ${other.id}, which makes no entity.`);
    return other ? this.idOf(other) : 0;
  }

  /** A property may be of the type `object`, or hold an object's id or its name. */
  private objectNamed(name: string, given: Property): MapObject | undefined {
    const id = typeof given === 'object' && 'object' in given ? given.object : Number(given);
    if (id === 0) return undefined;
    const found = Number.isNaN(id)
      ? this.map.objects.filter((object) => object.name === given)
      : [this.objects.get(id) ?? []].flat();
    if (found.length === 1) return found[0];
    const which = Number.isNaN(id) ? `the name ${quote(given)}` : `the id ${id}`;
    throw new InputError(`${name} names an object, and ${found.length > 1 ? 'several have' : 'none has'} ${which}.`);
  }
}

/** An array or data is a property of text that holds JSON. */
function jsonOf(name: string, { compounds }: Kind, given: Property): string {
  const fail = (_: number, message: string): never => {
    throw new InputError(`${name} takes text that holds JSON: ${message}`);
  };
  return checkCompoundValue(name, compounds[name].describe(), parseJson(String(given), fail));
}

const sameButForCase = (name: string, names: readonly string[]) =>
  names.includes(name) ? name : (names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);

type Size = Pick<MapObject, 'width' | 'height'>;

export function pictureSizeOf({ width, height, keepsAspect }: MapObject, natural: Size): Size {
  const scale = Math.min(width / natural.width, height / natural.height);
  return keepsAspect ? { width: natural.width * scale, height: natural.height * scale } : { width, height };
}

/** A new property is text until somebody chooses its type, so a number or a switch written as text counts. */
function numberOf(value: Property): number | boolean | string | undefined {
  if (typeof value !== 'string') return typeof value === 'object' ? undefined : value;
  if (/^#([0-9a-f]{2}){3,4}$/i.test(value)) return `#${value.slice(-6)}`;
  if (value === 'true' || value === 'false') return value === 'true';
  return value.trim() !== '' && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

/** An object's points, from a place. A polygon comes back to its first, and a point is a path of one. */
function pathOf({ outline, x, y }: MapObject, from: Point): Corner[] {
  const corners = outline?.polygon ? [...outline.polygon, outline.polygon[0]] : (outline?.line ?? [[x, y]]);
  return corners.map(([across, down]) => [across - from.x, down - from.y]);
}

function regionOf({ width, height, outline, isFreeform }: MapObject): Blueprint['values'] {
  if (!outline || !isFreeform) return width + height > 0 ? { width, height } : {};
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = cornersOf(outline).map((corner) => corner[axis]);
    return [Math.min, Math.max].map((pick) => places.reduce((a, b) => pick(a, b)));
  });
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top, angle: 0 };
}
