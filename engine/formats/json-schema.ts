// JSON Schemas of scene and tuning files, for completion in code editors. The package's build writes them.
import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { sceneShape } from './scene-shape.ts';
import { amount, anyAmount } from './shapes.ts';
import { tuningShape } from './tuning.ts';

function convert(shape: v.GenericSchema): JsonSchema {
  const { $schema: _, ...schema } = toJsonSchema(shape, {
    typeMode: 'output',
    // Checks that are functions have no form in a JSON Schema. The reader still makes them.
    errorMode: 'ignore',
    overrideSchema({ valibotSchema }) {
      if (valibotSchema === amount) return convert(anyAmount);
      if (valibotSchema.type !== 'map') return undefined;
      const { value } = valibotSchema as v.MapSchema<v.GenericSchema, v.GenericSchema, undefined>;
      return { type: 'object', additionalProperties: convert(value) };
    },
  });
  return schema;
}

function fileSchema(name: string, shape: v.GenericSchema): JsonSchema {
  const schema = convert(shape);
  const properties = { format: { const: `emberfield-${name}` }, version: { const: 1 }, ...schema.properties };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Emberfield ${name}`,
    ...schema,
    properties,
    required: ['format', 'version'],
  };
}

export const JSON_SCHEMAS = { scene: fileSchema('scene', sceneShape), tuning: fileSchema('tuning', tuningShape) };
