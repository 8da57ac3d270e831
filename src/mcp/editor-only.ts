// What a server that reaches no file leaves out of its list. It is `Session.resolve` that keeps the files out of reach.
import type { Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import type { JsonSchema } from '../tools/core/call.ts';

const FILE_OPTIONS = ['path', 'from', 'output', 'outPath', 'savePath'];
/** Scenarios are files. */
const FILE_TOOLS = ['gandi_test'];

export const INSTRUCTIONS = `Edit and test, as text, the Scratch game in the user's open editor. Read gandi_guide first.
No file can be reached. Edits show in the editor as they are made, and gandi_undo takes them back.`;

function namesFile(name: string, { properties = {} }: JsonSchema): boolean {
  if ((properties[name] as JsonSchema).type !== 'string') return false;
  // Beside base64, `file` is another way to give bytes. Elsewhere it is one of the project's own.
  return FILE_OPTIONS.includes(name) || (name === 'file' && 'base64' in properties);
}

function withoutFiles(schema: JsonSchema): JsonSchema {
  const kept = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>)
    .filter(([name]) => !namesFile(name, schema))
    .map(([name, option]) => [name, withoutFiles(option)]);
  return {
    ...schema,
    ...(schema.properties && { properties: Object.fromEntries(kept) }),
    ...(schema.items && { items: withoutFiles(schema.items as JsonSchema) }),
  };
}

export function forEditorOnly(tool: McpTool): McpTool[] {
  const schema = tool.inputSchema as JsonSchema;
  if (FILE_TOOLS.includes(tool.name) || schema.required?.some((name) => namesFile(name, schema))) return [];
  return [{ ...tool, inputSchema: withoutFiles(schema) as McpTool['inputSchema'] }];
}
