// JSON Schemas of scene and tuning files, for completion in code editors. The package's build writes them.
import type * as v from 'valibot';
import type { JsonObject } from './json-edit.ts';
import { sceneShape } from './scene.ts';
import { tuningShape } from './tuning.ts';

/** The parts of valibot's schemas that ours use. */
interface Shape {
  type: string;
  pipe?: (Shape & { kind: string })[];
  entries: Record<string, Shape>;
  wrapped: Shape;
  item: Shape;
  items: Shape[];
  value: Shape;
  options: unknown[];
  getter(input: unknown): Shape;
}

function schemaOf(given: Shape): JsonObject {
  const last = given.pipe?.findLast(({ kind }) => kind === 'schema');
  if (last) return schemaOf(last);
  switch (given.type) {
    case 'optional':
      return schemaOf(given.wrapped);
    case 'lazy':
      return { anyOf: [0, {}].map((input) => schemaOf(given.getter(input))) };
    case 'union':
      return { anyOf: (given.options as Shape[]).map(schemaOf) };
    case 'picklist':
      return { enum: given.options };
    case 'array':
      return { type: 'array', items: schemaOf(given.item) };
    case 'strict_tuple':
      return {
        type: 'array',
        items: schemaOf(given.items[0]),
        minItems: given.items.length,
        maxItems: given.items.length,
      };
    case 'map':
      return { type: 'object', additionalProperties: schemaOf(given.value) };
    case 'unknown':
      return {};
  }
  if (!given.entries) return { type: given.type };
  const entries = Object.entries(given.entries);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([key, entry]) => [key, schemaOf(entry)])),
    required: entries.filter(([, { type }]) => type !== 'optional').map(([key]) => key),
    additionalProperties: given.type !== 'strict_object',
  };
}

function fileSchema(name: string, shape: v.GenericSchema): JsonObject {
  const schema = schemaOf(shape as unknown as Shape);
  const properties = {
    format: { const: `emberfield-${name}` },
    version: { const: 1 },
    ...(schema.properties as JsonObject),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Emberfield ${name}`,
    ...schema,
    properties,
    required: ['format', 'version'],
  };
}

export const JSON_SCHEMAS = { scene: fileSchema('scene', sceneShape), tuning: fileSchema('tuning', tuningShape) };
