// The agent runs in an editor's page, put there through the debug port or by a plugin.
import { GandiError } from '../../base/errors.ts';
import type { Answer } from '../link.ts';
import { METHODS } from './methods.ts';
import { Page, type PluginHost } from './page.ts';
import { watchPerson } from './person.ts';

export interface Agent {
  page: Page;
  /** Never fails: an error is part of the answer. */
  answer(method: string, params: unknown): Promise<Answer>;
}

function newAgent(): Agent {
  const page = new Page();
  watchPerson();
  const methods = new Map(Object.entries(METHODS as Record<string, (page: Page, params: never) => unknown>));
  return {
    page,
    async answer(name, params) {
      try {
        const method = methods.get(name);
        if (method) return { result: (await method(page, params as never)) ?? null };
        throw new GandiError('E_USAGE', `The agent in this page has no method "${name}". Reload the page.`);
      } catch (thrown) {
        const { code, message, details } =
          thrown instanceof GandiError ? thrown : new GandiError('E_EDITOR_FAILED', `The editor failed: ${thrown}`);
        return { error: { code, message, details } };
      }
    },
  };
}

/** A page has one agent, however many transports reach it. */
export function createAgent(host: PluginHost = {}): Agent {
  const agent = ((globalThis as { gandiStudioAgent?: Agent }).gandiStudioAgent ??= newAgent());
  Object.assign(agent.page.host, host);
  return agent;
}
