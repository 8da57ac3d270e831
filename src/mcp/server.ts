import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
  type Tool as McpTool,
} from '@modelcontextprotocol/sdk/types.js';
import { suggest } from '../base/nearest.ts';
import { packageVersion } from '../base/package.ts';
import { asGandiError, callTool, errorText } from '../tools/core/call.ts';
import { INSTRUCTIONS, listedSchema } from '../tools/core/listing.ts';
import type { Session } from '../tools/core/session.ts';
import { toolName, type Reply, type Tool } from '../tools/core/tool.ts';
import { TOOLS } from '../tools/index.ts';
import * as editorOnly from './editor-only.ts';
import { askByElicitation } from './elicit.ts';
import { portable } from './portable.ts';
import { reporter } from './progress.ts';
import { followRoots } from './roots.ts';
import { stdioTransport } from './transport.ts';

/** An edit destroys nothing: undo takes it back, and a file that is replaced is kept. What is left out counts as risky. */
function hintsOf({ effect, reachesOut }: Tool): McpTool['annotations'] {
  if (reachesOut) return undefined;
  return effect === 'read' ? { readOnlyHint: true } : { destructiveHint: false, openWorldHint: false };
}

const listing = (tool: Tool): McpTool => ({
  name: toolName(tool),
  description: tool.description,
  inputSchema: portable(listedSchema(tool)) as McpTool['inputSchema'],
  annotations: hintsOf(tool),
});

function resultOf({ text, aside, picture, failure }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text }];
  if (aside) content.push({ type: 'text', text: aside });
  if (picture)
    content.push({ type: 'image', data: Buffer.from(picture.bytes).toString('base64'), mimeType: picture.mimeType });
  if (failure === undefined) return { content };
  return { content: [...content, { type: 'text', text: `E_VERIFICATION_FAILED: ${failure}` }], isError: true };
}

/** `sessionIn` is given the folders that the host has open, if it says. */
export async function serveMcp(
  sessionIn: (roots: string[]) => Session,
  { studio = false, editorOnly: isEditorOnly = false, onClose = () => {} } = {},
): Promise<void> {
  const tools = new Map(
    TOOLS.filter(({ command, ofStudio }) => !command.only && (studio || !ofStudio)).map((tool) => [
      toolName(tool),
      tool,
    ]),
  );
  const server = new Server(
    { name: 'gandi-studio', version: packageVersion() },
    { capabilities: { tools: {} }, instructions: isEditorOnly ? editorOnly.INSTRUCTIONS : INSTRUCTIONS },
  );
  const sessions = followRoots(server, sessionIn);
  // Hosts send a model's calls all at once, and a model means them in order: write, then run.
  let queue: Promise<unknown> = Promise.resolve();

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...tools.values()]
      .filter(({ isUnlisted }) => !isUnlisted)
      .map(listing)
      .flatMap((tool) => (isEditorOnly ? editorOnly.forEditorOnly(tool) : tool)),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const tool = tools.get(params.name);
    if (!tool)
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no tool ${params.name}. ${suggest(params.name, tools.keys())}`,
      );
    const progressToken = params._meta?.progressToken;
    const { end, ...reports } = reporter((report) => {
      if (progressToken === undefined) return;
      // A host that has gone needs no news.
      sendNotification({ method: 'notifications/progress', params: { progressToken, ...report } }).catch(() => {});
    });
    const answer = async (): Promise<CallToolResult> => {
      const session = await sessions.current();
      try {
        signal.throwIfAborted();
        return resultOf(
          await callTool(tool, params.arguments, { session, signal, ...reports, approve: askByElicitation(server) }),
        );
      } catch (error) {
        return {
          content: [{ type: 'text', text: errorText(asGandiError(error), session.settings.maxTextChars) }],
          isError: true,
        };
      }
    };
    return (queue = queue.then(answer).finally(end)) as Promise<CallToolResult>;
  });
  server.onclose = () => {
    void sessions.close();
    onClose();
  };
  await server.connect(stdioTransport());
}
