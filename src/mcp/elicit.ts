import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { GandiError } from '../base/errors.ts';
import type { Approve } from '../tools/core/tool.ts';

/** The asker's signal ends a question, so the SDK's own limit of a minute must not. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** A host that has elicitation shows the question to the person, and not to the model. */
export function askByElicitation(server: Server): Approve | undefined {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  return async (message, signal) => {
    const allow = { type: 'boolean', title: 'Allow', default: false } as const;
    // The SDK would tell the host of a cancel even after the answer.
    const unanswered = new AbortController();
    const withdraw = () => unanswered.abort();
    signal.addEventListener('abort', withdraw);
    try {
      const { action, content } = await server.elicitInput(
        { message, requestedSchema: { type: 'object', properties: { allow }, required: ['allow'] } },
        { signal: unanswered.signal, timeout: NO_TIMEOUT },
      );
      return action === 'accept' && content?.allow === true;
    } catch (cause) {
      throw new GandiError(
        'E_APPROVAL',
        `The host failed to ask the person (${(cause as Error).message}). They can make this call with the gandi command, in a terminal.`,
      );
    } finally {
      signal.removeEventListener('abort', withdraw);
    }
  };
}
