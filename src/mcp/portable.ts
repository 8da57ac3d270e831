import type { JsonSchema } from '../tools/core/call.ts';

/**
 * The same schema, spelt as more hosts take it. One tool that a model's API refuses fails the whole request: Gemini
 * takes no list of types, and some hosts close an object that has no properties unless it says that it is open.
 */
export function portable(schema: JsonSchema): JsonSchema {
  const { type, properties, items, anyOf, ...rest } = schema;
  const choices = Array.isArray(type) ? type.map((one) => ({ type: one })) : anyOf?.map(portable);
  const options = Object.entries((properties ?? {}) as Record<string, JsonSchema>);
  return {
    ...rest,
    ...(choices ? { anyOf: choices } : { type }),
    ...(type === 'object' && {
      properties: Object.fromEntries(options.map(([name, option]) => [name, portable(option)])),
      ...(!properties && { additionalProperties: true }),
    }),
    ...(items && { items: portable(items as JsonSchema) }),
  };
}
