import type { Agent } from '../../page/agent.ts';
import type { Terms } from '../../page/operations.ts';
import type { FromPage, ToPage } from '../protocol.ts';

/** Passes one socket's requests to the agent. One that nobody waits for any more is kept from changing anything. */
export function answerRequests(agent: Agent, send: (message: FromPage) => void) {
  const underWay = new Map<number, unknown>();

  function cancel(request: number): void {
    const { operationId, generation } = Object(underWay.get(request)) as Partial<Terms>;
    underWay.delete(request);
    if (operationId !== undefined) void agent.answer('settle', { operationId, generation });
  }

  return {
    async hear(message: Exclude<ToPage, { welcome: unknown }>): Promise<void> {
      if ('cancel' in message) return cancel(message.cancel);
      const { request, method, params } = message;
      underWay.set(request, params);
      const answer = await agent.answer(method, params);
      if (underWay.delete(request)) send({ request, answer });
    },
    cancelAll: () => [...underWay.keys()].forEach(cancel),
  };
}
