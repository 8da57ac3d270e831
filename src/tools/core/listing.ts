import { inputSchema, type JsonSchema } from './call.ts';
import { force, projectPath } from './options.ts';
import type { Tool } from './tool.ts';

/** The instructions say these for all tools. */
const SAID_ONCE = [projectPath.description, force.description];

/** A model reads every schema in every conversation. Calls are checked against the whole one in any case. */
function trimmed(schema: JsonSchema): JsonSchema {
  const {
    additionalProperties,
    propertyNames,
    minLength,
    minItems,
    minimum,
    maximum,
    exclusiveMinimum,
    properties,
    items,
    anyOf,
    ...kept
  } = schema;
  const listed = Object.entries((properties ?? {}) as Record<string, JsonSchema>).filter(
    ([, option]) => !option.cliOnly,
  );
  if (kept.default === false || kept.default === '') delete kept.default;
  if (SAID_ONCE.includes(kept.description)) delete kept.description;
  return {
    ...kept,
    ...(listed.length > 0 && {
      properties: Object.fromEntries(listed.map(([name, option]) => [name, trimmed(option)])),
    }),
    ...(items && { items: trimmed(items as JsonSchema) }),
    ...(anyOf && { anyOf: anyOf.map(trimmed) }),
  };
}

/** A tool's options as a model is shown them. Some hosts insist on `properties`. */
export const listedSchema = (tool: Tool): JsonSchema => ({ properties: {}, ...trimmed(inputSchema(tool)) });

export const INSTRUCTIONS = `Make, edit and test Scratch games as text. Read gandi_guide first.
"path" is an .sb3 or a project folder, by default the one last opened. Edits are saved as they are made, and gandi_undo takes them back. "force" takes the lease from another client.
The tools that play and test also take a Godot 4 project: read the guide "godot".`;
